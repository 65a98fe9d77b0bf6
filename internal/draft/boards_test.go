package draft

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/survey"
	"github.com/recount/recount/internal/testenv"
)

// entry is one model's attempt at one task.
type entry struct{ model, task int }

// passed holds for the first 2 tasks of model 0, the first 4 of model 1, and so on.
func (e entry) passed() bool { return e.task < 2+2*e.model }

// contest has the columns model, task and passed, and then those of header, for some models on 12 tasks. more gives
// the further cells of each row that an entry has.
func contest(models int, header string, more func(entry) []string) files {
	var text strings.Builder
	text.WriteString("model,task,passed" + header + "\n")
	for model := range models {
		for task := range 12 {
			e := entry{model, task}
			for _, cells := range more(e) {
				fmt.Fprintf(&text, "m%d,t%d,%t%s\n", model, task, e.passed(), cells)
			}
		}
	}
	return oneCSV(text.String())
}

func cells(format string, args ...any) []string { return []string{fmt.Sprintf(format, args...)} }

// only gives a row to each entry that meets a test.
func only(test func(entry) bool) func(entry) []string {
	return func(e entry) []string {
		if test(e) {
			return []string{""}
		}
		return nil
	}
}

const (
	topOfThree = "50% (6/12); 33% (4/12); 17% (2/12); "
	topOfFour  = "67% (8/12); 50% (6/12); 33% (4/12); "
)

var plainContest = contest(3, "", func(entry) []string { return cells("") })["r.csv"]

func TestBoards(t *testing.T) {
	runCases(t, map[string]draftCase{
		"three models": {
			files: oneCSV(plainContest),
			stats: topOfThree + "36; 12",
			phrases: []string{
				`answer: "{{board.summary}}"`, "grows: [model]", "!charts:", "!tables:", "!comparisons:", "!coverage:",
			},
		},
		"costs far apart": {
			files:   contest(3, ",cost_usd", func(e entry) []string { return cells(",%d.5", 20*e.model) }),
			stats:   topOfThree + "36; 12",
			phrases: []string{"kind: scatter", "scale: log", "frontier: true", "key: cost"},
		},
		"costs close together": {
			files:   contest(3, ",cost_usd", func(e entry) []string { return cells(",1.%d5", e.model) }),
			stats:   topOfThree + "36; 12",
			phrases: []string{"kind: scatter", "!scale: log"},
		},
		"kinds of task and of model": {
			files: contest(4, ",domain,difficulty,provider,host,cost_usd", func(e entry) []string {
				return cells(",d%d,l%d,p%d,h%[3]d,0.%d5", e.task/6, e.task%3, e.model/2, e.model)
			}),
			stats: topOfFour + "48; 12",
			phrases: []string{
				"breakdown: [difficulty, domain]", "kind: heatmap", "filters: [provider]", "series: provider",
				"{label: Provider, field: provider}",
			},
		},
		"a second score": {
			files:   contest(3, ",score", func(e entry) []string { return cells(",0.%d", 1+(e.task+e.model)%9) }),
			stats:   topOfThree + "36; 12",
			phrases: []string{"key: score-figure"},
		},
		"a wide table": {
			files:   oneCSV("question,gpt-5,claude,gemini\nq1,1,1,1\nq2,0,1,1\nq3,0,0,1\nq4,0,0,0\n"),
			stats:   "75% (3/4); 50% (2/4); 25% (1/4); 12; 4",
			phrases: []string{"stack:", "leaderboards:", "grows: [model]"},
		},
		"a column for each task": {
			files: oneCSV("model,average,algebra,typos,maps,poems,logic\n" +
				"gpt-5,30,10,20,30,40,50\nclaude,72.5,62.5,80,70,60,90\ngemini,40,45,35,20,60,40\n"),
			stats:   "72.5; 40.0; 30.0; 15; 5",
			phrases: []string{"fields: [algebra, logic, maps, poems, typos]", "unconfirmed:", "!n-attempts"},
		},
		"endings that only repeat the score": {
			files:   oneCSV(strings.NewReplacer("true", "pass", "false", "fail").Replace(plainContest)),
			stats:   topOfThree + "36; 12",
			phrases: []string{"!charts:"},
		},
		"endings that say more": {
			files: oneCSV(strings.NewReplacer("t11,false", "t11,", "t10,false", "t10,error", "true", "pass",
				"false", "fail").Replace(plainContest)),
			stats:   topOfThree + "36; 12",
			phrases: []string{"id: endings", `sort: "-pass"`},
		},
		"a baseline": {
			files: oneCSV("task,prompt,ok\n1,baseline,0\n2,baseline,0\n3,baseline,1\n" +
				"1,terse,1\n2,terse,0\n3,terse,1\n1,long,1\n2,long,1\n3,long,1\n"),
			stats:   "100% (3/3); 67% (2/3); 33% (1/3); 9; 3",
			phrases: []string{"leaderboards:", "\ncomparisons:"},
		},
	})
}

