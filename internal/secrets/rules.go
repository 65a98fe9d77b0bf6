package secrets

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
)

// A rule is tried only where one of its openings starts a word, so the patterns cost nothing on ordinary text.
type rule struct {
	kind     string
	openings []string // three bytes or more each
	pattern  *regexp.Regexp
	// A vague rule knows a key only by what stands before it. Its pattern's group must then look random.
	vague bool
}

func known(kind, openings, pattern string) rule {
	return rule{kind: kind, openings: strings.Fields(openings), pattern: regexp.MustCompile(`^(?:` + pattern + `)`)}
}

func vague(kind, openings, pattern string) rule {
	r := known(kind, openings, pattern)
	r.vague = true
	return r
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
		`(?i:secret_?access_?key)`+assigned+`(?:[A-Za-z0-9+]|\\*/){40}`),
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
	known("private key", "BEGIN", `BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----`),
	known("private key", "PuTTY-User-Key-File- AGE-SECRET-KEY-",
		`PuTTY-User-Key-File-\d:|AGE-SECRET-KEY-1[A-Z0-9]{58}`),
	vague("bearer token", "Bearer bearer BEARER", `(?i:bearer) +([\w.~+/-]{20,200})`),
	vague("API key", "api API Api", `(?i:api[_-]?(?:key|token|secret))`+assigned+`([\w+/-]{20,200})`),
	vague("access token", "access ACCESS auth AUTH client CLIENT",
		`(?i:(?:access|auth)[_-]?token|client[_-]?secret)`+assigned+`([\w+/-]{20,200})`),
}

// placeholder knows what documentation and redaction put in a key's place.
var placeholder = regexp.MustCompile(`(?i)your[_-]|redacted|placeholder`)

// matches reports whether text opens with the rule's secret.
func (r *rule) matches(text []byte) bool {
	startsText := func(opening string) bool { return bytes.HasPrefix(text, []byte(opening)) }
	if !slices.ContainsFunc(r.openings, startsText) {
		return false
	}
	match := r.pattern.FindSubmatch(text)
	if match == nil || placeholder.Match(match[0]) {
		return false
	}
	return !r.vague || looksRandom(match[1])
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

// escapeEnd is an escape that ends in a letter or digit and yet parts words: \n, \u003d, %3D, or a terminal's colour.
var escapeEnd = regexp.MustCompile(`(?:\\[nrtbf]|\\u[0-9A-Fa-f]{4}|%[0-9A-Fa-f]{2}|\[[0-9;]*m)$`)

// startsWord reports whether a word starts after before, so that "task-…" is not taken for "sk-…".
func startsWord(before []byte) bool {
	if len(before) == 0 {
		return true
	}
	last := before[len(before)-1]
	if !isLetter(last) && !isDigit(last) {
		return true
	}
	mayHoldEscape := bytes.ContainsAny(before, `\%[`) // far cheaper than the pattern
	return mayHoldEscape && escapeEnd.Match(before)
}

// slot hashes the first three of four bytes, by multiplying with 2^32 over the golden ratio.
func slot(text []byte) uint16 {
	firstThree := binary.LittleEndian.Uint32(text) << 8
	return uint16(firstThree * 0x9e3779b1 >> 16)
}

// candidates has, for each slot, a bit for each rule that may open there.
var candidates = func() (table [1 << 16]uint32) {
	for i, r := range rules {
		for _, opening := range r.openings {
			table[slot([]byte(opening+" "))] |= 1 << i
		}
	}
	return table
}()
