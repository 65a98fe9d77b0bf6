package prose

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
)

func render(markdown string) (html string, live *Live) {
	live = newLive()
	for _, block := range live.Notes(Source{File: "notes.md", Text: markdown}).Blocks {
		html += block.HTML + block.Chart
	}
	return html, live
}

func TestTextWithACommentReadsAsTextWithoutIt(t *testing.T) {
	for with, without := range map[string]string{
		"<!-- x\n\ny -->\n\nOne":                                "One",
		"<!--\n- x\n- y\n\n# z\n\n{{gone}} 40%\n-->\nOne":       "One",
		"One <!-- x\n\n> y\n\nz --> two":                        "One two",
		"One<!-- x --> two<!-->, three<!--->":                   "One two, three",
		"One\n<!-- x -->\ntwo":                                  "One\ntwo",
		"One\n<!-- x --> <!-- y -->\ntwo":                       "One\ntwo",
		"One\r\n<!-- x\r\n\r\ny -->\r\ntwo":                     "One\r\ntwo",
		"<!-- x -->     One":                                    "One",
		"- a <!-- x\n\n- y\n-->\n- b":                           "- a\n- b",
		"- a\n- <!-- x -->\n- b":                                "- a\n- b",
		"- a\n- <!-- x -->\n  b":                                "- a\n- b",
		"> a\n> <!-- x\n>\n> y -->\n> b":                        "> a\n> b",
		"> a <!-- x\n\ny --> b":                                 "> a b",
		"## One <!-- x\n\ny -->":                                "## One",
		"| a |\n|---|\n| 1 |\n<!-- | 2 | -->\n| 3 <!-- | --> |": "| a |\n|---|\n| 1 |\n| 3 |",
		"a[^1]\n\n[^1]: b <!-- x\n\ny -->":                      "a[^1]\n\n[^1]: b",
		"[a](/b/ \"c<!-- x -->\") ![d<!-- y -->](/e.png)":       "[a](/b/ \"c\") ![d](/e.png)",
		"<!-- x -->\n{{chart rates}}":                           "{{chart rates}}",
		"<!--\n```\n-->\n\nOne <!-- x\n\ny -->":                 "One",
		"<!-- ` --> One <!-- x --> `two`":                       "One `two`",
		"One ` two\n<!-- x ` y -->":                             "One ` two",
		"One\n\n<!-- x\n\n    y <!-- z\n\n-->\n\ntwo":           "One\n\ntwo",
		"`<!--` one <!-- x\n\ny -->":                            "`<!--` one",
		"One \\\\<!-- x\n\ny -->":                               "One \\\\",
	} {
		got, live := render(with)
		want, _ := render(without)
		if got != want || len(live.Diags)+len(live.Typed) > 0 {
			t.Errorf("%q:\n got %q, %v\nwant %q", with, got, live.Diags, want)
		}
	}
}

func TestACommentInCodeStays(t *testing.T) {
	for _, markdown := range []string{
		"`<!-- kept -->`",
		"``a ` <!-- kept -->``",
		"```html\n<!-- kept -->\n```",
		"~~~\n<!-- kept\n~~~",
		"    <!-- kept -->",
		"- a\n\n  ```\n  <!-- kept -->\n  ```",
		"> ```\n> <!-- kept -->\n> ```",
		"<!-- x\n\n- y\n-->\n\n    <!-- kept -->",
		`\<!-- kept -->`,
	} {
		got, live := render(markdown)
		if !strings.Contains(got, "&lt;!-- kept") || len(live.Diags) > 0 {
			t.Errorf("%q: got %q, %v", markdown, got, live.Diags)
		}
	}
}

func TestACommentPartsTwoLists(t *testing.T) {
	got, _ := render("- a\n\n<!-- x -->\n\n- b")
	if want := "<ul>\n<li>a</li>\n</ul>\n<ul>\n<li>b</li>\n</ul>\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAPageMayOpenWithAComment(t *testing.T) {
	page := Page(Source{Text: "<!-- x\n\ny -->\n\n# Title\n\n<!-- z\n\n- w -->\n\nFirst."}, &diag.List{})
	if page.Title != "Title" || page.Summary != "First." {
		t.Errorf("got %+v", page)
	}
}

func TestPositionsAreThoseOfTheFile(t *testing.T) {
	got, live := render("<!-- x\n\ny -->\nOne <!-- a\nb --> {{gone}}\n\n<!-- c -->\n\n40% <!-- never closed\n\nz")
	want := []string{"unclosed-comment notes.md:9:5", "unknown-stat notes.md:5:7"}
	if len(live.Diags) != len(want) || strings.Contains(got, "z") {
		t.Fatalf("got %q, %v", got, live.Diags)
	}
	for i, d := range live.Diags {
		if d.Code+" "+d.String() != want[i] {
			t.Errorf("got %s %s, want %s", d.Code, d.Pos, want[i])
		}
	}
	if pos := live.Typed[0].Pos.String(); pos != "notes.md:9:1" {
		t.Errorf("40%% is said to be at %s", pos)
	}
}

func TestCommentsAreToldFromCodeThroughoutALongText(t *testing.T) {
	const (
		with = "One <!-- it`s\n\n- x --> `<!-- a -->`[^1]\n\n```\n\n<!-- b -->\n\n```\n\n" +
			"- two <!-- ` -->\n- `<!-- c -->`\n\n[^1]: `<!-- d -->` <!-- `x` -->\n\n"
		without = "One `<!-- a -->`[^1]\n\n```\n\n<!-- b -->\n\n```\n\n- two\n- `<!-- c -->`\n\n[^1]: `<!-- d -->`\n\n"
		times   = 2000 // too many, if the whole were parsed again after each comment
	)
	got, _ := render(strings.Repeat(with, times))
	want, _ := render(strings.Repeat(without, times))
	if got != want || strings.Count(got, "&lt;!--") != 3*times+1 {
		t.Errorf("got %.400q\nwant %.400q", got, want)
	}
}

func TestAParagraphOfEndlessCommentsIsReadAndNoneIsPublished(t *testing.T) {
	got, live := render(strings.Repeat("One <!--\n-"+strings.Repeat(" private", 250)+" -->\n", 500))
	if strings.Count(got, "One") != 500 || strings.Contains(got, "private") || len(live.Diags) > 0 {
		t.Errorf("got %.80q, %v", got, live.Diags)
	}
}
