package markers

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
)

const (
	openTable  = "<!-- recount: s table t -->"
	openNumber = "<!-- recount: s n -->"
	openChart  = "<!-- recount: s chart c -->"
	table      = "| a | b |\n|---|--:|\n| x | 1 |"
)

var fillings = map[Kind]string{Table: table + "\n", Chart: "![a \\& b](c.svg)", Number: `\<5%`, Notice: "Made up."}

func fill(f *File) (string, []Change) {
	return f.Fill(lists.Map(f.Regions, func(r Region) string { return fillings[r.Kind] }))
}

func TestFillKeepsTheRestOfTheFile(t *testing.T) {
	for name, c := range map[string]struct{ before, old, want, after string }{
		"a number":    {"It is  " + openNumber, "9%", `\<5%`, Closing + ".  \n\ttab\xff"},
		"a backslash": {`a \\` + openNumber, `\\`, `\<5%`, Closing},
		"a cell":      {"| a |\n|-|\n| " + openNumber, "", `\<5%`, Closing + " |\n"},
		"a table":     {"# T\n" + openTable, "\nold\n", "\n\n" + table + "\n\n", Closing + "\nend"},
		"one line":    {openTable, "", "\n\n" + table + "\n\n", Closing},
		"a BOM":       {"\uFEFF" + openTable, "\n", "\n\n" + table + "\n\n", Closing + "\n"},
		"CRLF": {
			"a\n" + openTable, "\r\n", "\r\n\r\n| a | b |\r\n|---|--:|\r\n| x | 1 |\r\n\r\n", Closing + "\r\n",
		},
		"CRLF on the last line": {"a\r\n" + openChart, "", "\r\n\r\n![a \\& b](c.svg)\r\n\r\n", Closing},
		"a quotation":           {"> " + openChart, "\n> ", "\n>\n> ![a \\& b](c.svg)\n>\n> ", Closing + "\n"},
		"a list":                {"1. " + openChart, "", "\n\n   ![a \\& b](c.svg)\n\n   ", Closing + "\n"},
		"a chart in a line":     {"See " + openChart, "", `![a \& b](c.svg)`, Closing + "."},
		"a number in HTML":      {"<p align=center>" + openNumber, "", "&lt;5%", Closing + "</p>\n"},
		"a chart in HTML":       {"<td>" + openChart, "", `<img src="c.svg" alt="a &amp; b">`, Closing + "</td>\n"},
		"a chart among indented tags": {
			"<p align=center>\n    " + openChart, "", "\n    <img src=\"c.svg\" alt=\"a &amp; b\">\n    ",
			Closing + "\n    <img src=badge.svg>\n</p>\n",
		},
		"a table after a blank line in HTML": {"<details>\n\n" + openTable, "", "\n\n" + table + "\n\n", Closing},
		"loose spelling":                     {"a <!--Recount:s  stat {{n}}-->", "", `\<5%`, "<!--/ recount-->"},
	} {
		t.Run(name, func(t *testing.T) {
			file, diags := Parse("README.md", c.before+c.old+c.after)
			if len(diags) > 0 {
				t.Fatal(diags)
			}
			got, changes := fill(file)
			if want := c.before + c.want + c.after; got != want || len(changes) != 1 {
				t.Fatalf("got %q with %d changes, want %q", got, len(changes), want)
			}

			file, _ = Parse("README.md", got)
			if again, changes := fill(file); again != got || len(changes) > 0 {
				t.Errorf("a second fill gave %q", again)
			}
		})
	}
}

func TestAnHTMLFileGetsHTML(t *testing.T) {
	file, diags := Parse("slides.html", "<section>\n\n    "+openTable+Closing+"\n</section>")
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	if got, _ := fill(file); !strings.Contains(got, "\n    <td align=\"right\">1</td>\n") {
		t.Errorf("got %s", got)
	}
}

