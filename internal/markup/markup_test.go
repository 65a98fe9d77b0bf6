package markup_test

import (
	"html"
	"strings"
	"testing"

	"github.com/recount/recount/internal/markup"
)

func written(t *testing.T, write func(*markup.Writer)) string {
	var out strings.Builder
	if err := markup.Component(write).Render(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"", "plain", `"><script>alert('x')</script>&amp;`, "“naïve” \xff\x00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := written(t, func(w *markup.Writer) {
			w.Attribute("title", text)
			w.Element("b", text)
		})
		escaped := html.EscapeString(text)
		if want := ` title="` + escaped + `"<b>` + escaped + "</b>"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestALinkRunsNoScript(t *testing.T) {
	for address, want := range map[string]string{
		"figures/#a&b":        ` href="figures/#a&amp;b"`,
		"https://example.org": ` href="https://example.org"`,
		"JavaScript:alert(1)": ` href="about:invalid#TemplFailedSanitizationURL"`,
	} {
		if got := written(t, func(w *markup.Writer) { w.Href(address) }); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
