package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

var outlier = check{
	code:        diag.CodeOutlier,
	title:       "Extreme values",
	examineRows: findOutliers,
}

// Tokens and times are skewed, so a value must be far by two rules: as a multiple, and against the cell's own spread.
const (
	leastCell     = 4
	farMultiple   = 5
	farDeviations = 15 // median absolute deviations, about ten standard ones
)

// findOutliers looks for successes that cost nothing, and for values far from those of comparable attempts.
func findOutliers(a *auditor, data *dataSet) {
	amounts := amountsAsCounted(data)
	if len(amounts) == 0 {
		a.notChecked("No figure measures a quantity, such as a cost or a score.", "")
		return
	}
	findFreeSuccesses(a, data, amounts)

	cells, shared := comparableRows(data)
	if cells == nil {
		describeLackOfCells(a, data)
		return
	}
	var far []farValue
	var seen valuesSeen
	for _, m := range amounts {
		candidates := findFarValues(m, cells, &seen)
		candidates = dropExplained(a, data, m, candidates)
		far = append(far, beyondSpread(data, cells, candidates, len(amounts))...)
	}

	if len(far) > 0 {
		reportFarValues(a, data, far, shared)
	}
	if seen.compared > 0 {
		const statement = "None of %s of %s is further from the median of the same %s than their spread allows."
		a.examined(statement, units.Plural(seen.compared, "value"), quotedList(seen.fields), shared)
	}
	if seen.skipped > 0 {
		reason := "%s had fewer than %d of the same %s to compare with, or no positive median."
		a.notChecked(fmt.Sprintf(reason, units.Plural(seen.skipped, "value"), leastCell, shared), "")
	}
}

func describeLackOfCells(a *auditor, data *dataSet) {
	design := data.def.Design
	if design.Task.IsZero() && design.Condition.IsZero() {
		a.lacksCondition()
		return
	}
	a.notChecked(fmt.Sprintf("Most tasks and conditions have fewer than %d values to compare.", leastCell), "")
}

// dropExplained leaves out the far values of an amount that an earlier finding accounts for.
func dropExplained(a *auditor, data *dataSet, m *amount, candidates []farValue) []farValue {
	reads := func(leaf recipe.Measure) bool { return leaf.Field.Text == m.Field }
	measures := func(f *figures.Figure) bool { return f.Recipe != nil && hasLeaf(f.Recipe, reads) }
	isAbout := func(f *finding) bool { return slices.ContainsFunc(f.figures, measures) }
	allExplained := slices.ContainsFunc(a.findingsIn(data, diag.CodeMixedScale, diag.CodeRunningTotal), isAbout)
	zerosExplained := m.Unit == units.USD && a.hasFound(data, diag.CodeZeroCost)

	before := len(candidates)
	candidates = slices.DeleteFunc(candidates, func(far farValue) bool {
		return allExplained || (zerosExplained && far.value == 0)
	})
	if len(candidates) < before {
		a.leavesToFinding()
	}
	return candidates
}

// valuesSeen counts the values that had a cell to be compared with, and those that had none.
type valuesSeen struct {
	compared, skipped int
	fields            []string // of those compared
}

// comparableRows groups the rows by task and condition. Where most rows are then in cells too small to have a
// spread, it groups them by task, or else by condition. It gives nil where none of these will do.
func comparableRows(data *dataSet) (cells []measure.Group, shared string) {
	design := data.def.Design
	frame := data.set.Frame
	groupings := []struct {
		name   string
		fields []recipe.Word
	}{
		{"task and condition", []recipe.Word{design.Task, design.Condition}},
		{"task", []recipe.Word{design.Task}},
		{"condition", []recipe.Word{design.Condition}},
	}
	for _, grouping := range groupings {
		fields := grouping.fields
		if slices.ContainsFunc(fields, recipe.Word.IsZero) {
			continue
		}
		names := recipe.Texts(slices.Concat(fields, design.Within))
		if 2*rowsInLargeCells(frame, names) > frame.Len() {
			return frame.Split(frame.All(), names...), grouping.name
		}
	}
	return nil, ""
}

// rowsInLargeCells only counts, which costs much less than splitting where most cells have one row.
func rowsInLargeCells(frame *measure.Frame, fields []string) (rows int) {
	ids, count := measure.NumberGroups(frame.All(), lists.Map(fields, frame.Column)...)
	sizes := make([]int32, count)
	for _, id := range ids {
		sizes[id]++
	}
	for _, size := range sizes {
		if size >= leastCell {
			rows += int(size)
		}
	}
	return rows
}

// farValue is a value that lies far from the median of its cell.
type farValue struct {
	amount        *amount
	row           int32
	value, median float64
}

func findFarValues(m *amount, cells []measure.Group, seen *valuesSeen) []farValue {
	var far []farValue
	var sample []float64
	isResource := guess.IsResource(m.Unit)
	for _, cell := range cells {
		sample = byrow.AppendKnown(sample[:0], m.Values, cell.Rows)
		median, spread, ok := medianAndSpread(sample)
		if !ok {
			seen.skipped += len(sample)
			continue
		}
		seen.compared += len(sample)
		seen.fields = lists.AppendOnce(seen.fields, m.Field)

		for _, row := range cell.Rows {
			value := m.Values[row]
			if isFarMultiple(value, median, isResource) && math.Abs(value-median) > farDeviations*spread {
				far = append(far, farValue{amount: m, row: row, value: value, median: median})
			}
		}
	}
	return far
}

// medianAndSpread gives the median and the median absolute deviation, overwriting sample. It is not ok for a small
// sample, nor without a positive median, which multiples need.
func medianAndSpread(sample []float64) (median, spread float64, ok bool) {
	if len(sample) < leastCell {
		return 0, 0, false
	}
	median, _, _ = stats.Quantile(sample, 0.5, 0)
	for i, value := range sample {
		sample[i] = math.Abs(value - median)
	}
	spread, _, _ = stats.Quantile(sample, 0.5, 0)
	return median, spread, median > 0
}

// isFarMultiple spares scores: a 0 among full marks, or a 1 among near misses, is a result.
// A session a tenth as long as the others is suspect.
func isFarMultiple(value, median float64, isResource bool) bool {
	if isResource {
		return value > farMultiple*median || value < median/farMultiple
	}
	return value > farMultiple*median && value > 1
}

func reportFarValues(a *auditor, data *dataSet, values []farValue, shared string) {
	var fields []string
	rows := map[int32]bool{}
	for _, far := range values {
		rows[far.row] = true
		fields = lists.AppendOnce(fields, quoted(far.amount.Field))
	}

	message := fmt.Sprintf("In %s%s, %s lies far from the median of the same %s.",
		rowCount(len(rows)), data.inSet(), strings.Join(fields, " or "), shared)
	advice := "Look at those attempts. If one is a fault of the harness, `exclude` it with a reason; " +
		"if it is real, prefer medians to means."
	found := a.reportDataSet(data, message, advice)

	for _, far := range lists.First(values, mostDetails) {
		m := far.amount
		why := fmt.Sprintf("%s is %s, against a median of %s", quoted(m.Field), m.Show(far.value), m.Show(far.median))
		if found.withheld {
			why = "far from the median"
		}
		found.addDetail("%s: %s", rowName(data.set.Frame, far.row), why)
		found.addRow(data.set.Frame, far.row, why)
	}
}
