package prose

import (
	"bytes"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func TestFootnotesAreThoseOfGoldmarksExtension(t *testing.T) {
	reference := goldmark.New(goldmark.WithExtensions(extension.Footnote))
	for _, markdown := range []string{
		"[^a]: First.\n[^b]: Second.\n\nOne[^b], two[^a], three[^b].",
		"Wow![^a] And[^unknown].\n\n[^a]: First.\n[^a]: Again.\n[^unused]: Never.",
		"One[^a].\n\n[^a]: See[^b].\n\n    - A list\n\n[^b]: Second.\n\nAfter.",
		"One[^a \\] b] and `[^a]`.\n\n> [^a \\] b]: In a quotation.",
		"No marks.\n\n[^a]: First.",
		"No definitions[^a], and [^ unclosed.",
	} {
		var want bytes.Buffer
		if err := reference.Convert([]byte(markdown), &want); err != nil {
			t.Fatal(err)
		}
		if got, _ := render(markdown); got != want.String() {
			t.Errorf("%q:\n got %q\nwant %q", markdown, got, &want)
		}
	}
}

func TestAFootnoteDefinedWithinAnotherKeepsTheTextOfBoth(t *testing.T) {
	got, _ := render("One[^a] two[^b].\n\n[^a]: First.\n    [^b]: Second.")
	if !strings.Contains(got, "<p>First.") || !strings.Contains(got, "<p>Second.") {
		t.Errorf("got %q", got)
	}
}
