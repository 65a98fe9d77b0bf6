package draft

import (
	"fmt"
	"strings"
	"testing"
)

func oneCSV(text string) files { return files{"r.csv": text} }

func TestDesign(t *testing.T) {
	leaderboard := "model,task,passed\n"
	for model := range 50 {
		for task := range 3 {
			// The first model passes every task, the last none, and the others one.
			passed := model == 0 || (task == 0 && model < 49)
			leaderboard += fmt.Sprintf("m%d,t%d,%t\n", model, task, passed)
		}
	}
	runCases(t, map[string]draftCase{
		"csv": {
			files: files{"runs.csv": gridCSV, "README.md": "# Runs", ".hidden/x.csv": "a,b\n1,2\n"},
			stats: gridStats,
			phrases: []string{
				"key: [model, task, rep]", "!cluster:", "repeats: 2", "publish: fields", "time: ts",
				"\ncomparisons:", "passAll", "!leaderboards:", "grows: [model]",
			},
		},
		"a factor of unknown name": {
			files: oneCSV("task;repo;flavour;success\n" + gridLines(func(a attempt) string {
				return fmt.Sprintf("t%d;r%d;f%d;%s", a.task, a.task/2, a.setup, a.outcome("yes", "no"))
			})),
			stats:   gridStats,
			phrases: []string{"Compared by: flavour (2 values)\n"},
		},
		"fifty models": {
			files:   oneCSV(leaderboard),
			stats:   "100% (3/3); 33% (1/3); 33% (1/3); 150; 3",
			phrases: []string{"model (50 values)"},
		},
		"a prompt for each task": {
			files: oneCSV("task,prompt,model,rep,ok\n" + gridLines(func(a attempt) string {
				return fmt.Sprintf("t%d,Add %[1]d,m%d,%d,%t", a.task, a.setup, a.repeat, a.passed)
			})),
			stats:   gridStats,
			phrases: []string{"Compared by: model (2 values)\n"},
		},
		"a run for each prompt": {
			files: oneCSV("run,prompt,task,ok\n1,a,x,1\n1,a,y,1\n2,b,x,0\n2,b,y,1\n"),
			stats: "100% (2/2); 50% (1/2); 4; 2",
		},
		"totals, not attempts": {
			files:   oneCSV("model,accuracy\na,0.8\nb,0.6\n"),
			stats:   "0.800; 0.600; 2",
			phrases: []string{"look like totals", "label: Rows"},
		},
		"nothing but setups": {files: oneCSV("model\np\nq\n"), stats: "2"},
	})
}

func TestRepeatedKeys(t *testing.T) {
	header, rows, _ := strings.Cut(gridCSV, "\n")
	runCases(t, map[string]draftCase{
		"a rerun": {
			files:   files{"runs.csv": gridCSV + "m0,t0,0,false,2026-01-01 09:00:00\n"},
			stats:   gridStats,
			phrases: []string{"keep: last", "1 row has the same", "the latest by ts"},
		},
		"a row with no repeat number": {
			files:   oneCSV(strings.Replace(gridCSV, "m0,t0,1,", "m0,t0,,", 1)),
			stats:   gridStats,
			phrases: []string{"key: [] #", "repeat: rep"},
		},
		"every row twice": {
			files:   oneCSV(gridCSV + rows),
			stats:   gridStats,
			phrases: []string{"dedupe:", "16 rows have the same"},
		},
		"a rerun in another folder": {
			files:   files{"a/r.csv": gridCSV, "b/r.csv": header + "\nm0,t0,0,false,2026-02-02 10:00:00\n"},
			stats:   "13% (1/8); 75% (6/8); 16; 4",
			phrases: []string{"gives m0 1/8; all rows would give m0 2/9", "guessed: true"},
		},
	})
}

// filePerAttempt writes the grid as one file for each attempt. The name takes the setup, the task and the repeat.
func filePerAttempt(name string) files {
	setups := []string{"act", "plan"}
	tasks := []string{"parse", "sort", "merge", "lint"}
	written := files{}
	for _, a := range gridAttempts() {
		written[fmt.Sprintf(name, setups[a.setup], tasks[a.task], a.repeat)] = fmt.Sprintf(`{"success": %t}`, a.passed)
	}
	return written
}

func TestFieldsInPaths(t *testing.T) {
	filePerRun := files{}
	for _, a := range gridAttempts() {
		name := fmt.Sprintf("gpt_%c_run%d.jsonl", 'a'+a.setup, a.repeat+1)
		filePerRun[name] += fmt.Sprintf(`{"task": %d, "ok": %t}`+"\n", a.task, a.passed)
	}
	runCases(t, map[string]draftCase{
		"a file for each model": {
			files:   files{"a.jsonl": setupJSON(0, "\n"), "b.jsonl": setupJSON(1, "\n")},
			stats:   gridStats,
			phrases: []string{"raw/{condition}.jsonl"},
		},
		"a folder for each": {
			files:   files{"a/r.jsonl": setupJSON(0, "\n"), "b/r.jsonl": setupJSON(1, "\n")},
			stats:   gridStats,
			phrases: []string{"raw/{condition}/r.jsonl"},
		},
		"folders with named repeats": {
			files:   filePerAttempt("%s/%s/run_%d.json"),
			stats:   gridStats,
			phrases: []string{"{task}/{repeat}.json", "clustered by task"},
		},
		"folders with counted repeats": {
			files:   filePerAttempt("%s/%s/%d/result.json"),
			stats:   gridStats,
			phrases: []string{"{task}/{repeat}/result.json"},
		},
		"all in the file's name": {
			files:   filePerAttempt("%s__%s__%d.json"),
			stats:   gridStats,
			phrases: []string{"__{task}__{repeat}.json"},
		},
		"a file for each run": {files: filePerRun, stats: gridStats, phrases: []string{"{model}_run{repeat}.jsonl"}},
	})
}

