package secrets

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"iter"
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// FingerprintLength is enough hex digits to tell a site's hits apart, and far too few to give back a key.
const FingerprintLength = 8

// match is a secret in a text.
type match struct {
	rule    *rule
	opening int // where the rule was tried
	secret  span
}

// matches lists the secrets whose openings are between two offsets of a text.
func matches(text []byte, from, to int) iter.Seq[match] {
	return func(yield func(match) bool) {
		stop := min(to, len(text)-3) // slot reads four bytes
		for at := nextCandidate(text, from, stop); at < stop; at = nextCandidate(text, at+1, stop) {
			for _, r := range ruleLists[candidates[slot(text[at:])]] {
				secret, found := r.match(text, at)
				if found && !yield(match{rule: r, opening: at, secret: secret}) {
					return
				}
			}
		}
	}
}

// nextCandidate is the first offset at which some rule may open, or stop.
func nextCandidate(text []byte, from, stop int) int {
	at := from
	for ; at+8 <= stop; at += 4 { // four at a time, since nearly all are none
		eight := binary.LittleEndian.Uint64(text[at:])
		first, second, third, fourth := slotOf(eight), slotOf(eight>>8), slotOf(eight>>16), slotOf(eight>>24)
		if candidates[first]|candidates[second]|candidates[third]|candidates[fourth] != 0 {
			break
		}
	}
	for ; at < stop; at++ {
		if candidates[slot(text[at:])] != 0 {
			return at
		}
	}
	return stop
}

// keyLine is one line of a private key's body.
var keyLine = lazy.Compile(`[A-Za-z0-9+/]{40,}`)

// fingerprint is the start of the secret's SHA-256. A heading is the same for all private keys, so the body counts.
func (m match) fingerprint(text []byte) string {
	const longestBody = 1 << 10
	hash := sha256.New()
	hash.Write(m.secret.of(text))
	if m.rule.hasBody {
		below := text[m.secret.end:min(len(text), m.secret.end+longestBody)]
		for _, line := range keyLine.FindAll(below, -1) {
			hash.Write(line)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))[:FingerprintLength]
}

// Mask hides every secret in a short text that is about to be printed.
func Mask(text string) string {
	var masked strings.Builder
	done := 0
	for found := range matches([]byte(text), 0, len(text)) {
		if found.secret.start >= done {
			masked.WriteString(text[done:found.secret.start] + "***")
		}
		done = max(done, found.secret.end)
	}
	return masked.String() + text[done:]
}

// Allowed is the hits that an author says are no secrets. It is not safe for concurrent use.
type Allowed struct {
	wasMet map[string]bool // by fingerprint
}

// Allow adds a fingerprint.
func (a *Allowed) Allow(fingerprint string) {
	if a.wasMet == nil {
		a.wasMet = map[string]bool{}
	}
	a.wasMet[fingerprint] = a.WasMet(fingerprint)
}

// WasMet reports whether a scan has passed over a hit with this fingerprint.
func (a *Allowed) WasMet(fingerprint string) bool { return a.wasMet[fingerprint] }

// use reports whether a hit is allowed, and notes that it was met.
func (a *Allowed) use(fingerprint string) bool {
	if a == nil {
		return false
	}
	_, isAllowed := a.wasMet[fingerprint]
	if isAllowed {
		a.wasMet[fingerprint] = true
	}
	return isAllowed
}
