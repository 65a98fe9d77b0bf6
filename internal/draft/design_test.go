package draft

import (
	"fmt"
	"slices"
	"testing"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/survey"
	"github.com/recount/recount/internal/testenv"
)

func TestExampleInThePackageComment(t *testing.T) {
	rows := ""
	for i, task := range []string{"add", "sort", "merge", "lint", "parse", "fold", "scan", "trim"} {
		for run := 1; run <= 2; run++ {
			rows += fmt.Sprintf("%s,gpt-5,%d,%t\n%[1]s,claude,%[2]d,%[4]t\n", task, run, i%3 == run, i%4 > run)
		}
	}
	for name, want := range map[string][]float64{"run": {24.5, 20.5}, "x": {21.5, 20.5}} {
		dir := testenv.Files(t, oneCSV("task,model,"+name+",passed\n"+rows))
		found := survey.Files(t.Context(), []string{dir}, nil, nil)
		data, _ := found.Open(nil)
		p := &plan{data: data, rows: data.Table.Rows}
		s := &search{rows: p.rows, axes: p.listAxes(), grids: map[string]grid{}}

		got := lists.Map(s.rank()[:2], func(d design) float64 { return d.points })
		if !slices.Equal(got, want) {
			t.Errorf("with %s, the best designs have %v, want %v", name, got, want)
		}
		if makePlan(found, nil).isInDoubt(By) != (name == "x") {
			t.Errorf("with %s, the doubt is wrong", name)
		}
	}
}