func TestBoardsNeedSharedTasks(t *testing.T) {
	runCases(t, map[string]draftCase{
		"one of four ran half": {
			files:   contest(4, "", only(func(e entry) bool { return e.model < 3 || e.task < 6 })),
			stats:   topOfThree + "42; 12",
			phrases: []string{"leaderboards:", "!coverage:"},
		},
		"each lacks another task": {
			files:   contest(3, "", only(func(e entry) bool { return e.task != 11-e.model })),
			stats:   "55% (6/11); 36% (4/11); 18% (2/11); 33; 12",
			phrases: []string{"coverage: 0.75"},
		},
		"two halves": {
			files:   contest(4, "", only(func(e entry) bool { return e.model/2 == e.task/6 })),
			stats:   "33% (2/6); 67% (4/6); 0% (0/6); 24; 12",
			phrases: []string{"!leaderboards:", "id: summary"},
		},
	})
}

func TestBoardsOfSeveralFactors(t *testing.T) {
	runCases(t, map[string]draftCase{
		"three prompts on two models": {
			files: files{"r.csv": strings.NewReplacer("model,", "prompt,", ",llm", ",model").Replace(
				contest(3, ",llm,tokens", func(entry) []string { return []string{",gpt-4,9", ",gpt-5,9"} })["r.csv"])},
			stats: topOfThree + topOfThree + "72; 12",
			phrases: []string{
				"where: {model: gpt-5}", "For gpt-4: {{board-gpt-4.summary}}", "*columns",
				"grows: [prompt, model]",
			},
		},
		"two prompts on three models": {
			files:   contest(3, ",prompt", func(entry) []string { return []string{",terse", ",long"} }),
			stats:   "50% (6/12); 50% (6/12); 33% (4/12); 72; 12",
			phrases: []string{"by: setup", "filters: [prompt, model]", "grows: [setup]"},
		},
		// Model 2 passes 6 of 12 and 4 of 4, which is 75% by benchmark and 63% pooled.
		"two benchmarks that number their tasks alike": {
			files: contest(3, ",benchmark", func(e entry) []string {
				if e.task < 4 {
					return []string{",gsm", ",arc"}
				}
				return []string{",gsm"}
			}),
			stats: "75%; 67%; 33%; 48; 16",
			phrases: []string{
				"macro: benchmark", "across: benchmark", "breakdown: [benchmark]",
				"task: benchmark_task", "!mixed-pool", "!caveats:",
			},
		},
	})
}

func TestAnIndexUnderSamplesIsTheRepeatThoughOneIsLost(t *testing.T) {
	var runs []string
	for model := range 3 {
		for task := range 12 {
			var samples []string
			for index := range 4 {
				if model == 0 && task == 11 && index == 1 {
					continue
				}
				passed := entry{model, task}.passed()
				samples = append(samples, fmt.Sprintf(`{"index": %d, "success": %t}`, index, passed))
			}
			const run = `{"modelId": "m%d", "testName": "t%d", "samples": [%s]}`
			runs = append(runs, fmt.Sprintf(run, model, task, strings.Join(samples, ",")))
		}
	}
	got := mustDraft(t, request(t, testenv.Files(t, files{"r.json": "[" + strings.Join(runs, ",") + "]"})))
	got.want("50% (24/48); 33% (16/48); 17% (8/47); 143; 12", "repeat: index", "!unconfirmed:")
}

func TestAnEmptyEndingIsNamed(t *testing.T) {
	const rows = `{"task": "a", "result": "pass"}
{"task": "b", "result": "fail"}
{"task": "c", "result": "pass"}
{"task": "d", "result": ""}
`
	mustDraft(t, request(t, testenv.Files(t, files{"r.jsonl": rows}))).want("50% (2/4); 4; 4", "(result: (empty))")
}

func TestLongTimesAreInSeconds(t *testing.T) {
	for millis, want := range map[string]string{"401600": "401.6 s", "950": "950 ms"} {
		rows := contest(3, ",duration_ms", func(e entry) []string {
			if e.task == 0 {
				return cells(",")
			}
			return cells(",%s", millis)
		})
		got := mustDraft(t, request(t, testenv.Files(t, rows)))
		got.want(topOfThree + "36; 12")
		isTime := func(f evidence.Figure) bool { return f.Place == evidence.CellPlace("board", 1, "time") }
		times := lists.Where(got.report.Evidence.Figures, isTime)
		if len(times) != 1 || times[0].Display != want {
			t.Errorf("%s ms are shown as %+v, want %q", millis, times, want)
		}
	}
}

func TestAnErrorRateRanksLowestFirst(t *testing.T) {
	for field, stats := range map[string]string{
		"word_error_rate": "0.150; 0.350; 0.550; 6; 2",
		"error_free":      "0.550; 0.350; 0.150; 6; 2",
	} {
		rows := "model,task," + field + "\na,x,0.5\na,y,0.6\nb,x,0.1\nb,y,0.2\nc,x,0.3\nc,y,0.4\n"
		req := request(t, testenv.Files(t, oneCSV(rows)))
		req.Said = Said{Score: {field}}
		mustDraft(t, req).want(stats, "leaderboards:")
	}
}

func TestAFilterMustHoldPastTheSample(t *testing.T) {
	const models = 4
	var rows strings.Builder
	rows.WriteString("model,task,passed,provider\n")
	for row := range survey.MostRows {
		fmt.Fprintf(&rows, "m%d,t%d,%t,p%d\n", row%models, row/models, row/models%2 == 0, row%models/2)
	}
	rows.WriteString("m0,last,false,p1\n")
	got := mustDraft(t, request(t, testenv.Files(t, oneCSV(rows.String()))))
	const half = "50.0% (25,000/50,000); "
	got.want(half+half+half+"200,001; 50,001", fellBack, "leaderboards:", "!filters:")
}
