package summary_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/summary"
	"github.com/recount/recount/internal/testenv"
)

const comparison = "  - {id: %s, title: C, measure: {rate: ok, polarity: higher}, where: {run: new}, " +
	"versus: {run: old}, failIf: worse}\n"

// gated is a study with more keys for its data set.
func gated(dataKeys string) string {
	return "edition: 2\ntitle: Made up\ndate: 2026-12-01\n" +
		"data: {runs: {files: '*.csv', design: {task: task, condition: run}" + dataKeys + "}}\n" +
		"comparisons:\n" + fmt.Sprintf(comparison, "c")
}

// runs has tasks that the new run loses, three that it gains and ten that tie. A task's name is a number after prefix.
func runs(lost int, prefix string) string {
	rows := "run,task,ok,user\n"
	for task := range lost + 13 {
		old, changed := 1, 1
		if task < lost {
			changed = 0
		} else if task < lost+3 {
			old = 0
		}
		name := `"` + strings.ReplaceAll(prefix, `"`, `""`) + fmt.Sprint(task) + `"`
		rows += fmt.Sprintf("old,%s,%d,u\nnew,%[1]s,%[3]d,u\n", name, old, changed)
	}
	return rows
}

// summarise checks one study. more is pairs of a file's name and its text.
func summarise(t *testing.T, study, rows string, more ...string) string {
	t.Helper()
	files := map[string]string{"studies/s/study.yaml": study, "studies/s/runs.csv": rows}
	for i := 0; i < len(more); i += 2 {
		files["studies/s/"+more[i]] = more[i+1]
	}
	opts := build.Options{Content: testenv.Files(t, files), ForReview: true}
	reports, diags := build.Check(t.Context(), opts)
	return summary.Check{Reports: reports, Diagnostics: diags, Failed: opts.Fails(diags)}.Markdown()
}

// render lets HTML through, as GitHub does.
func render(t *testing.T, markdown string) *goquery.Selection {
	t.Helper()
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	var out bytes.Buffer
	if err := converter.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	page, err := goquery.NewDocumentFromReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	return page.Find("body")
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%.1500s", want, got)
		}
	}
}

func TestAFailedGateHasItsWholeSummary(t *testing.T) {
	got := summarise(t, gated(""), runs(60, "t")+"old,alone,1,u\n")
	wantAll(t, got,
		"## Recount: the check failed", "1 failed", "study.yaml:6`: new is clearly worse than old", "**FAILED**",
		"new: 18% (13/73)", "new is lower than old, by 78.1 points", // 57 of 73
		"Worse on 60 of 73 tasks", "| t0 | 100% | 0% |", "And 10 more.",
		"Better on 3 of 73 tasks", "| t62 | 0% | 100% |",
		"#### Findings", "1 of 74 tasks ran on only one side",
	)
	if rows := render(t, got).Find("details tbody tr").Length(); rows != 53 {
		t.Errorf("got %d rows of tasks", rows)
	}
}

func TestWorseFollowsThePolarity(t *testing.T) {
	got := summarise(t, strings.Replace(gated(""), "higher", "lower", 1), runs(60, "t"))
	wantAll(t, got, "the check passed", "Worse on 3 of", "Better on 60 of", "rules out any regression")
}

func TestAStudyThatStopsIsNamed(t *testing.T) {
	got := summarise(t, gated(""), runs(1, "t")+"new,crashed,,u\n")
	wantAll(t, got, "the check failed", "Errors stopped the work on s", "runs.csv:30", "add `missing: fail`")
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "</details><img src=x> **b** [l](http://example.org) | `c` <!-- @someone #1\n# h "
	quoted := fmt.Sprintf("%q", hostile)
	study := strings.NewReplacer("title: C", "title: "+quoted, "title: Made up", "title: "+quoted).Replace(gated(""))
	study += "labels: {run: {new: " + quoted + "}}\n"
	got := summarise(t, study, runs(20, hostile))

	page := render(t, got)
	if found := page.Find("img, a, h1, em, td strong, td code"); found.Length() > 0 {
		t.Errorf("a %s was made from:\n%s", goquery.NodeName(found), got)
	}
	shown := strings.ReplaceAll(page.Find("details td").First().Text(), "\u2060", "")
	if want := strings.ReplaceAll(hostile, "\n", " ") + "0"; shown != want {
		t.Errorf("got the task %q, want %q", shown, want)
	}
	if text := page.Text(); strings.Contains(text, "@someone") || strings.Contains(text, "#1") {
		t.Errorf("GitHub would find a mention in:\n%s", text)
	}
}

