package draft

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/survey"
	"github.com/recount/recount/internal/testenv"
)

// twoFlags has two fields that could each be the outcome: x1 gives 2/8 and 6/8, and x2 gives 4/8 for both.
var twoFlags = oneCSV("model,task,rep,x1,x2\n" + gridLines(func(a attempt) string {
	return fmt.Sprintf("m%d,t%d,%d,%t,%t", a.setup, a.task, a.repeat, a.passed, a.repeat == a.task%2)
}))

func TestWhatTheAuthorSaysIsTaken(t *testing.T) {
	words := oneCSV("who,what,grade\n" + gridLines(func(a attempt) string {
		return fmt.Sprintf("w%d,t%d,%s", a.setup, a.task, a.outcome("gold", "tin"))
	}))
	const nested = `{"kept": [{"task": "a", "ok": true}], ` +
		`"dropped": [{"task": "a", "ok": false}, {"task": "b", "ok": true}]}`
	for name, c := range map[string]struct {
		files files
		said  Said
		stats string
	}{
		"an outcome":       {twoFlags, Said{Outcome: {"x2"}}, "50% (4/8); 50% (4/8); 16; 4"},
		"no grouping":      {twoFlags, Said{Outcome: {"x1"}, By: {None}}, "50% (8/16); 16; 4"},
		"another grouping": {twoFlags, Said{Outcome: {"x1"}, By: {"rep"}}, "50% (4/8); 50% (4/8); 16; 4"},
		"no task":          {twoFlags, Said{Outcome: {"x1"}, By: {"model"}, Task: {None}}, "25% (2/8); 75% (6/8); 16"},
		"a word to pass":   {words, Said{Pass: {"gold"}, By: {"who"}, Task: {"what"}}, gridStats},
		"a score":          {oneCSV("task,a,b\nx,1,4\ny,2,6\n"), Said{Score: {"b"}}, "5.000; 2; 2"},
		"the rows":         {files{"r.json": nested}, Said{Rows: {"dropped"}}, "50% (1/2); 2; 2"},
	} {
		t.Run(name, func(t *testing.T) {
			req := request(t, testenv.Files(t, c.files))
			req.Said = c.said
			got := mustDraft(t, req)
			got.want(c.stats)
			if strings.Contains(got.yaml, "unconfirmed") {
				t.Errorf("it is still marked:\n%s", got.yaml)
			}
		})
	}
}

func TestWhatCannotBeSoIsRefused(t *testing.T) {
	for phrase, said := range map[string]Said{
		`did you mean "task"?`:       {Task: {"tsak"}},
		"--outcome nothing: the row": {Outcome: {"nothing"}},
		"give --pass some of these":  {Outcome: {"model"}},
		"no field has such a value":  {Pass: {"gold"}},
		"the field holds words":      {Score: {"model"}},
		"--rows runs leads to no":    {Rows: {"runs"}},
	} {
		req := request(t, testenv.Files(t, twoFlags))
		req.Said = said
		draft, problems := New(t.Context(), req)
		if draft != nil || !strings.Contains(problems[0].Message+problems[0].Hint, phrase) {
			t.Errorf("%v gave %#v", said, problems)
		}
	}
}

func TestGuessesThatAreMarked(t *testing.T) {
	rounds := "task,trial,passed\n"
	for task := range 20 {
		for trial := range 3 {
			rounds += fmt.Sprintf("t%d,%d,%t\n", task, trial, trial >= task%3)
		}
	}
	const suites = `{"tests": {"a": {"passed": true}, "b": {"passed": true}, ` +
		`"suite": {"passed": null, "tests": {"c": {"passed": false}, "d": {"passed": true}, "e": {"passed": true}}}}}`
	for name, c := range map[string]struct {
		files files
		mark  string
	}{
		"two flags":                  {twoFlags, "outcome: {choice: x1, rivals: [x2"},
		"rounds, and not repeats":    {oneCSV(rounds), "by: {choice: none, rivals: [trial]"},
		"no word that means to pass": {oneCSV("task,verdict\na,gold\nb,tin\nc,tin\n"), "pass: {choice: gold"},
		"a field in which less is better": {
			files{"r.json": `{"mean_violations": 0.75, "trials": [{"violations": 1}, {"violations": 1}, ` +
				`{"violations": 0}, {"violations": 1}]}`},
			"outcome: {choice: violations",
		},
		"tests alone and in suites": {files{"r.json": suites}, "rows: {choice:"},
	} {
		t.Run(name, func(t *testing.T) {
			yaml := mustDraft(t, request(t, testenv.Files(t, c.files))).yaml
			if !strings.Contains(yaml, c.mark) || strings.Contains(yaml, "passAt") == (name != "two flags") {
				t.Errorf("the draft lacks %q, or has a pass@k that it should not:\n%s", c.mark, yaml)
			}
		})
	}
}

