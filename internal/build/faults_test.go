package build_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/testenv"
)

const (
	madeUpRows  = "task,side,ok\nt1,old,true\nt1,new,true\nt2,old,false\nt2,new,true\n"
	madeUpStudy = `title: Made-up rows
date: 2026-12-01
data: {runs: {files: raw/*.csv, design: {condition: side, task: task}}}
measures: {passed: {rate: ok}}
stats: [{id: all, label: Passed, measure: passed}]
charts: [{id: sides, title: Sides, kind: bar, measure: passed, by: side}]
tables: [{id: grid, title: Grid, by: side, columns: [passed]}]
comparisons: [{id: c, title: New against old, measure: passed, where: {side: new}, versus: {side: old}}]
`
)

var publishingRaw = strings.Replace(madeUpStudy, "files:", "publish: raw, files:", 1)

// twoStudies has the studies a and b, and then more files, which may replace theirs.
func twoStudies(t testing.TB, more files) string {
	all := files{}
	for _, slug := range []string{"a", "b"} {
		all["studies/"+slug+"/study.yaml"] = madeUpStudy
		all["studies/"+slug+"/raw/runs.csv"] = madeUpRows
	}
	maps.Copy(all, more)
	return testenv.Files(t, all)
}

var codesOfOutput = []string{
	diag.CodeBrokenLink, diag.CodeUncheckedLink, diag.CodePathCollision, diag.CodeUnsafePath, diag.CodeLargeFile,
}

// concernsOutput leaves out the findings that so few rows raise.
func concernsOutput(d diag.Diagnostic) bool {
	return d.Severity == diag.Error || slices.Contains(codesOfOutput, d.Code)
}

func summarise(content string, diags diag.List) []string {
	var lines []string
	for _, d := range diags.Sorted() {
		if concernsOutput(d) {
			file, _ := filepath.Rel(content, d.File)
			lines = append(lines, fmt.Sprintf("%s:%d %s %s", filepath.ToSlash(file), d.Line, d.Severity, d.Code))
		}
	}
	return lines
}

// wantFromAll holds a check, a preview and a build to the same diagnostics. It returns the check's.
func wantFromAll(t *testing.T, content string, want ...string) diag.List {
	t.Helper()
	opts := build.Options{Content: content}
	_, checked := build.Check(t.Context(), opts)
	_, served := build.NewSession(opts).Update(t.Context(), nil)
	_, built := build.Write(t.Context(), opts, filepath.Join(t.TempDir(), "public"))
	for command, diags := range map[string]diag.List{"check": checked, "serve": served, "build": built} {
		if got := summarise(content, diags); !slices.Equal(got, want) {
			t.Errorf("%s says %q, want %q\n%s", command, got, want, wordsOf(diags))
		}
	}
	return checked
}

func wordsOf(diags diag.List) (words string) {
	for _, d := range diags {
		if concernsOutput(d) {
			words += d.Message + "; " + d.Hint + "\n"
		}
	}
	return words
}

func wantWords(t *testing.T, diags diag.List, want string) {
	t.Helper()
	if got := wordsOf(diags); !strings.Contains(got, want) {
		t.Errorf("nothing says %q in:\n%s", want, got)
	}
}

func TestDeadLinksAreFoundByEveryCommand(t *testing.T) {
	for markdown, words := range (files{
		"[x](/abuot/)":                             "did you mean /about/?",
		"[x](/absent.md)":                          "the link to /absent.md leads nowhere",
		"![x](/plot.png)":                          "there is no picture /plot.png",
		"![x](plot.png)":                           "there is no picture plot.png",
		"![x](logo.svg?v=2#part) ![y](lgoo.svg)":   "there is no picture lgoo.svg",
		"![x](twowords.png)":                       "did you mean <two words.png>?",
		"![x](../../static/s.png)":                 "did you mean /s.png?",
		"[x](/unlike-any/)":                        "link to a page as",
		"[x](#absent)":                             "the page has no #absent",
		"[x](/about/#whoo)":                        "did you mean #who?",
		"[x](/benchmarks/c/)":                      "the link to /benchmarks/c/ leads nowhere",
		"[x](/benchmarks/b/#chart.side)":           "did you mean #chart.sides?",
		"[x](/benchmarks/b/#checks)":               "did you mean #study.checks?",
		"[x](/benchmarks/b/#study.related)":        "the page has no #study.related",
		"[x](/benchmarks/b/figures/#absent)":       "the page has no #absent",
		"[x](/benchmarks/b/charts/side.svg)":       "did you mean /benchmarks/b/charts/sides.svg?",
		"[x](/benchmarks/b/rows/runs.csv.gz)":      "did you mean /benchmarks/b/rows/runs.csv?",
		"[x](/benchmarks/raw/b/runs.csv)":          "leads nowhere",
		"[x](../../../../outside.png)":             "leads nowhere",
		"[x][reference]\n\n[reference]: /gone.pdf": "the link to /gone.pdf leads nowhere",
	}) {
		for _, file := range []string{"index.md", "guide/page.md", "studies/a/notes.md"} {
			t.Run(file+" "+markdown, func(t *testing.T) {
				content := twoStudies(t, files{
					"about.md":                            "# About\n\n## Who\n",
					filepath.Dir(file) + "/logo.svg":      "<svg/>",
					filepath.Dir(file) + "/two words.png": "",
					"static/s.png":                        "",
					file:                                  "Text.\n\n" + markdown + "\n",
				})
				wantWords(t, wantFromAll(t, content, file+":3 error broken-link"), words)
			})
		}
	}
}

