package secrets

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// A rule is tried only where one of its openings stands, so the patterns cost nothing on ordinary text.
type rule struct {
	kind     string
	openings []string // three bytes or more each
	// find is given the text from an opening on, and the little before it. It gives where in ahead the secret is.
	find func(before, ahead []byte) (secret span, found bool)

	vague      bool // it knows a key only by what stands before it
	isAdvisory bool // see Hit
	hasBody    bool // what it finds is a heading, and the key is on the lines below
}

// span is the bytes of a text from start up to end.
type span struct{ start, end int }

func (s span) of(text []byte) []byte { return text[s.start:s.end] }

// known is a rule for a word that matches a pattern. The secret is the pattern's group, or else all of it.
func known(kind, openings, pattern string) rule {
	compiled := lazy.Compile(`^(?:` + pattern + `)`)
	find := func(before, ahead []byte) (span, bool) {
		if !startsWord(before) {
			return span{}, false
		}
		match := compiled.FindSubmatchIndex(ahead)
		if match == nil || placeholder.Match(ahead[:match[1]]) {
			return span{}, false
		}
		return span{start: match[len(match)-2], end: match[len(match)-1]}, true
	}
	return rule{kind: kind, openings: strings.Fields(openings), find: find}
}

// vague is known for a pattern whose group must look random.
func vague(kind, openings, pattern string) rule {
	r := known(kind, openings, pattern)
	findAny := r.find
	r.vague = true
	r.find = func(before, ahead []byte) (span, bool) {
		secret, found := findAny(before, ahead)
		return secret, found && looksRandom(secret.of(ahead))
	}
	return r
}

// heading is known for the line above a key.
func heading(kind, openings, pattern string) rule {
	r := known(kind, openings, pattern)
	r.hasBody = true
	return r
}

// advisory is a vague rule whose hits edition 1 only warns of.
func advisory(kind, openings string, find func(before, ahead []byte) (span, bool)) rule {
	return rule{kind: kind, openings: strings.Fields(openings), find: find, vague: true, isAdvisory: true}
}

// assigned is what stands between a name and its value in a shell, YAML, a header, or JSON at any depth of escaping.
const assigned = `[\\"' ]{0,9}[:=][\\"' ]{0,9}`

