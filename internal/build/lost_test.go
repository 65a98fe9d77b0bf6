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
	"github.com/recount/recount/internal/testenv/studytest"
)

// The rows are made up: 3 of 4 pass.
const (
	smallRows  = "task,ok\na,true\nb,true\nc,true\nd,false\n"
	smallStudy = "title: Made up\ndate: 2026-01-01\ndata: {runs: {files: raw/runs.csv}}\n" +
		"stats: [{id: passed, label: Passed, measure: {rate: ok}}]\n"
	byTask     = "tables: [{id: t, title: T, by: task, columns: [{key: n, label: N, measure: {count: rows}}]}]"
	firstStudy = "content/studies/first/"
	firstPage  = "benchmarks/first/index.html"
)

type files = map[string]string

// smallSite writes a content folder with the studies first and second, and gives its path.
func smallSite(t *testing.T, more files) string {
	all := files{}
	for _, study := range []string{firstStudy, "content/studies/second/"} {
		all[study+"study.yaml"] = smallStudy
		all[study+"raw/runs.csv"] = smallRows
	}
	maps.Copy(all, more)
	maps.DeleteFunc(all, func(_, text string) bool { return text == "" })
	return filepath.Join(testenv.Files(t, all), "content")
}

func pageOf(t *testing.T, site *build.Site, path string) string {
	t.Helper()
	write, exists := site.File(path)
	var page strings.Builder
	if !exists || write(&page) != nil {
		t.Fatalf("cannot write %s", path)
	}
	return page.String()
}

func buildStrictly(t *testing.T, more files) (*build.Site, diag.List) {
	return build.NewSession(build.Options{Content: smallSite(t, more), Strict: true}).Update(t.Context(), nil)
}

func firstWith(yaml string) files { return files{firstStudy + "study.yaml": smallStudy + yaml} }

