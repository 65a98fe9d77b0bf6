package secrets

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
)

// These rules know a secret by where it stands. The less a name says, the more the value must look like a key.

const (
	shortestPassword = 4  // anything shorter is a flag, such as 1 or yes
	shortestMixed    = 6  // of a password with letters and digits
	shortestKey      = 8  // of a key with letters and digits
	shortestPlain    = 16 // with letters alone, since few words are as long
	shortestRandom   = 20 // where the name says little
)

var (
	passwordWords   = []string{"password", "passwd", "passphrase"}
	credentialWords = []string{"key", "token", "secret"}

	// secretQualifiers say that a key or token opens something, as in api_key.
	secretQualifiers = strings.Fields(`access account admin anthropic api app auth bearer bot client encryption
		github hf licence license master openai private refresh secret service signing subscription`)
	// harmlessQualifiers say that it only names or finds something, as in SORT_KEY.
	harmlessQualifiers = strings.Fields(`answer bos cache column config continuation dataset dedupe env eos foreign
		gpg group hash idempotency index input issue join label lookup mask metric model next object output pad page
		partition primary project public publishable routing row run s3 score sort stop task unique unk`)
)

func findPassword(before, ahead []byte) (span, bool) {
	a, ok := parseAssignment(before, ahead, passwordWords)
	if !ok {
		return span{}, false
	}
	isQuotedWord := a.isQuoted && len(a.value) >= shortestKey && slices.ContainsFunc(a.value, isLetter)
	looksSecret := a.isVariable || isQuotedWord || looksLikeKey(a.value, shortestMixed)
	return a.at, looksSecret && a.hasLiteralValue()
}

func findCredential(before, ahead []byte) (span, bool) {
	a, ok := parseAssignment(before, ahead, credentialWords)
	if !ok || slices.Contains(harmlessQualifiers, a.qualifier) {
		return span{}, false
	}

	isKey := a.keyword == "key"
	isOtherWord := isKey && a.isGlued // such as MONKEY
	saysSecret := a.keyword == "secret" || slices.Contains(secretQualifiers, a.qualifier)
	switch {
	case saysSecret || (a.isVariable && !isOtherWord):
		return a.at, looksLikeKey(a.value, shortestKey) && a.hasLiteralValue()
	case isOtherWord || (isKey && (a.qualifier == "" || !a.usesEquals)):
		return span{}, false // rows are full of ids called "key" and "puzzle_key"
	}
	return a.at, len(a.value) >= shortestRandom && looksRandom(a.value) && a.hasLiteralValue()
}

// NamesSecret reports whether a field's name may say that its values are secret, as api_key does.
func NamesSecret(field string) bool {
	endsField := func(word string) bool { return strings.HasSuffix(strings.ToLower(field), word) }
	return slices.ContainsFunc(passwordWords, endsField) || slices.ContainsFunc(credentialWords, endsField)
}

// looksLikeKey is true of a value with letters that is long, or that has digits too and is not short.
func looksLikeKey(value []byte, shortest int) bool {
	isMixed := len(value) >= shortest && slices.ContainsFunc(value, isDigit)
	return slices.ContainsFunc(value, isLetter) && (isMixed || len(value) >= shortestPlain)
}

var (
	// expression matches code that gives a value: a call, an index, or a comparison.
	expression = lazy.Compile(`^[\w.]*[(\[]|^[=:]`)
	// identifier matches a name in a program: args.password, db_pass2 or openaiKey.
	identifier = lazy.Compile(`^[A-Za-z_]\w*(?:[._]\w+)+[.!?]?$|^[a-z]+(?:[A-Z][a-z]+)+$`)
	// reference matches a name that ends in what it holds: settings.API_KEY.
	reference = lazy.Compile(`(?i)^\w+\.[\w.]*(?:key|token|secret|password)$`)
)

// hasLiteralValue tells a value that is written out from a sentence, a placeholder, or code that fetches one.
func (a assignment) hasLiteralValue() bool {
	isSentence := bytes.ContainsFunc(a.value, func(r rune) bool { return r == ' ' || r > unicode.MaxASCII })
	mayBePassphrase := a.isVariable && a.isQuoted
	switch {
	case isSentence && !mayBePassphrase:
		return false
	case isPlaceholder(a.value) || expression.Match(a.value) || reference.Match(a.value):
		return false
	case a.isQuoted || a.isVariable:
		return true
	}
	return !identifier.Match(a.value) || looksRandom(a.value)
}

// standIn matches a variable, a template, a path, an address, or a value that was cut short or blotted out.
var standIn = lazy.Compile(`^[$<{\[(%*,]|^[.~]{0,2}/(?:[\w.-]+/)*[a-z._-]+$|^[A-Z]+(?:_[A-Z]+)+(?:_\d+)?$|` +
	`\$\{|\{\{|://|\.\.\.|…|\*\*\*|•|(?i:xxxx)|^0+$`)

// fillerWords make up the values that examples have, such as my-api-key and changeme.
var fillerWords = strings.Fields(`a access add an ant anthropic api auth change changeme db default dummy empty enter
	example fake false goes here hidden incorrect insert invalid key masked me missing mock my mypassword mysecret
	needed new nil no none not null old openai optional pass passwd password paste placeholder put pwd real replace
	required sample secret set sk some str string test the todo token true undefined unset unused user valid value
	with wrong yes yourpassword`)

// isPlaceholder knows what documentation, templates and redaction put in a secret's place.
func isPlaceholder(value []byte) bool {
	if placeholder.Match(value) || standIn.Match(value) {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(string(value)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return lists.All(words, func(word string) bool { return slices.Contains(fillerWords, word) })
}

var basicAuthorization = lazy.Compile(`^(?i:basic) +([A-Za-z0-9+/]{6,})`)

// findBasicAuthorization finds a user's name and password in base 64.
func findBasicAuthorization(before, ahead []byte) (span, bool) {
	match := basicAuthorization.FindSubmatchIndex(ahead)
	if match == nil || !startsWord(before) {
		return span{}, false
	}
	secret := span{start: match[2], end: match[3]}
	decoded, err := base64.RawStdEncoding.Strict().DecodeString(string(secret.of(ahead)))
	isBinary := bytes.ContainsFunc(decoded, func(r rune) bool { return r == unicode.ReplacementChar || r < ' ' })
	return secret, err == nil && !isBinary && bytes.Contains(decoded, []byte(":"))
}

// urlPassword matches ://user:password@host, with the slashes escaped or not.
var urlPassword = lazy.Compile(`^:\\*/\\*/[^\s/:"'\\,?#]*:([^\s/@"'\\,]+)@[\w\[$<{-]`)

func findURLPassword(_, ahead []byte) (span, bool) {
	const longestLogin = 512
	ahead = ahead[:min(len(ahead), longestLogin)]
	if bytes.IndexByte(ahead, '@') < 0 { // far cheaper than the pattern
		return span{}, false
	}
	match := urlPassword.FindSubmatchIndex(ahead)
	if match == nil {
		return span{}, false
	}
	secret := span{start: match[2], end: match[3]}
	return secret, !isPlaceholder(secret.of(ahead)) && !portAndQuery.Match(secret.of(ahead))
}

// portAndQuery matches what passes for a password in http://localhost:8080?to=a@b.example.
var portAndQuery = lazy.Compile(`^\d+[?#]`)