var rules = []rule{
	known("Anthropic API key", "sk-ant-", `sk-ant-[\w-]{20}`),
	known("OpenRouter API key", "sk-or-", `sk-or-v\d-\w{20}`),
	known("OpenAI API key", "sk-", `sk-(?:(?:proj|svcacct|admin|None)-[\w-]{20}|[A-Za-z0-9]{20})`),
	known("Google API key", "AIza", `AIza[\w-]{35}`),
	known("Google OAuth secret", "ya29. GOCSPX-", `(?:ya29\.|GOCSPX-)[\w.-]{28}`),
	known("AWS access key", "AKIA ASIA", `A[KS]IA[A-Z0-9]{16}\b`),
	known("AWS secret key", "secret_access SECRET_ACCESS SecretAccess secretAccess",
		`(?i:secret_?access_?key)`+assigned+`((?:[A-Za-z0-9+]|\\*/){40})`),
	known("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `gh[pousr]_[A-Za-z0-9]{30}|github_pat_\w{30}`),
	known("GitLab token", "glpat-", `glpat-[\w-]{20}`),
	known("Hugging Face token", "hf_", `hf_[A-Za-z0-9]{30}`),
	known("Slack token", "xox xapp-", `(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{16}`),
	known("Slack webhook", "hooks.slack.com", `hooks\.slack\.com\\*/services\\*/T\w+\\*/B\w+\\*/\w{20}`),
	known("Stripe key", "sk_ rk_", `[sr]k_(?:live|test)_[A-Za-z0-9]{20}`),
	known("Groq API key", "gsk_", `gsk_[A-Za-z0-9]{40}`),
	known("xAI API key", "xai-", `xai-[A-Za-z0-9]{40}`),
	known("Perplexity API key", "pplx-", `pplx-[A-Za-z0-9]{40}`),
	known("Replicate token", "r8_", `r8_[A-Za-z0-9]{35}`),
	known("LangSmith key", "lsv2_", `lsv2_(?:pt|sk)_\w{32}`),
	known("npm token", "npm_", `npm_[A-Za-z0-9]{36}`),
	known("PyPI token", "pypi-AgE", `pypi-AgE[\w-]{50}`),
	known("JSON Web Token", "eyJ", `eyJ[\w-]{10,}\.eyJ[\w-]{6,}\.[\w-]{16}`),
	heading("private key", "BEGIN", `BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----`),
	heading("private key", "PuTTY-User-Key-File- AGE-SECRET-KEY-",
		`PuTTY-User-Key-File-\d:|AGE-SECRET-KEY-1[A-Z0-9]{58}`),
	vague("bearer token", "Bearer bearer BEARER", `(?i:bearer) +([\w.~+/-]{20,200})`),
	vague("API key", "api API Api", `(?i:api[_-]?(?:key|token|secret))`+assigned+`([\w+/-]{20,200})`),
	vague("access token", "access ACCESS auth AUTH client CLIENT",
		`(?i:(?:access|auth)[_-]?token|client[_-]?secret)`+assigned+`([\w+/-]{20,200})`),

	advisory("password", "password Password PASSWORD passwd PASSWD passphrase PASSPHRASE", findPassword),
	advisory("key or token", "key Key KEY token Token TOKEN secret Secret SECRET", findCredential),
	advisory("Basic authorization", "Basic basic BASIC", findBasicAuthorization),
	advisory("password in a URL", `:// :\/ :\\`, findURLPassword),
}

// placeholder knows what documentation and redaction put in a key's place.
var placeholder = lazy.Compile(`(?i)your[_-]|redacted|placeholder`)

// match finds the rule's secret, if it opens at an offset of text. A pattern needs only the start of a key, so the
// secret runs on to the end of its word.
func (r *rule) match(text []byte, at int) (secret span, found bool) {
	ahead := text[at:min(at+lookAhead, len(text))]
	startsText := func(opening string) bool { return bytes.HasPrefix(ahead, []byte(opening)) }
	if !slices.ContainsFunc(r.openings, startsText) {
		return span{}, false
	}
	secret, found = r.find(text[max(0, at-lookBehind):at], ahead)
	if !found {
		return span{}, false
	}

	for secret.end < len(ahead) && isWordByte(ahead[secret.end]) {
		secret.end++
	}
	return span{start: at + secret.start, end: at + secret.end}, true
}

// looksRandom tells a token from a name such as OPENAI_API_KEY_2: it goes between letters and digits again and again.
func looksRandom(token []byte) bool {
	const leastTurns = 4
	turns := 0
	for i := 1; i < len(token); i++ {
		last, next := token[i-1], token[i]
		if (isDigit(last) && isLetter(next)) || (isLetter(last) && isDigit(next)) {
			turns++
		}
	}
	return turns >= leastTurns
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool { return ('a' <= b && b <= 'z') || ('A' <= b && b <= 'Z') }

func isWordByte(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' || b == '-' }

// escapeEnd is an escape that ends in a letter or digit and yet parts words: \n, \u003d, %3D, or a terminal's colour.
var escapeEnd = lazy.Compile(`(?:\\[nrtbf]|\\u[0-9A-Fa-f]{4}|%[0-9A-Fa-f]{2}|\[[0-9;]*m)$`)

// startsWord reports whether a word starts after before, so that "task-…" is not taken for "sk-…".
func startsWord(before []byte) bool {
	const longestEscape = 16
	if len(before) == 0 {
		return true
	}
	before = before[max(0, len(before)-longestEscape):]
	last := before[len(before)-1]
	if !isLetter(last) && !isDigit(last) {
		return true
	}
	mayHoldEscape := bytes.ContainsAny(before, `\%[`) // far cheaper than the pattern
	return mayHoldEscape && escapeEnd.Match(before)
}

// slot hashes the first three of four bytes.
func slot(text []byte) uint16 { return slotOf(uint64(binary.LittleEndian.Uint32(text))) }

// slotOf hashes the three lowest bytes, by multiplying with 2^32 over the golden ratio.
func slotOf(text uint64) uint16 {
	firstThree := uint32(text) << 8
	return uint16(firstThree * 0x9e3779b1 >> 16)
}

// candidates has, for each slot, an index in ruleLists: of the rules that may open there, or 0 for none. The table
// is read for each byte of the text, and this keeps it small enough for the cache.
var candidates, ruleLists = func() (table [1 << 16]uint8, lists [][]*rule) {
	lists = [][]*rule{nil}
	for i := range rules {
		for _, opening := range rules[i].openings {
			list := &table[slot([]byte(opening+" "))]
			if *list == 0 {
				if len(lists) > math.MaxUint8 {
					panic("the rules have more openings than a byte can number")
				}
				*list = uint8(len(lists))
				lists = append(lists, nil)
			}
			if !slices.Contains(lists[*list], &rules[i]) {
				lists[*list] = append(lists[*list], &rules[i])
			}
		}
	}
	return table, lists
}()