func TestWhatWouldBeLostIsAdvisedOfAndFailsOnlyEditionTwo(t *testing.T) {
	for want, more := range map[string]files{
		`study.yaml:5:11: .*no study "secnd".*\n.*mean "second"`: firstWith("related: [secnd]"),
		`study.yaml:5:11: .*related to itself`:                   firstWith("related: [first]"),
		`study.yaml:5:19: .*listed twice`:                        firstWith("related: [second, second]"),
		`study.yaml:7: .*\{\{passed\} lacks a brace`:             firstWith("answer: >-\n  It is\n  {{passed} now"),
		`study.yaml:5:\d+: .*"#2 of three" for a comment`:        firstWith("question: Is it run #2 of three"),
		`study.yaml:5:\d+: .*labels.task.a. takes no live`:       firstWith(`labels: {task: {a: "{{psased}}"}}`),
		`study.yaml:5:\d+: .*\{\{psased\}\} names no stat`: firstWith(
			`sources: [{id: s, title: S, note: "{{psased}}"}]`),

		`study.yaml:5:\d+: .*"shrt".*\n.*mean "short"`: {
			firstStudy + "raw/runs.csv": "task,ok\nshort,true\ngpt-5,true\nc,true\nd,false\n",
			firstStudy + "study.yaml":   smallStudy + "labels: {task: {shrt: S, gpt-4: G, e: E}}\n" + byTask},
		`study.yaml:5:\d+: .*all rows are counted`: firstWith(
			strings.Replace(byTask, "by:", "where: , by:", 1)),
		`index.md:3:4: .*names no study.*\n.*\{\{first/passed\}\}`: {"content/index.md": "# A\n\nIs {{passed}}"},
		`a.md:1:1: .*no study "frist".*\n.*mean "first"`:           {"content/a.md": "{{frist/passed}}"},
		`a.md:2:\d+: .*names no stat.*\n.*mean "passed"`: {
			"content/a.md": "---\ntitle: Is {{first/psased}}\n---\n"},
		`site.yaml:1:\d+: .*takes no live numbers`: {"content/site.yaml": "description: Is {{first/passed}}\n"},

		`notes.md:1: .*notes.md takes no front matter`: {firstStudy + "notes.md": "---\ntitle: A\n---\nText"},
		`notes.md:2: .*notes.md takes no front matter`: {firstStudy + "notes.md": "\n+++\ntitle = 'A'\n+++\nText"},
		`a.md:1: .*TOML is not read`:                   {"content/a.md": "+++\ntitle = 'A'\n[params]\n+++\nText"},
		`a.md:1: .*is not closed`:                      {"content/a.md": "---\ntitle: A\n\nText"},
		`b.md:1: .*is not closed`:                      {"content/b.md": "---\ntitle: A\n\n# Heading\n\n---\nText"},
		`a.md:2:1: .*unknown key "last-edit"`:          {"content/a.md": "---\nlast-edit: 1\n---\nText"},
		`a.md:3:8: .*" that opens here`:                {"content/a.md": "---\n# Mine\ntitle: \"A\n---\nText"},

		`site.yml:1: .*are in site.yaml`:      {"content/site.yaml": "title: A\n", "content/site.yml": "title: B"},
		`site.toml:1: .*\n.*make it .*\.yaml`: {"content/site.toml": "title = 'A'"},
		`site.yml:1: .*outside the content`:   {"site.yml": "title: A"},
		`study.yaml:1: .*outside the content`: {"studies/third/study.yaml": smallStudy},
		`study.yaml:1: .*not in a study's`:    {"content/third/study.yaml": smallStudy},
		`study.yaml:1: .*inside another`:      {firstStudy + "third/study.yaml": smallStudy},
		`study.yml:1: .*in study.yaml`:        {firstStudy + "study.yml": smallStudy},
		`Notes.md:1: .*\n.*name it notes.md`:  {firstStudy + "Notes.md": "Text"},
		`notes.markdown:1: .*\n.*name it`:     {firstStudy + "notes.markdown": "Text"},
		`README.md:1: .*\n.*name it notes.md`: {firstStudy + "README.md": "Text"},
		`more.md:1: .*\n.*move its text`:      {firstStudy + "more.md": "Text", firstStudy + "notes.md": "Text"},
		`LICENSE.md:1: .*NOTICE.txt`:          {firstStudy + "LICENSE.md": "Text"},
		`a.md:1: .*only the folders`:          {"content/studies/a.md": "Text"},
		`a.markdown:1: .*\n.*name it a.md`:    {"content/a.markdown": "Text"},
		`a.html:1: .*\n.*static/`:             {"content/a.html": "Text"},
		`_index.md:1: .*\n.*name it index.md`: {"content/_index.md": "Text"},

		`study.yaml:3:\d+: .*matches raw/late/runs.jsonl and raw/runs-2.csv,`: {
			firstStudy + "raw/runs-2.csv": smallRows, firstStudy + "raw/late/runs.jsonl": `{"task":"e","ok":true}`},
	} {
		site, diags := buildStrictly(t, more)
		text := studytest.Text(diags)
		if site == nil || diags.Count(diag.Warning) != 1 || !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("want a site and %s, got:\n%s", want, text)
		}

		second := files{"content/site.yaml": "", firstStudy + "study.yaml": smallStudy}
		maps.Copy(second, more)
		second[firstStudy+"study.yaml"] += "\nedition: 2"
		second["content/site.yaml"] += "edition: 2"
		isAboutSettings := strings.HasPrefix(want, "site.yml:1: .*outside")
		if site, _ := buildStrictly(t, second); site != nil && !isAboutSettings {
			t.Errorf("edition 2 lets %s pass", want)
		}
	}
}