func TestASpaceInAnAddressIsAdvisedOf(t *testing.T) {
	content := twoStudies(t, files{"about.md": "`![x](a b.png)` [1](see p. 3)\n\n![x](my plot.png)", "my plot.png": ""})
	wantWords(t, wantFromAll(t, content, "about.md:3 warning broken-link"), "write (<my plot.png>)")
}

func TestEachPlaceOfADeadLinkIsNamed(t *testing.T) {
	content := twoStudies(t, files{"about.md": "[x](/gone/)\n\n[y](/gone.md)\n"})
	wantFromAll(t, content, "about.md:1 error broken-link", "about.md:3 error broken-link")
}

func TestSoundLinksRaiseNothing(t *testing.T) {
	const markdown = `# Title [that is no link](/absent/)

## Café & co

[a](#café-co) [b](#caf%C3%A9-co) [c](#top) [d]() [e](?tag=a&b) [f](/) [g](/benchmarks/) [h](/benchmarks/a)
[i](https://example.com/absent) [j](//example.com/absent) [k](mailto:a@example.com) [l](</file name.csv#row=2>)
[m](/own.html#unread) [n](/benchmarks/a/#study.related) [o](/benchmarks/a/figures/#s-all) [p](/it's.txt?a'b)
![a [link](/absent/) in a picture's text](/favicon.svg) ` + "`<a href=\"absent\">`" + ` <a href="absent"> note[^1]

[^1]: A footnote.
`
	wantFromAll(t, twoStudies(t, files{
		"about.md":             markdown,
		"site.yaml":            "baseURL: https://example.org/repo/\n",
		"static/file name.csv": "",
		"static/it's.txt":      "",
		"static/own.html":      `<a href="absent">`,
		"studies/a/study.yaml": madeUpStudy + "related: [b]\n",
	}))
}

// A check writes no downloads, and yet must know them all, also those that later versions add.
func TestACheckKnowsEveryFileThatIsBuilt(t *testing.T) {
	manyRows := "task,side,ok\n" + strings.Repeat(strings.Repeat("t", 2000)+",old,true\n", 3000) + madeUpRows[13:]
	content := twoStudies(t, files{
		"studies/a/study.yaml":   "edition: 2\n" + publishingRaw,
		"studies/a/NOTICE.txt":   "Made up.\n",
		"studies/b/raw/runs.csv": manyRows,
	})
	out := filepath.Join(t.TempDir(), "public")
	if summary, diags := build.Write(t.Context(), build.Options{Content: content}, out); summary == nil {
		t.Fatal(diags)
	}

	var links string
	for path, text := range testenv.Tree(t, out) {
		if path == ".recount-files" || filepath.Ext(path) == "" || filepath.Ext(path) == ".md" {
			continue // in Markdown, these addresses name pages
		}
		links += fmt.Sprintf("[x](/%s)\n", path)
		if filepath.Ext(path) == ".html" {
			for _, id := range regexp.MustCompile(` id="([^"]+)"`).FindAllStringSubmatch(text, -1) {
				links += fmt.Sprintf("[x](</%s#%s>)\n", path, id[1])
			}
		}
	}
	for _, path := range []string{"b/rows/runs.csv.gz", "a/comparisons/tasks/c.csv", "raw/a/runs.csv", "#chart.sides"} {
		if !strings.Contains(links, path) {
			t.Errorf("the site has no %s", path)
		}
	}
	must(t, os.WriteFile(filepath.Join(content, "links.md"), []byte(links), 0o644))
	wantFromAll(t, content)
}

func TestClashingPathsAreFoundByEveryCommand(t *testing.T) {
	probe := testenv.Files(t, files{"a": "", "A": ""})
	if entries, _ := os.ReadDir(probe); len(entries) < 2 {
		t.Skip("this file system ignores case")
	}
	for name, c := range map[string]struct {
		more files
		want []string
	}{
		"two pages":            {files{"x.md": "", "x/index.md": ""}, []string{"x.md:1 error path-collision"}},
		"a page and a file":    {files{"x.md": "", "static/x": ""}, []string{"static/x:1 error path-collision"}},
		"a built-in file":      {files{"static/Robots.txt": ""}, []string{"static/Robots.txt:1 error path-collision"}},
		"a name for no system": {files{`static/a\b`: ""}, []string{`static/a\b:1 error unsafe-path`}},
		"several at once": {
			files{"static/A": "", "static/a": "", "x.md": "", "static/x/index.html": ""},
			[]string{"static/a:1 error path-collision", "static/x/index.html:1 error path-collision"},
		},
		"two studies": {
			files{"studies/A/study.yaml": madeUpStudy, "studies/A/raw/runs.csv": madeUpRows},
			[]string{"studies/a:0 error path-collision"},
		},
		"two raw files": {
			files{
				"studies/a/study.yaml":      strings.Replace(publishingRaw, "raw/*.csv", "raw/*/*.csv", 1),
				"studies/a/raw/X/one.csv":   madeUpRows,
				"studies/a/raw/x/other.csv": strings.NewReplacer("t1", "t3", "t2", "t4").Replace(madeUpRows),
			},
			[]string{"studies/a/raw/x/other.csv:1 error path-collision"},
		},
	} {
		t.Run(name, func(t *testing.T) { wantFromAll(t, twoStudies(t, c.more), c.want...) })
	}
}

