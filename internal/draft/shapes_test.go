package draft

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// All rows in this file are made up.

// filePerAttempt writes the grid as one file for each attempt. The name takes the setup, the task and the repeat.
func filePerAttempt(name string) map[string]string {
	files := map[string]string{}
	grid(func(setup, task, repeat int, passed bool) string {
		files[fmt.Sprintf(name, []string{"act", "plan"}[setup], []string{"parse", "sort", "merge", "lint"}[task], repeat)] = fmt.Sprintf(`{"success": %t}`, passed)
		return ""
	})
	return files
}

func TestShapesThatPeopleHave(t *testing.T) {
	type files = map[string]string
	csv := func(header string, row func(setup, task, repeat int, passed bool) string) files {
		return files{"r.csv": header + "\n" + grid(row)}
	}
	oneRun := func(setup, wanted int) string {
		return side(setup, "", func(task, repeat int, passed bool) string {
			return map[bool]string{true: fmt.Sprintf(`{"task": %d, "ok": %t}`+"\n", task, passed)}[repeat == wanted]
		})
	}
	leaderboard := "model,task,passed\n"
	for i := range 150 {
		leaderboard += fmt.Sprintf("m%d,t%d,%t\n", i/3, i%3, i < 3 || (i%3 == 0 && i < 147))
	}
	for name, c := range map[string]struct {
		files   files
		stats   string
		phrases []string
	}{
		"folders with named repeats":   {filePerAttempt("%s/%s/run_%d.json"), gridStats, []string{"{task}/{repeat}.json", "cluster: task"}},
		"folders with counted repeats": {filePerAttempt("%s/%s/%d/result.json"), gridStats, []string{"{task}/{repeat}/result.json"}},
		"all in the file's name":       {filePerAttempt("%s__%s__%d.json"), gridStats, []string{"__{task}__{repeat}.json"}},
		"a file for each run": {files{"gpt_a_run1.jsonl": oneRun(0, 0), "gpt_a_run2.jsonl": oneRun(0, 1), "gpt_b_run1.jsonl": oneRun(1, 0), "gpt_b_run2.jsonl": oneRun(1, 1)},
			gridStats, []string{"{model}_run{repeat}.jsonl"}},
		"fifty models":         {files{"r.csv": leaderboard}, "100% (3/3); 0% (0/3); 150; 3", []string{"model (50 values)"}},
		"a copy of the file":   {files{"r.csv": gridCSV, "r (1).csv": gridCSV}, gridStats, []string{"A copy of another file"}},
		"two runs that agree":  {files{"a.jsonl": side(0, "\n", attempt), "b.jsonl": side(0, "\n", attempt)}, "25% (2/8); 25% (2/8); 16; 4", nil},
		"every row twice":      {files{"r.csv": gridCSV + strings.SplitN(gridCSV, "\n", 2)[1]}, gridStats, []string{"dedupe:", "16 rows have the same"}},
		"a total below":        {files{"r.csv": gridCSV + "Total,,,8,\n"}, gridStats, []string{"exclude:"}},
		"a task called sum":    {files{"r.csv": "task,ok\nadd,1\nsum,0\n"}, "50% (1/2); 2; 2", nil},
		"settings beside them": {files{"r.csv": gridCSV, "config.json": "{ // a comment\n}"}, gridStats, []string{"config.json"}},
		"a prompt for each task": {csv("task,prompt,model,rep,ok", func(setup, task, repeat int, passed bool) string {
			return fmt.Sprintf("t%d,Add %[1]d,m%d,%d,%t\n", task, setup, repeat, passed)
		}), gridStats, []string{"Compared by: model (2 values)\n"}},
		"a run for each prompt": {files{"r.csv": "run,prompt,task,ok\n1,a,x,1\n1,a,y,1\n2,b,x,0\n2,b,y,1\n"}, "100% (2/2); 50% (1/2); 4; 2", nil},
		"several outcomes": {csv("model,task,first_pass,is_correct", func(setup, task, _ int, passed bool) string {
			return fmt.Sprintf("m%d,t%d,false,%t\n", setup, task, passed)
		}), gridStats, []string{"could also be first_pass"}},
		"failures, not passes": {csv("model,task,failed", func(setup, task, _ int, passed bool) string {
			return fmt.Sprintf("m%d,t%d,%t\n", setup, task, !passed)
		}), gridStats, []string{"not failed"}},
		"ticks and dollars":           {files{"r.csv": "task,result,Cost ($)\na,✅,$0.50\nb,❌,$1\nc,TIMEOUT,\n"}, "33% (1/3); 3; 3", []string{"result: TIMEOUT", "mean: cost_usd"}},
		"a status with no failure":    {files{"r.csv": "task,status\na,success\nb,error\n"}, "2; 2", []string{`passed: status == "success"`, "id: endings"}},
		"a score that is missing":     {files{"r.csv": "task,score\na,8\nb,\nc,5\n"}, "6.500; 3; 3", []string{"no value in 1 of 3 rows"}},
		"totals, not attempts":        {files{"r.csv": "model,accuracy\na,0.8\nb,0.6\n"}, "0.800; 0.600; 2", []string{"look like totals", "label: Rows"}},
		"nothing but setups":          {files{"r.csv": "prompt\np\nq\n"}, "2", nil},
		"columns with a gap":          {files{"r.csv": "task,a,b\nx,1,1\ny,,1\nz,0,0\n"}, "33% (1/3); 67% (2/3); 3; 3", []string{"a has no value in 1 of 3"}},
		"columns of words":            {files{"r.csv": "task,a,b\nx,PASS,PASS\ny,FAIL,PASS\n"}, "50% (1/2); 100% (2/2); 2; 2", nil},
		"columns of shares":           {files{"r.csv": "task,a,b\nx,0.5,0.1\ny,0.7,0.2\n"}, "0.600; 0.150; 2; 2", nil},
		"columns named as outcomes":   {files{"r.csv": "task,new_passed,old_passed\nx,1,0\ny,1,1\n"}, "100% (2/2); 50% (1/2); 2; 2", nil},
		"columns named as scores":     {files{"r.csv": "task,new_score,old_score\nx,9,4\ny,7,5\n"}, "8.000; 4.500; 2; 2", nil},
		"a column for each task":      {files{"r.csv": "model,x,y,z\na,1,1,0\nb,0,,1\n"}, "67% (2/3); 50% (1/2); 2", []string{"for a task"}},
		"truths under setup and task": {files{"r.json": `{"new": {"x": true, "y": true, "z": false}, "old": {"x": false, "y": true, "z": false}}`}, "67% (2/3); 33% (1/3); 2", nil},
	} {
		t.Run(name, func(t *testing.T) {
			mustDraft(t, request(t, testenv.Files(t, c.files))).want(c.stats, c.phrases...)
		})
	}
}

func TestFilesBeyondTheSurveyAreStillCompared(t *testing.T) {
	var reports int
	req := request(t, testenv.Files(t, map[string]string{"a.csv": "ok\n" + strings.Repeat("true\n", mostRows), "b.csv": "ok\n" + strings.Repeat("false\n", 1000)}))
	req.Progress = func(float64) { reports++ }
	mustDraft(t, req).want("100% (200,000/200,000); 0% (0/1,000); 201,000", "not all were looked at")
	if reports < 2 {
		t.Errorf("progress was reported %d times", reports)
	}
}
