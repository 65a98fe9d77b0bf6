package mdtable

import (
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/testenv"
)

// outline writes each table as its headings and caption, and then a row to a line: text@line for each cell.
func outline(tables []Table) string {
	var lines []string
	for _, table := range tables {
		title := ""
		for _, heading := range table.Headings {
			title += heading.Text + " > "
		}
		lines = append(lines, "# "+title+table.Caption)
		for _, row := range append([][]Cell{table.Header}, table.Rows...) {
			var cells []string
			for _, cell := range row {
				cells = append(cells, fmt.Sprintf("%s@%d", cell.Text, cell.Line))
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	return strings.Join(lines, "\n")
}

const small = "|a|b|\n|-|-|\n|x|1|\n"

var samples = []struct{ name, text, want string }{
	{"plain", small, "# \na@1|b@1\nx@3|1@3"},
	{"CRLF", strings.ReplaceAll(small, "\n", "\r\n"), "# \na@1|b@1\nx@3|1@3"},
	{"CR", strings.ReplaceAll(small, "\n", "\r"), "# \na@1|b@1\nx@3|1@3"},
	{"no outer pipes, after text", "Costs:\na | b\n--|--\nx | 1", "# Costs:\na@2|b@2\nx@4|1@4"},
	{"short row", "|a|b|\n|-|-|\n|x|\n", "# \na@1|b@1\nx@3|@3"},
	{"quoted", "> |a|b|\n> |-|-|\n> |x|1|\n", "# \na@1|b@1\nx@3|1@3"},
	{
		"markup",
		"|a|pass<sup>2</sup>|\n|-|-|\n|![logo](l.png) [**_x_**](u) `y\\|z`[^1][^2]|~~2~~ 1<sup>a</sup>&nbsp;s|\n" +
			"|![only](l.png)|1<br>2|\n\n[^1]: Note.",
		"# \na@1|pass^2@1\nx y|z@3|1 s@3\nonly@4|1 2@4",
	},
	{"fence", "```\n" + small + "<table><tr><td>a<tr><td>1</table>\n```\n", ""},
	{"indented code", "    |a|b|\n    |-|-|\n    |x|1|\n", ""},
	{"comment", "<!--\n\n" + small + "\n<table><tr><td>a<tr><td>1</table>\n-->\n", ""},
	{"between markers", "<!-- a -->\n" + small + "<!-- b -->\n", "# \na@2|b@2\nx@4|1@4"},
	{"stray tag", "Use <title> or <textarea>.\n\n## H\n" + small, "# H > \na@4|b@4\nx@6|1@6"},
	{"sections", "# A\n## B\n### C\n## D\n**E**\n\n" + small, "# A > D > E\na@7|b@7\nx@9|1@9"},
	{
		"details",
		"## A\n<details><summary>B</summary>\n\n" + small + "\n</details>\n\n" + small,
		"# A > B > \na@4|b@4\nx@6|1@6\n# A > \na@10|b@10\nx@12|1@12",
	},
	{
		"HTML with spans",
		"<table>\n<caption>C</caption>\n<tr><th rowspan=2>m<th colspan=2>easy\n<tr><th>p<th>q\n" +
			"<tr><td rowspan=2>x</td>\n<td>1</td>\n<td>\n2\n</td>\n<tr><td>3\n</table>",
		"# C\nm@3|easy / p@4|easy / q@4\nx@5|1@6|2@8\nx@5|3@10|@10",
	},
	{"Markdown in HTML", "<table><tr><td>a<tr><td>\n\n**1**\n\n</td></table>", "# \na@1\n1@3"},
	{"a table in a layout", "<table><tr><td>\n\n" + small + "\n</td></tr></table>", "# \na@3|b@3\nx@5|1@5"},
	{"long prose", strings.Repeat("[a](", longestProse) + "\n\n" + small, "# \na@3|b@3\nx@5|1@5"},
	{"unclosed", "<table><tr><td>a<tr><td>1", "# \na@1\n1@1"},
	{
		"embedded picture",
		"![](data:image/png;base64," + strings.Repeat("A", 2*longestLine) + ")\n\n" + small,
		"# \na@3|b@3\nx@5|1@5",
	},
}

func TestTablesAreReadAsShown(t *testing.T) {
	for _, c := range samples {
		tables, diags := Parse("f.md", []byte(c.text))
		if got := outline(tables); got != c.want || len(diags) > 0 {
			t.Errorf("%s: got\n%s\nwant\n%s\n%v", c.name, got, c.want, diags)
		}
	}
}

func TestEncodings(t *testing.T) {
	wide := "\xff\xfe" + strings.Join(strings.Split(small, ""), "\x00") + "\x00"
	dir := testenv.Files(t, map[string]string{"bom.md": "\ufeff" + small, "wide.md": wide})
	for _, name := range []string{"bom.md", "wide.md"} {
		tables, diags := Read(filepath.Join(dir, name))
		if got := outline(tables); got != samples[0].want {
			t.Errorf("%s: got %q, %v", name, got, diags)
		}
	}
	for _, name := range []string{"absent.md", "."} {
		if _, diags := Read(filepath.Join(dir, name)); len(diags) != 1 || diags[0].Code != diag.CodeUnreadableFile {
			t.Errorf("%s: got %v", name, diags)
		}
	}
}

func TestWhatCannotBeReadIsReported(t *testing.T) {
	wideHead := strings.Repeat("|a", 1000) + "|\n" + strings.Repeat("|-", 1000) + "|\n"
	for _, c := range []struct {
		name, text, code string
		line             int
	}{
		{"too few dashes", "\n|a|b|c|\n|-|-|\n|x|1|2|\n", diag.CodeBrokenTable, 3},
		{"large", strings.Repeat("a\n", largestFile), diag.CodeLimit, 1},
		{"long line", "\n" + strings.Repeat("[", longestLine+1), diag.CodeLimit, 2},
		{"short rows of a wide table", wideHead + strings.Repeat("x\n", 1000), diag.CodeLimit, 52},
		{"wide", wideHead + "x\n", diag.CodeLimit, 1},
		{"deep", strings.Repeat("> ", 101) + "a", diag.CodeLimit, 1},
		{"many definitions", strings.Repeat("[^a]: b\n", 2001), diag.CodeLimit, 2001},
		{"deep details", strings.Repeat("<details>\n", 101), diag.CodeLimit, 101},
		{"deep tables", strings.Repeat("<table><tr><td>\n", 101), diag.CodeLimit, 101},
		{"much markup", "|a|\n|-|\n" + strings.Repeat("|"+strings.Repeat("[a] ", 4000)+"|\n", 3), diag.CodeLimit, 5},
		{"wide span", "<table><tr><td colspan=99999999999>a<tr><td>1</table>", diag.CodeLimit, 1},
	} {
		_, diags := Parse("f.md", []byte(c.text))
		if len(diags) != 1 || diags[0].Code != c.code || diags[0].Line != c.line || diags[0].Hint == "" {
			t.Errorf("%s: got %v", c.name, diags)
		}
	}
}

// FuzzCells writes any plain words as a table after some heading, and reads each back from its own line.
func FuzzCells(f *testing.F) {
	f.Add("Results", "model", "a|b", "1.5 *x* <b> `c` [d](e) &amp;")
	f.Fuzz(func(t *testing.T, title, heading, label, value string) {
		words := []string{title, heading, label, value}
		for i, word := range words {
			words[i] = strings.Join(strings.Fields(notPlain.ReplaceAllString(word, "")), " ")
			hasFootnoteMark := strings.Contains(words[i], "[^") // which is dropped
			if words[i] == "" || hasFootnoteMark || len(word) > longestLine/8 {
				return
			}
		}
		escaped := lists.Map(words, func(word string) any { return punctuation.ReplaceAllString(word, `\$0`) })
		tables, diags := Parse("f.md", fmt.Appendf(nil, "# %s\n\n| %s | b |\n|---|--:|\n| %s | %s |\n", escaped...))
		want := [][]Cell{{{Text: words[2], Line: 5}, {Text: words[3], Line: 5}}}
		if len(diags) > 0 || len(tables) != 1 || !reflect.DeepEqual(tables[0].Rows, want) {
			t.Fatalf("got %+v and %v, want %v", tables, diags, want)
		}
		if table := tables[0]; table.Headings[0].Text != words[0] || table.Header[0] != (Cell{words[1], 3}) {
			t.Fatalf("got %+v, want %q", table, words)
		}
	})
}

var (
	notPlain    = regexp.MustCompile(`[^ -~é正]`)
	punctuation = regexp.MustCompile(`[[:punct:]]`)
)

// FuzzParse holds that every table is a grid, and that every cell and fault has a line of the file.
func FuzzParse(f *testing.F) {
	for _, c := range samples[:len(samples)-1] {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
		tables, diags := Parse("f.md", []byte(text))
		for _, d := range diags {
			if d.Line < 1 || d.Line > lines || d.Hint == "" {
				t.Fatalf("%+v lacks a line or a hint", d)
			}
		}
		if !strings.Contains(text, "\r") {
			asOnWindows, _ := Parse("f.md", []byte(strings.ReplaceAll(text, "\n", "\r\n")))
			if !reflect.DeepEqual(asOnWindows, tables) {
				t.Fatalf("other line endings make %v of %v", asOnWindows, tables)
			}
		}
		for _, table := range tables {
			for _, row := range append(table.Rows, table.Header) {
				if len(row) == 0 || len(row) != len(table.Header) {
					t.Fatalf("a row of %d cells under %d headings", len(row), len(table.Header))
				}
				for _, cell := range row {
					if cell.Line < 1 || cell.Line > lines {
						t.Fatalf("%q is at line %d of %d", cell.Text, cell.Line, lines)
					}
				}
			}
		}
	})
}