func TestLargeFiles(t *testing.T) {
	content := twoStudies(t, files{"static/large.txt": strings.Repeat("words ", 2_000_000)})
	wantFromAll(t, content, "static/large.txt:1 warning large-file")

	// The size of a page is known only once it is rendered, which a strict check has to do.
	content = twoStudies(t, files{"long.md": "```\n" + strings.Repeat(`""""""""""`+"\n", 180_000) + "```\n"})
	_, diags := build.Check(t.Context(), build.Options{Content: content, Strict: true})
	if got := summarise(content, diags); !slices.Equal(got, []string{"long.md:1 warning large-file"}) {
		t.Errorf("a strict check says %q", got)
	}
}

func TestCheckingOneStudy(t *testing.T) {
	content := twoStudies(t, files{
		"about.md":             "## Who\n\n[x](/gone/)\n",
		"studies/b/notes.md":   "[x](/gone/)\n",
		"studies/a/study.yaml": madeUpStudy + "related: [b]\n",
		"studies/a/notes.md": `[sound](/benchmarks/b/) [too](../b/) [too](/about/#who) [too](#study.related)
[unknown](/benchmarks/b/#chart.sides)
[unknown](/benchmarks/raw/b/runs.csv)
[dead](/benchmarks/c/)
[dead](#chart.absent)
[dead](/about/#absent)
`,
	})
	want := []string{
		"studies/a/notes.md:2 note unchecked-link",
		"studies/a/notes.md:3 note unchecked-link",
		"studies/a/notes.md:4 error broken-link",
		"studies/a/notes.md:5 error broken-link",
		"studies/a/notes.md:6 error broken-link",
	}
	for _, strict := range []bool{false, true} {
		reports, diags := build.Check(t.Context(), build.Options{Content: content, Strict: strict}, "a")
		if got := summarise(content, diags); !slices.Equal(got, want) || len(reports) != 1 {
			t.Errorf("strict %v: %d reports, and %q, want %q", strict, len(reports), got, want)
		}
	}

	_, diags := build.Check(t.Context(), build.Options{Content: content, FiguresOnly: true})
	if got := summarise(content, diags); len(got) > 0 {
		t.Errorf("a check of the figures alone says %q", got)
	}
}

func TestAFailedStudyKillsNoLinks(t *testing.T) {
	content := twoStudies(t, files{
		"about.md":               "[x](/benchmarks/b/#chart.sides)\n\n[x](/gone/)\n",
		"studies/b/raw/runs.csv": "task,side,ok\nt1,old,\"open\n",
	})
	_, diags := build.Check(t.Context(), build.Options{Content: content})
	got := summarise(content, diags)
	want := []string{"about.md:1 note unchecked-link", "about.md:3 error broken-link"}
	if len(got) <= len(want) || !slices.Equal(got[:len(want)], want) {
		t.Errorf("the check says %q", got)
	}
}

func TestAPreviewFollowsLinksBetweenStudies(t *testing.T) {
	content := twoStudies(t, files{"studies/a/notes.md": "[x](/benchmarks/b/#why)\n", "studies/b/notes.md": "## Why\n"})
	session := build.NewSession(build.Options{Content: content})
	notes := filepath.Join(content, "studies", "b", "notes.md")
	const dead = "studies/a/notes.md:1 error broken-link"
	for _, step := range [][2]string{{"## Why", ""}, {"## How", dead}, {"## Why", ""}} {
		must(t, os.WriteFile(notes, []byte(step[0]), 0o644))
		site, diags := session.Update(t.Context(), []string{notes})
		if got := strings.Join(summarise(content, diags), "\n"); got != step[1] || site == nil {
			t.Errorf("with %q: site %v, and %q, want %q", step[0], site != nil, got, step[1])
		}
	}
}

func TestOnlyTheFirstHundredDeadLinksOfAPageAreListed(t *testing.T) {
	var notes strings.Builder
	var want []string
	for line := 1; line <= 150; line++ {
		fmt.Fprintf(&notes, "[gone](#part-%d)\n", line)
		if line <= 100 {
			want = append(want, fmt.Sprintf("studies/a/notes.md:%d error broken-link", line))
		}
	}
	want = append(want, "studies/a/notes.md:101 note unchecked-link")
	wantFromAll(t, twoStudies(t, files{"studies/a/notes.md": notes.String()}), want...)
}