func TestATaskThatDropsRowsSaysSo(t *testing.T) {
	// Each model meets 20 ids, and two of those have one question.
	rows := "model,id,question,passed\n"
	for id := range 20 {
		for _, model := range []string{"a", "b"} {
			rows += fmt.Sprintf("%s,k%d,w%d,%t\n", model, id, max(id, 1), id%2 == 0)
		}
	}
	req := request(t, testenv.Files(t, oneCSV(rows)))
	files := survey.Files(t.Context(), req.Paths, nil, nil)
	for task, want := range map[string]string{
		"id":       "20 tasks, and up to 1 attempt at each",
		"question": "19 tasks, and up to 1 attempt at each, after dropping 2 rows as reruns",
	} {
		if got := makePlan(files, Said{Task: {task}, By: {"model"}, Repeat: {None}}).previewTasks(); got != want {
			t.Errorf("--task %s is shown as %q, want %q", task, got, want)
		}
	}
}

func TestShapesOfOtherPeoplesFiles(t *testing.T) {
	renamed := strings.ReplaceAll(setupJSON(1, "\n"), `"ok"`, `"is_correct"`)
	ungraded := strings.Repeat(`{"task": "t0", "code": "x", "seed": 1}`+"\n", 8)
	graded := func(setup int) string {
		own := lists.Where(gridAttempts(), func(a attempt) bool { return a.setup == setup })
		return lists.Join(own, "\n", func(a attempt) string {
			const row = `{"task": "t%d", "code": "x", "seed": %d, "result": %q, "passed": %t}`
			return fmt.Sprintf(row, a.task, a.repeat, a.outcome("passed", "failed: it did not do as asked"), a.passed)
		})
	}
	judged := ""
	for task := range 66 {
		verdict := fmt.Sprint(task % 2)
		if task >= 60 {
			verdict = fmt.Sprint("I cannot grade answer ", task)
		}
		judged += fmt.Sprintf(`{"task": "t%d", "is_correct": %q}`+"\n", task, verdict)
	}
	withError := filePerAttempt("%s/%s/run_%d.json")
	withError["plan/lint/run_0.json"] = `{"error": "timed out"}`
	runCases(t, map[string]draftCase{
		"an outcome under two names": {
			files:   files{"a.jsonl": setupJSON(0, "\n"), "b.jsonl": renamed},
			stats:   gridStats,
			phrases: []string{"takes for one field"},
		},
		"ungraded twins": {
			files: files{
				"a.jsonl": ungraded, "a.jsonl_results.jsonl": graded(0),
				"b.jsonl": ungraded, "b.jsonl_results.jsonl": graded(1),
			},
			stats:   gridStats,
			phrases: []string{"Outcome: passed\n", "for a and"},
		},
		"a judge that sometimes answers in prose": {
			files:   files{"r.jsonl": judged},
			stats:   "45% (30/66); 66; 66",
			phrases: []string{"6 of 66 attempts have no outcome"},
		},
		"a file with only an error": {
			files:   withError,
			stats:   gridStats,
			phrases: []string{"1 of 16 attempts have no"},
		},
		"a list for each field, under a key": {
			files: files{"r.json": `{"date": "x", "results": {"model": ["a", "a", "b", "b"], ` +
				`"task": ["p", "q", "p", "q"], "passed": [true, true, true, false]}}`},
			stats:   "100% (2/2); 50% (1/2); 4; 2",
			phrases: []string{"format: json-columns"},
		},
		"a list for each field, for each model": {
			files: files{"r.json": `[{"model": "a", "task": ["p", "q"], "correct": [1, 1]}, ` +
				`{"model": "b", "task": ["p", "q"], "correct": [0, 1]}]`},
			stats: "100% (2/2); 50% (1/2); 4; 2",
		},
		"a model that never passes, in a wide table": {
			files: oneCSV("task,gpt-5,claude,llama\np,PASS,PASS,FAIL\nq,FAIL,PASS,FAIL\n"),
			stats: "100% (2/2); 50% (1/2); 0% (0/2); 6; 2",
		},
		"a first row of nothing but 0 and 1": {
			files: files{
				"a/r.csv": "task,run,passed,x,y\n0,0,1,0,0\n2,0,0,7,7\n",
				"b/r.csv": "task,run,passed,x,y\n0,0,1,7,7\n2,0,1,7,7\n",
			},
			stats: "50% (1/2); 100% (2/2); 4; 2",
		},
		"lists of verdicts": {
			files:   files{"r.json": `[{"task": "a", "graded": [true, false]}, {"task": "b", "graded": [true, true]}]`},
			stats:   "75% (3/4); 4; 2",
			phrases: []string{"value: result"},
		},
		"a summary among the tasks": {
			files: files{"r.json": `{"a": {"passed": true}, "b": {"passed": false}, "c": {"passed": true}, ` +
				`"summary": {"passed": 2}}`},
			stats:   "67% (2/3); 3; 3",
			phrases: []string{`== "summary"`},
		},
		"ids that start anew in each subject": {
			files:   oneCSV("subject,idx,correct\nlaw,0,1\nlaw,1,0\nlaw,2,1\nart,0,1\nart,1,1\nart,2,0\n"),
			stats:   "67% (4/6); 6; 6",
			phrases: []string{"by-category"},
		},
		"words before each model's name": {
			files:   files{"results_alpha.jsonl": setupJSON(0, "\n"), "results_beta.jsonl": setupJSON(1, "\n")},
			stats:   gridStats,
			phrases: []string{"for alpha and"},
		},
	})
}