func TestNothingPrivateIsShown(t *testing.T) {
	const (
		private  = "Zebra-9"
		excluded = `, exclude: [{when: 'run == "Zebra-9"', reason: Unreleased}]`
		faulty   = `, exclude: [{when: 'run == "Zebra-9" +', reason: R}]`
		withheld = ", publish: none"
		head     = "run,task,ok,user\n"
	)
	token := "ghp_" + strings.Repeat("aB3dE6gH9", 4)
	lost := runs(20, "t")
	oneUser := strings.ReplaceAll(lost, ",u\n", ",Zebra-9\n")
	noOutcome := []string{"Zebra-9.csv", head + "new,t,,u\n"}
	misnamed := strings.Replace(gated(excluded), "{run: new}", "{run: zebra-9x}", 1)
	for name, c := range map[string]struct {
		study, rows string
		more        []string
		want        string
	}{
		"withheld tasks":         {gated(withheld), runs(20, private), nil, "20 of 33 tasks, whose names are withheld"},
		"a withheld value":       {gated(withheld), lost + "new,t,Zebra-9,u\n", nil, "`wrong-type`"},
		"a withheld file":        {gated(withheld), lost, noOutcome, "withheld-file"},
		"a broken withheld file": {gated(withheld), lost, []string{"Zebra-9.csv", head + "a,b,c,d,e\n"}, "failed"},
		"an excluded run":        {gated(excluded), lost + "Zebra-9,t0,1,u\n", nil, "Worse on 20"},
		"a hint":                 {misnamed, lost + "Zebra-9,t0,1,u\n", nil, "failed"},
		"a faulty rule":          {gated(faulty), lost, nil, "study.yaml:4"},
		"a rule out of place":    {gated(`, exclude: run == "Zebra-9"`), lost, nil, "study.yaml:4"},
		"an unpublished field":   {gated(", key: [user]"), oneUser, nil, "failed"},
		"a secret task":          {gated(""), runs(20, token+" "), nil, "`secret`"},
		"a secret title":         {strings.Replace(gated(""), "title: C", "title: "+token, 1), lost, nil, "`secret`"},
	} {
		t.Run(name, func(t *testing.T) {
			got := summarise(t, c.study, c.rows, c.more...)
			wantAll(t, got, c.want)
			if strings.Contains(got, private) || strings.Contains(got, token[4:20]) {
				t.Errorf("it shows what is private:\n%s", got)
			}
		})
	}
}

func TestASummaryFitsInAComment(t *testing.T) {
	for comparisons, want := range map[int]string{12: "And 55 more.", 70: "left out, to fit"} {
		study := strings.Replace(gated(""), "failIf: worse", "over: tasks", 1)
		for i := range comparisons {
			study += strings.Replace(fmt.Sprintf(comparison, fmt.Sprint("c", i)), "failIf: worse", "over: tasks", 1)
		}
		study += fmt.Sprintf(comparison, "last")

		got := summarise(t, study, runs(60, strings.Repeat("長<", 200)))
		wantAll(t, got, "the check failed", "**FAILED**", want)
		if len(got) > 65536 || strings.Count(got, "<details>") != strings.Count(got, "</details>") {
			t.Errorf("got %d bytes, which end in %s", len(got), got[len(got)-200:])
		}
	}
}

func TestASummarySaysWhatAPassDoesNotCover(t *testing.T) {
	const head = "title: Made up\ndate: 2026-12-01\nsources: [{id: post, kind: run, title: A post}]\n"
	reported := head + "stats: [{id: a, label: A, quoted: 0.5, unit: rate, source: post}]\n"
	wantAll(t, summarise(t, reported, ""), "not recomputed by this check: 1 of 1 number.")

	unconfirmed := gated("") + "unconfirmed: {outcome: {choice: ok}}\n"
	wantAll(t, summarise(t, unconfirmed, runs(3, "t")), "**Unconfirmed: these figures rest on a guess")
}
