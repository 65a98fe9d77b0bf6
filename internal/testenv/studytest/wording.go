package studytest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// notForReaders matches what only an author can use: code, YAML, a path on their machine, a slip of formatting, or an
// order such as "Add a key."
var notForReaders = regexp.MustCompile("`|\\{\\{|: [\\[{]|%!|“”|(^| )/(tmp|var|home)/|" +
	`(^|\. )(Add|Check|Define|Exclude|Look|Mend|Name|Remove|Run|Set|Split|Use|Write) `)

// WantReadersWords checks that all that the Checks section says of a study is written for its reader.
func WantReadersWords(t testing.TB, e *evidence.Evidence) {
	t.Helper()
	ids := idsInUse(e)
	want := func(code, sentences string, fragments ...string) {
		t.Helper()
		if !strings.HasSuffix(sentences, ".") {
			t.Errorf("%s: %q is no sentence", code, sentences)
		}
		for _, text := range append([]string{sentences}, fragments...) {
			hasID := slices.ContainsFunc(ids, func(id *regexp.Regexp) bool { return id.MatchString(text) })
			if hasID || notForReaders.MatchString(text) {
				t.Errorf("%s: %q is not for a reader", code, text)
			}
		}
	}

	for _, finding := range e.Findings {
		want(finding.Code, finding.Message, finding.Details...)
	}
	for _, check := range e.Checks {
		if check.Status != evidence.Found {
			want(check.Code, check.Detail, check.Title, check.Unchecked)
		}
	}
}

// idsInUse matches a study's ids where they are used as names, since one such as "attempts" is a plain word too.
func idsInUse(e *evidence.Evidence) []*regexp.Regexp {
	patterns := map[string]bool{}
	for _, f := range e.Figures {
		id := regexp.QuoteMeta(f.Place.ID)
		patterns[`\b(?i:stat|chart|table|comparison|sides of) `+id+`\b`] = true
	}
	if len(e.Data) == 1 {
		name := regexp.QuoteMeta(e.Data[0].Name)
		patterns[`^In `+name+`,|\b(rows?|conditions) of `+name+`\b|in “`+name+`”`] = true
	}

	var ids []*regexp.Regexp
	for pattern := range patterns {
		ids = append(ids, regexp.MustCompile(pattern))
	}
	return ids
}