func TestATableAmongTagsLeavesThemHTML(t *testing.T) {
	const badge = "\n    <img src=badge.svg>\n"
	file, _ := Parse("README.md", "<div>\n    "+openTable+"\n    "+Closing+badge+"</div>\n")
	filled, _ := fill(file)
	page := render(filled)
	if !strings.Contains(page, `<td align="right">1</td>`) || !strings.Contains(page, badge) {
		t.Errorf("got %s", page)
	}
}

func TestAFormattedTableIsNotStale(t *testing.T) {
	padded := openTable + "\n| a   |   b |\n| --- | --: |\n| x   |   1 |\n\n" + Closing
	file, _ := Parse("README.md", padded)
	if got, changes := fill(file); got != padded || len(changes) > 0 {
		t.Errorf("got %q", got)
	}

	file, _ = Parse("README.md", strings.Replace(padded, "1", "2", 1))
	_, changes := fill(file)
	if got := changes[0]; got.Pos.Line != 4 || got.Old != "| x | 2 |" || got.New != "| x | 1 |" {
		t.Errorf("got %+v", got)
	}
}

func TestMarkersInCodeAreExamples(t *testing.T) {
	for _, text := range []string{
		"```\n" + openTable + "\n```",
		"\uFEFF~~~md\n" + openTable + "\n~~~",
		"Write `" + openNumber + "` there.",
		"text\n\n    " + openTable,
		"- item\n\n  ```\n  " + Closing + "\n  ```",
		`a \` + openNumber,
		"<!-- recount this later -->",
		"[a link with `" + openNumber + "`](x)",
		"[^1]: A note.\n\n    ```\n    " + openTable + "\n    ```",
	} {
		if file, diags := Parse("README.md", text); len(diags) > 0 || len(file.Regions) > 0 {
			t.Errorf("%q: %v", text, diags)
		}
	}
}

func TestFaultyMarkers(t *testing.T) {
	for text, want := range map[string]string{
		"a\n" + openTable + "\ntext":                                "2 error unclosed-marker",
		openTable + "\ntext\n" + openTable + "\n" + Closing:         "1 error unclosed-marker",
		openTable + "\n```\n" + Closing:                             "1 error unclosed-marker",
		"a " + openNumber + "5%\n\nMine.\n\n6%" + Closing:           "1 error unclosed-marker",
		"\n\n<!-- recount: s table t\n\ntext\n" + Closing:           "3 error unclosed-marker",
		"<!-- to do\n\n" + openTable:                                "1 error unclosed-marker",
		"a\n\n" + Closing:                                           "3 error bad-marker",
		"<!-- recount s table t -->\n" + Closing:                    "2 error bad-marker",
		"<!-- recount: s -->\n" + Closing:                           "1 error bad-marker",
		"<!-- recount: s tabel t -->\n" + Closing:                   "1 error bad-marker",
		"<!-- recount: s table t top 0 -->\n" + Closing:             "1 error bad-marker",
		"See " + openTable + Closing:                                "1 error bad-marker",
		"It passed\n" + openNumber + Closing + " of **all** tasks.": "2 warning bad-marker",
		"\xff\xfe<\x00!\x00":                                        "1 error encoding",
		"a\n" + strings.Repeat("- ", 101) + "a":                     "2 error limit",
		strings.Repeat("a", LargestFile+1):                          "1 error limit",
	} {
		file, diags := Parse("README.md", text)
		got := lists.Map(diags, func(d diag.Diagnostic) string {
			return fmt.Sprint(d.Line, " ", d.Severity, " ", d.Code)
		})
		if !slices.Equal(got, []string{want}) || diags[0].Hint == "" || (file == nil) != diags.HasErrors() {
			t.Errorf("%.80q: got %v, want %s", text, got, want)
		}
	}
}

// backtickRuns is one paragraph in which no run of backticks is ever closed.
func backtickRuns(count int) (text string) {
	for length := range count {
		text += "a " + strings.Repeat("`", length) + "\n"
	}
	return text
}

