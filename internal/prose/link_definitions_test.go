package prose

import "testing"

func TestALongRunOfDefinitionsLosesNoLinkAndNoText(t *testing.T) {
	const times = 700
	repeated := func(parts ...string) string { return longText{parts: parts}.repeated(times) }
	definitions := repeated("[#]:\nhttps://example.org/#\n'Title #'\n")
	text := repeated("[a][#]\n[text #]: is no definition\n")

	got, _ := render(definitions + text)
	want, _ := render(repeated("[a](https://example.org/# 'Title #')\n\\[text #]: is no definition\n"))
	if got != want {
		t.Errorf("got %.200q\nwant %.200q", got, want)
	}
}
