package catalog

import (
	"testing"

	"github.com/recount/recount/internal/formats"
)

func TestEachFormatHasItsOwnNameAndOneReader(t *testing.T) {
	for _, format := range All {
		if format.Name == "" || format.Title == "" || Named(format.Name) != format {
			t.Errorf("%q needs a title, and a name of its own", format.Name)
		}
		if hasRead(format) == hasParser(format) {
			t.Errorf("%s must have either Read or NewParser", format.Name)
		}
	}
}

func TestTextIsToldByContentBeforeName(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.csv", `{"a":1}`, "json"},
		{"a.json", "a,b\n1,2\n", "csv"},
		{"a.csv", "[note],b\n1,2\n", "csv"},
		{"a.log", "starting\n{\"a\":1}\n", "json"},
		{"a.json", "oops", "json"},
		{"a", "oops", "csv"},
	} {
		if got := detectText(&formats.Head{Name: c.name, Bytes: []byte(c.text)}); got.Name != c.want {
			t.Errorf("%s with %q is %s, want %s", c.name, c.text, got.Name, c.want)
		}
	}
}
