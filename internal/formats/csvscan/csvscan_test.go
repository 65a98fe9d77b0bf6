package csvscan

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
)

func TestSniff(t *testing.T) {
	for _, c := range []struct {
		text, wanted, header string
		delimiter            byte
	}{
		{"a,b\n1,2\n", "", "a b", ','},
		{"a;b\n1,5;2,5\n", "", "a b", ';'},
		{"cost, USD;n\n1,5;2\n3;4\n", "", "cost, USD n", ';'},
		{"a\tb\nx, y, z\t2\n", "", "a b", '\t'},
		{"My \"run\", March\n\na;b;c\n1;2;3\n4;5;6\n", "", "a b c", ';'},
		{"Made,today,by\na,b,c\n1,2,3\n", "b", "a b c", ','},
		{"\"sep=;\"\r\na,b;c\r\n", "", "a,b c", ';'},
		{"only\n1\n2\n", "", "only", ','},
	} {
		l := Sniff(c.text, true, 0, strings.Fields(c.wanted))
		if l.Delimiter != c.delimiter || strings.Join(l.Header, " ") != c.header {
			t.Errorf("%q: delimiter %q, header %q", c.text, l.Delimiter, l.Header)
		}
	}
}

func TestPlain(t *testing.T) {
	for _, c := range []struct {
		marks      Marks
		cell, want string // "?" for ambiguous
	}{
		{Likely, "1,234", "?"},
		{Likely, "1.234", "1.234"},
		{Either, "1.234", "?"},
		{Point, "1,234", "1234"},
		{Comma, "1,234", "1.234"},
		{Comma, "1.234", "1234"},
		{Either, "0,123", "0.123"},
		{Either, "1,234,567", "1234567"},
		{Either, "1.234,5", "1234.5"},
		{Either, "1'234.5", "1234.5"},
		{Either, "−1,5E-03", "-1.5E-03"},
		{Point, "1,5", "1,5"},
		{Point, "12,34,567", "12,34,567"},
		{Comma, "1.2.3", "1.2.3"},
	} {
		got, ambiguous := c.marks.Plain(c.cell)
		if ambiguous != (c.want == "?") || (!ambiguous && got != c.want) {
			t.Errorf("%s under %d is %s (ambiguous: %t), want %s", c.cell, c.marks, got, ambiguous, c.want)
		}
	}
}

// FuzzSniffAndSplit sniffs any text, and splits whatever encoding/csv accepts into the same cells.
func FuzzSniffAndSplit(f *testing.F) {
	for _, seed := range []string{
		"a,b\n1,\"x\"\"\r\ny\"\n", "sep=;\na;b\n1,5;1.234\n", "t\n\n,a\r\n\"", "a\rb\r", "sep=\"\n\"a\"b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		layout := Sniff(text, true, 0, []string{"a"})
		marks := layout.Columns(text, true, 0)
		if layout.Body > len(text) || len(marks) != len(layout.Header) || layout.Cut(text) > len(text) {
			t.Fatalf("%+v", layout)
		}
		reader := csv.NewReader(strings.NewReader(text))
		reader.FieldsPerRecord = -1
		want, err := reader.Read()
		if err != nil || text[0] == '\n' || text[0] == '\r' || strings.Contains(text, "\r\r") {
			return
		}
		got, _, err := Dialect{Delimiter: ',', Newline: '\n'}.Split(text, 0, nil, true)
		sameText := func(ours, theirs string) bool { return Text(ours) == strings.TrimSpace(theirs) }
		if err != nil || !slices.EqualFunc(got, want, sameText) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}
