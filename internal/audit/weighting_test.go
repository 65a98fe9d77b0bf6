package audit_test

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// twoSubjects has 40 tasks in a broad subject and 10 in a narrow one. Each model passes so many of each.
func twoSubjects(passes map[string][2]int) string {
	return runsCSV(runColumns, changed(madeRuns("a b", 50, 1), func(r *madeRun) bool {
		isBroad := r.task < 40
		r.subject = pick(isBroad, "PRIVATE broad", "PRIVATE narrow")
		r.ok = pick(isBroad, r.task < passes[r.model][0], (r.task+int(r.model[0]))%10 < passes[r.model][1])
		return true
	}))
}

func TestWeighting(t *testing.T) {
	flipped := twoSubjects(map[string][2]int{"a": {32, 1}, "b": {20, 9}})
	const readings = "a leads b by 66% to 58%. With each weighing the same, b leads by 70.0% to 45.0%."
	few := changed(madeRuns("a b", 20, 1), func(r *madeRun) bool {
		r.subject = pick(r.task < 14, "broad", pick(r.task < 17, "narrow", "other"))
		passesA := r.task < 11 || r.task == 17
		passesB := r.task < 7 || (r.task >= 14 && r.task != 16 && r.task != 19)
		r.ok = pick(r.model == "a", passesA, passesB)
		return true
	})

	checkRunsCases(t, "weighting", []runsCase{
		{name: "a flip", rows: flipped, status: evidence.Found, says: []string{"“Passes”", "“subject”", readings}},
		{name: "a rout on few tasks", rows: runsCSV(runColumns, few), status: evidence.Found,
			says: []string{"60% to 55%", "61.1% to 37.3%"}},
		{name: "a category of any name", rows: strings.Replace(flipped, "subject", "Fach", 1), status: evidence.Found},
		{name: "with no task", data: "design: {condition: model}", rows: flipped, status: evidence.Found},
		{name: "a comparison alone", rows: flipped, status: evidence.Found, says: []string{"“A or B”", readings},
			figures: "comparisons: [{id: v, title: A or B, measure: {rate: ok}, " +
				"where: {model: a}, versus: {model: b}}]"},

		{name: "the same order", rows: twoSubjects(map[string][2]int{"a": {32, 6}, "b": {20, 7}}),
			status: evidence.Passed},
		{name: "a near tie", rows: twoSubjects(map[string][2]int{"a": {22, 4}, "b": {19, 6}}),
			status: evidence.NotChecked, says: []string{"too few"}},
		{name: "no category", rows: runsCSV(outcomeColumns, madeRuns("a b", 50, 1)), status: evidence.NotChecked},
	})
}
