package endtoend

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// Of 2 models x 2 tasks x 2 repeats, b has no row for its first attempt at t1 or for either at t2.
const gappedRows = `model,maker,task,domain,w,rep,ok,cost
a,Ash,t1,web,1,1,true,1
a,Ash,t1,web,1,2,true,2
a,Ash,t2,math,3,1,true,3
a,Ash,t2,math,3,2,false,4
b,Elm,t1,web,1,2,true,5
`

const fullDesign = "design: {task: task, condition: model, repeat: rep, repeats: 2}"

func filledStudy(keys, measure string) string {
	const study = "data: {runs: {files: rows.csv, fill: true, %s}}\nstats: [{id: s, label: S, %s}]\n"
	return fmt.Sprintf(study, keys, measure)
}

func TestFillCountsAbsentAttempts(t *testing.T) {
	const failing = "measure: {rate: ok, missing: fail}"
	tests := []struct{ name, keys, figure, moreRows, want string }{
		{"as failures", fullDesign, failing, "", "50% (4/8)"},
		{"left out", fullDesign, "measure: {rate: ok, missing: skip}", "", "80% (4/5)"},
		{"with a task's field", fullDesign, failing + ", where: {domain: math}", "", "25% (1/4)"},
		{"with a condition's field", fullDesign, failing + ", where: {maker: Elm}", "", "25% (1/4)"},
		{"with their repeats", fullDesign, failing + ", where: {rep: 1}", "", "50% (2/4)"},
		{"with weights, 6 of 16", fullDesign, "measure: {rate: ok, weight: w, missing: fail}", "", "38%"},
		{"in their domains, 4/8 and 1/4", fullDesign, "measure: {rate: ok, macro: domain, missing: fail}",
			"a,Ash,t3,web,1,1,true,1\na,Ash,t3,web,1,2,false,1\n", "38%"},
		{"up to a cost", fullDesign, "measure: {rate: ok, upTo: {cost: 2}, missing: fail}", "", "25% (2/8)"},
		{"without a cost", fullDesign, "measure: {mean: cost}, unit: usd", "", "$3.00"},
		{"without an outcome that every row shares", fullDesign + ", fields: {ran: cost > 0}",
			"measure: {rate: ran, missing: fail}", "", "63% (5/8)"},
		{"by the fullest cell", "design: {task: task, condition: model}", failing, "", "50% (4/8)"},
		{"but not the excluded", fullDesign + ", exclude: [{when: cost > 8, reason: Outage}]", failing,
			"b,Elm,t2,math,3,1,false,9\n", "57% (4/7)"},
		{"but no task that is excluded whole", fullDesign + ", exclude: [{when: cost > 8, reason: Broken}]", failing,
			"b,Elm,t3,math,3,1,false,9\n", "50% (4/8)"},
		{"within each experiment",
			"design: {task: task, condition: model, within: [domain], repeats: {web: 2, math: 3}}",
			failing, "", "57% (4/7)"},
		{"before grouping", fullDesign + ", group: {by: [model, task], fields: {p: {rate: ok, missing: fail}}}",
			"measure: {mean: p}, where: {model: b}", "", "0.250"},
		{"past require", fullDesign + ", require: [cost > 0]", failing, "", "50% (4/8)"},
	}
	for _, test := range tests {
		rep := studytest.Must(t, filledStudy(test.keys, test.figure), gappedRows+test.moreRows)
		if got := rep.Document.Study.Stats[0].Display; got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
		studytest.WantReadersWords(t, rep.Evidence)
	}
}

func TestFilledRowsArePublishedAndTold(t *testing.T) {
	rep := studytest.Must(t, filledStudy(fullDesign, "measure: {rate: ok, missing: fail}"), gappedRows)

	rows, _ := studytest.File(t, rep, "rows/runs.csv")
	if want := ",,t1,b,1,\n,,t2,b,1,\n,,t2,b,2,\n"; !strings.HasSuffix(rows, want) {
		t.Errorf("the rows are\n%s", rows)
	}
	want := evidence.Step{Kind: "fill", Reason: "3 absent attempts added with no outcome", Rows: 8}
	if got := rep.Evidence.Data[0].Steps[1]; got != want {
		t.Errorf("the step is %+v", got)
	}
	for _, check := range rep.Evidence.Checks {
		if check.Code == "short-cell" && check.Status != evidence.NotChecked {
			t.Errorf("short-cell is %s: %s", check.Status, check.Detail)
		}
	}
}

func TestFillRefusesWhatItCannotTell(t *testing.T) {
	const counted = "measure: {count: rows}"
	tests := []struct{ keys, figure, moreRows, want string }{
		{fullDesign, "measure: {rate: ok}", "", "`missing: fail`"},
		{"key: [cost]", counted, "", "`fill` needs a `design`"},
		{"design: {task: task}", counted, "", "`fill` needs a `design`"},
		{"design: {task: task, condition: model}", counted, "a,Ash,t1,web,1,3,true,6\n", "add `repeats`"},
		{"design: {task: task, repeat: rep, repeats: 2000000000}", counted, "", "over 1,000,000 rows"},
	}
	for _, test := range tests {
		_, diags := studytest.Run(t, filledStudy(test.keys, test.figure), gappedRows+test.moreRows)
		studytest.Fails(t, diags, "study.yaml:3", test.want)
	}
}

func TestADesignWithARepeatImpliesAKey(t *testing.T) {
	const twice = gappedRows + "b,Elm,t1,web,1,2,false,6\n"
	study := func(edition, keys string) string {
		return "edition: " + edition + "\ndata: {runs: {files: rows.csv, " + fullDesign + keys + "}}\n" +
			"stats: [{id: s, label: S, measure: {rate: ok}}]"
	}

	_, diags := studytest.Run(t, study("2", ""), twice)
	studytest.Fails(t, diags, "lines 6 and 7 have the same key (task t1, model b, rep 2)",
		"`repeat` implies", "`key: []`")

	studytest.Must(t, study("1", ""), twice)
	studytest.Must(t, study("2", ", key: []"), twice)
	studytest.Must(t, study("2", ", key: [cost]"), twice)
	studytest.Must(t, study("2", ", dedupe: {by: [task, model, rep]}"), twice)

	_, diags = studytest.Run(t, study("2", ""), gappedRows+",Elm,t1,web,1,2,false,6\n,Oak,t1,web,1,2,true,3\n")
	studytest.Fails(t, diags, `neither has a value of "model"`, "`model: model ?? other_name`")
}