func TestWhatIsPlainlyMeantWorks(t *testing.T) {
	for _, c := range []struct {
		more       files
		page, want string
	}{
		{files{"content/site.yml": "title: My lab"}, "index.html", "<h1>My lab</h1>"},
		{files{firstStudy + "study.yaml": "", firstStudy + "study.yml": smallStudy}, firstPage, "75%"},
		{files{"content/index.md": "{{first/passed}}"}, "index.html", `data-from="first">75% (3/4)</a>`},
		{files{"content/a/b.md": "{{first/passed.n}}"}, "a/b/index.html", `"../../benchmarks/first/figures/`},
		{files{"content/a.md": "---\ntitle: Of {{first/passed.n}}\n---"}, "a/index.html", "<h1>Of 4</h1>"},
		{files{"content/a.md": "\n---\n# Mine\n\ntitle: T\n\n# draft: 1\n...\nText"}, "a/index.html", "<h1>T</h1>"},
		{files{"content/a.md": "---\ntitle: T\n---\n# Other"}, "a/index.html", `<h2 id="other">`},
		{files{"content/a.md": "---\n---\n# T"}, "a/index.html", "<h1>T</h1>"},
		{files{"content/a.md": "---\n\nNote this.\n\n---\nMore"}, "a/index.html", "<p>Note this.</p>"},
		{firstWith(`sources: [{id: s, title: S, note: "Of {{passed.n}} runs"}]`), firstPage, "Of 4 runs"},
		{firstWith(`labels: {task: {a: "Asks {{question}}"}}`), firstPage, "75%"},
		{files{
			firstStudy + "study.yaml": smallStudy + "sources: [{id: s, title: S, kind: reconstruction}]",
			"content/a.md":            "{{first/passed}}",
		}, "a/index.html", `role="note">This page has numbers from “Made up”. Reconstruction:`},
		{files{
			firstStudy + "notes.md": "Text", firstStudy + "README.md": "Text", firstStudy + "CHANGELOG.md": "Text",
			firstStudy + "_draft.md": "Text", firstStudy + "raw/README.md": "Text", firstStudy + "raw/LICENSE": "Text",
			firstStudy + "raw/config.json": `{"seed": 1}`, firstStudy + "raw/_old/runs.csv": smallRows,
			firstStudy + "raw/tasks.csv": "task,title\na,A\n", "content/studies/README.md": "Text",
			"content/_draft.markdown": "Text", "content/static/site.yml": "a: 1",
		}, firstPage, "75%"},
	} {
		site, diags := buildStrictly(t, c.more)
		if site == nil || diags.Count(diag.Warning) > 0 || !strings.Contains(pageOf(t, site, c.page), c.want) {
			t.Errorf("%v: want %s and no warning, got:\n%s", c.more, c.want, studytest.Text(diags))
		}
	}
}

func TestEachTextOfAStudyIsFilledOrAdvisedOf(t *testing.T) {
	const definition = `title: TEXT
seoTitle: TEXT
description: TEXT
question: TEXT
answer: TEXT
date: 2026-01-01
method: [TEXT]
caveats: [TEXT]
planned: [TEXT]
tags: [TEXT]
errata: [{date: 2026-01-01, note: TEXT}]
withdrawn: [{claim: TEXT, reason: TEXT}]
acknowledge: [{code: small-n, reason: TEXT}]
sources: [{id: s, title: TEXT, note: TEXT, license: TEXT}]
data: {runs: {files: raw/runs.csv, exclude: [{when: task == "z", reason: TEXT}], design: {task: task}}}
labels: {side: {x: TEXT}}
measures: {rate: {rate: ok}}
stats: [{id: passed, label: TEXT, note: TEXT, measure: rate, where: {task: a}, expect: 1%, disputed: TEXT}]
charts:
  - {id: c, kind: bar, title: TEXT, subtitle: TEXT, note: TEXT, measure: rate, by: side, series: [{name: TEXT}]}
tables: [{id: t, title: TEXT, by: side, columns: [{key: k, label: TEXT, measure: rate}]}]
leaderboards: [{id: b, title: TEXT, label: TEXT, by: side, rank: rate}]
comparisons: [{id: d, title: TEXT, measure: rate, where: {side: x}, versus: {side: y}}]
`
	parts := strings.Split(definition, "TEXT")
	numbered := parts[0]
	for i, part := range parts[1:] {
		numbered += fmt.Sprintf(`"text%d {{passed.n}}"%s`, i, part)
	}
	site, diags := build.NewSession(build.Options{Content: smallSite(t, files{
		firstStudy + "study.yaml":   numbered,
		firstStudy + "raw/runs.csv": "task,side,ok\na,x,true\na,y,false\nb,x,true\nb,y,true\nz,x,true\n",
	})}).Update(t.Context(), nil)
	if site == nil {
		t.Fatal(studytest.Text(diags))
	}

	published := pageOf(t, site, firstPage) + pageOf(t, site, "benchmarks/first/data.json")
	for i := range parts[1:] {
		above, _, _ := strings.Cut(numbered, fmt.Sprintf(`"text%d `, i))
		line, column := 1+strings.Count(above, "\n"), len(above)-strings.LastIndex(above, "\n")
		isAdvised := slices.ContainsFunc(diags, func(d diag.Diagnostic) bool {
			return d.Code == diag.CodeBadReference && d.Line == line && d.Col == column
		})
		isFilled := strings.Contains(published, fmt.Sprintf("text%d 2", i))
		if isFilled == isAdvised {
			t.Errorf("line %d, column %d: filled is %v, and so is advised", line, column, isFilled)
		}
	}
}