func TestOutcomes(t *testing.T) {
	inWords := gridLines(func(a attempt) string {
		result := a.outcome("PASS", "fail")
		if a.task == 3 && a.repeat == 1 {
			result = "timeout"
		}
		const row = `{"llm": {"model": "m%d"}, "problem": %d, "result": %q, "latencyMs": %d}`
		return fmt.Sprintf(row, a.setup, a.task, result, 900+a.repeat)
	})
	runCases(t, map[string]draftCase{
		"words for outcomes": {
			files:   files{"r.jsonl": inWords},
			stats:   gridStats,
			phrases: []string{"missing: fail", "unit: ms", "no repeat number"},
		},
		"several outcomes": {
			files: oneCSV("model,task,first_pass,is_correct\n" + gridLines(func(a attempt) string {
				return fmt.Sprintf("m%d,t%d,false,%t", a.setup, a.task, a.passed)
			})),
			stats:   gridStats,
			phrases: []string{"Outcome: is_correct", "Fields: first_pass"},
		},
		"failures, not passes": {
			files: oneCSV("model,task,failed\n" + gridLines(func(a attempt) string {
				return fmt.Sprintf("m%d,t%d,%t", a.setup, a.task, !a.passed)
			})),
			stats:   gridStats,
			phrases: []string{"not failed"},
		},
		"ticks and dollars": {
			files:   oneCSV("task,result,Cost ($)\na,✅,$0.50\nb,❌,$1\nc,TIMEOUT,\n"),
			stats:   "33% (1/3); 3; 3",
			phrases: []string{"result: TIMEOUT", "mean: cost_value"},
		},
		"passes out of a total": {
			files:   oneCSV("model,passed,total\na,12,20\nb,3,10\n"),
			stats:   "60% (12/20); 30% (3/10); 2",
			phrases: []string{"of: total"},
		},
		"scores": {
			files:   oneCSV("item,prompt,rating\n1,a,2\n2,a,4\n3,a,3\n1,b,5\n2,b,3\n3,b,4\n"),
			stats:   "3.000; 4.000; 6; 3",
			phrases: []string{"mean: rating"},
		},
	})
}

func TestWhatIsMissing(t *testing.T) {
	runCases(t, map[string]draftCase{
		"no outcome": {files: oneCSV("colour,size\nred,1\nblue,2\n"), stats: "2", phrases: []string{"no pass rate"}},
		"no outcome in some": {
			files:   files{"runs.csv": strings.Replace(gridCSV, "m1,t0,0,true", "m1,t0,0,", 1)},
			stats:   "25% (2/8); 63% (5/8); 16; 4",
			phrases: []string{"missing: fail", "1 of 16 attempts have no outcome"},
		},
		"a status with no failure": {
			files:   oneCSV("task,status\na,success\nb,error\n"),
			stats:   "50% (1/2); 2; 2",
			phrases: []string{"outcome: {choice: status, rivals: [none]", "id: endings"},
		},
		"a score that is missing": {
			files:   oneCSV("task,score\na,8\nb,\nc,5\n"),
			stats:   "6.500; 3; 3",
			phrases: []string{"1 of 3 attempts have no outcome, and the mean leaves them out"},
		},
		"a stray word": {
			files:   oneCSV("task,ok,cost\na,1,0.5\nb,0,free\nc,1,0.2\n"),
			stats:   "67% (2/3); 3; 3",
			phrases: []string{`cost holds 1 word such as "free", which the draft reads as no value`},
		},
	})
}

func TestWideTables(t *testing.T) {
	const keyed = `{"new": {"x": true, "y": true, "z": false}, "old": {"x": false, "y": true, "z": false}}`
	runCases(t, map[string]draftCase{
		"a column for each model": {
			files:   oneCSV("question,gpt-5,claude\nq1,1,1\nq2,0,1\nq3,0,0\n"),
			stats:   "67% (2/3); 33% (1/3); 6; 3",
			phrases: []string{"gpt-5"},
		},
		"columns with a gap": {
			files:   oneCSV("task,a,b\nx,1,1\ny,,1\nz,0,0\n"),
			stats:   "50% (1/2); 67% (2/3); 5; 3",
			phrases: []string{"reason: The cell is empty"},
		},
		"columns of words": {
			files: oneCSV("task,a,b\nx,PASS,PASS\ny,FAIL,PASS\n"),
			stats: "50% (1/2); 100% (2/2); 4; 2",
		},
		"columns of shares": {
			files: oneCSV("task,a,b\nx,0.5,0.1\ny,0.7,0.2\n"),
			stats: "0.600; 0.150; 4; 2",
		},
		"columns named as outcomes": {
			files: oneCSV("task,new_passed,old_passed\nx,1,0\ny,1,1\n"),
			stats: "100% (2/2); 50% (1/2); 4; 2",
		},
		"columns named as scores": {
			files: oneCSV("task,new_score,old_score\nx,9,4\ny,7,5\n"),
			stats: "8.000; 4.500; 4; 2",
		},
		"a column for each task": {
			files:   oneCSV("model,x,y,z\na,1,1,0\nb,0,,1\n"),
			stats:   "67% (2/3); 50% (1/2); 5; 3",
			phrases: []string{"name: task"},
		},
		"truths under setup and task": {files: files{"r.json": keyed}, stats: "67% (2/3); 33% (1/3); 6; 3"},
	})
}