func TestLimits(t *testing.T) {
	const number = "It is " + openNumber + Closing + "\n"
	wideHead := strings.Repeat("|a", 1000) + "|\n" + strings.Repeat("|-", 1000) + "|\n"
	for _, c := range []struct{ text, want string }{
		{strings.Repeat(number+"\n", 10_000), ""},
		{strings.Repeat(number+"\n", 10_001), "20001: the file has more than 10,000 pairs"},
		{wideHead + strings.Repeat("x\n", 1000), "1002: the tables have more than 1,000,000 cells"},
		{backtickRuns(1000) + "\n" + number, ""}, // where there is no marker, code hides none
		{number + backtickRuns(1000), "too many backticks"},
		{number + strings.Repeat("a \\`` b\n", 10_000), "too many backticks"},
	} {
		_, diags := Parse("README.md", c.text)
		isRefused := len(diags) == 1 && diags[0].Code == diag.CodeLimit && diags[0].Line > 1 && diags[0].Hint != ""
		if c.want == "" && len(diags) == 0 {
			continue
		}
		if c.want == "" || !isRefused || !strings.Contains(fmt.Sprint(diags[0].Line, ": ", diags[0].Message), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, diags, c.want)
		}
	}
}

func TestAFileMustBeReadableOnceFilled(t *testing.T) {
	file, _ := Parse("README.md", openTable+"\n"+Closing)
	for markdown, want := range map[string][]string{
		table:                            nil,
		strings.Repeat("a", LargestFile): {diag.CodeLimit},
		"```":                            {diag.CodeBadMarker},
	} {
		var diags diag.List
		text, _ := file.Fill([]string{markdown})
		isKept := file.CanBecome(text, &diags)
		codes := lists.Map(diags, func(d diag.Diagnostic) string { return d.Code })
		if isKept != (want == nil) || !slices.Equal(codes, want) {
			t.Errorf("%.20q: got %v", markdown, diags)
		}
	}
}

func TestRequests(t *testing.T) {
	for text, want := range map[string]Request{
		"s table t top 5":  {Slug: "s", Kind: Table, ID: "t", Top: 5},
		"s leaderboard b":  {Slug: "s", Kind: Table, ID: "b"},
		"s passed.ci":      {Slug: "s", Kind: Number, ID: "passed.ci"},
		"s notice":         {Slug: "s", Kind: Notice},
		"s number notice":  {Slug: "s", Kind: Number, ID: "notice"},
		"s chart my-chart": {Slug: "s", Kind: Chart, ID: "my-chart"},
	} {
		if got, isRead := readRequest(strings.Fields(text)); got != want || !isRead {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

// FuzzFill holds that a fill keeps every byte outside the markers, and that a second one changes nothing.
func FuzzFill(f *testing.F) {
	f.Add("a " + openNumber + "1" + Closing + " `b`\n> " + openTable + "\n> " + Closing)
	f.Add("- " + openChart + Closing + "\r\n```\n" + Closing + "\n```\n<p>" + openNumber + Closing)
	f.Fuzz(func(t *testing.T, text string) {
		file, diags := Parse("README.md", text)
		for _, d := range diags {
			if d.Line < 1 || d.Line > 1+strings.Count(text, "\n") || d.Hint == "" {
				t.Fatalf("%+v lacks a line or a hint", d)
			}
		}
		if file == nil {
			return
		}
		rest, _ := fill(file)
		if filled, _ := Parse("README.md", rest); file.CanBecome(rest, new(diag.List)) {
			if again, _ := fill(filled); again != rest {
				t.Fatalf("a second fill made %q of %q", again, rest)
			}
		}
		done := 0
		for _, region := range file.Regions {
			outside := text[done:region.opening.end]
			at := strings.Index(rest, outside)
			if at < 0 || (done == 0 && at > 0) {
				t.Fatalf("%q was lost", outside)
			}
			rest = rest[at+len(outside):]
			done = region.closing.start
		}
		if !strings.HasSuffix(rest, text[done:]) {
			t.Fatalf("%q was lost", text[done:])
		}
	})
}