func TestAFinishedDocumentsRelatedStudiesAreChecked(t *testing.T) {
	site, _ := buildStrictly(t, firstWith("related: [second]"))
	document := strings.Replace(pageOf(t, site, "benchmarks/first/data.json"), `"second"`, `"secnd"`, 1)
	_, diags := buildStrictly(t, files{firstStudy + "study.yaml": "", firstStudy + "study.json": document})
	if diags.FailsStrict() || !strings.Contains(studytest.Text(diags), `mean "second"`) {
		t.Error(studytest.Text(diags))
	}
}

func TestFrontMatterIsLeftOffAndTheTextAfterItStays(t *testing.T) {
	site, _ := buildStrictly(t, files{
		firstStudy + "notes.md": "---\ntitle: Hidden\n---\nShown",
		"content/a.md":          "---\ntitle: T\n\n## Shown\n\n---\nMore",
	})
	if notes := pageOf(t, site, firstPage); strings.Contains(notes, "Hidden") || !strings.Contains(notes, "Shown") {
		t.Error(notes)
	}
	if page := pageOf(t, site, "a/index.html"); !strings.Contains(page, `<h2 id="shown">`) {
		t.Error(page)
	}
}

func TestTheFaultsOfSiteYMLAreAdvisory(t *testing.T) {
	site, diags := buildStrictly(t, files{"content/site.yml": "titel: A\nauthor: Me"})
	if site == nil || !strings.Contains(studytest.Text(diags), `mean "title"`) {
		t.Error(studytest.Text(diags))
	}
}

func TestALinkToAFolderIsAdvisedOf(t *testing.T) {
	content := smallSite(t, files{"pictures/a.svg": "<svg/>"})
	if err := os.Symlink("../pictures", filepath.Join(content, "static")); err != nil {
		t.Skip("this system makes no links")
	}
	_, diags := build.Check(t.Context(), build.Options{Content: content})
	if diags.FailsStrict() || !strings.Contains(studytest.Text(diags), "link to a folder") {
		t.Error(studytest.Text(diags))
	}
}

func TestAnErrorSaysWhatToRenameOrClose(t *testing.T) {
	for want, more := range map[string]files{
		"rename study.yaml.txt":      {"content/studies/c/study.yaml.txt": smallStudy},
		"d/study.yaml is one folder": {"content/studies/c/d/study.yaml": smallStudy},
		"site.yaml:1:8: error":       {"content/site.yaml": "title: \"A\nauthor: \"B\"\n"},
		"a.md:2:8: error":            {"content/a.md": "---\ntitle: 'A\ndescription: B\n---\n"},
		"a second YAML document":     firstWith("---\ntags: [a]"),
		"{{ }} names no stat":        firstWith("answer: It is {{ }}"),
		"starts with {{":             firstWith("answer: {{passed}} passed"),
	} {
		_, diags := buildStrictly(t, more)
		studytest.Fails(t, diags, want)
	}
}

func TestACheckOfOneStudyKnowsTheOthers(t *testing.T) {
	more := firstWith("related: [second, third]")
	more["content/index.md"] = "{{second/passed}} {{first/psased}}"
	_, diags := build.Check(t.Context(), build.Options{Content: smallSite(t, more)}, "first")
	text := studytest.Text(diags)
	if diags.Count(diag.Warning) != 2 || !strings.Contains(text, `"third"`) || !strings.Contains(text, "first/psased") {
		t.Error(text)
	}
}

func TestAPreviewFollowsAnotherStudy(t *testing.T) {
	more := firstWith("related: [second]")
	more["content/index.md"] = "{{second/passed.fraction}}"
	content := smallSite(t, more)
	session := build.NewSession(build.Options{Content: content})
	after := func(change error, warnings int, shown string, changed ...string) {
		t.Helper()
		site, diags := session.Update(t.Context(), changed)
		home := pageOf(t, site, "index.html")
		if change != nil || diags.Count(diag.Warning) != warnings || !strings.Contains(home, shown) {
			t.Errorf("want %s: %v\n%s", shown, change, studytest.Text(diags))
		}
	}

	second, draft := filepath.Join(content, "studies", "second"), filepath.Join(content, "studies", "_second")
	rows := filepath.Join(second, "raw", "runs.csv")
	after(nil, 0, `"second">3/4<`)
	after(os.WriteFile(rows, []byte(smallRows+"e,false\n"), 0o644), 0, `"second">3/5<`, rows)
	after(os.Rename(second, draft), 2, "{{second/passed.fraction}}", second, draft)
	after(os.Rename(draft, second), 0, `"second">3/5<`, draft, second)
}
