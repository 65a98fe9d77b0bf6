package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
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

	cells := comparableRows(data)
	if cells.rows == nil {
		describeLackOfCells(a, data)
		return
	}
	var far []farValue
	var seen valuesSeen
	for _, m := range amounts {
		candidates := findFarValues(m, cells.rows, &seen)
		candidates = dropExplained(a, data, m, candidates)
		far = append(far, beyondSpread(data, cells, candidates, len(amounts))...)
	}

	if len(far) > 0 {
		reportFarValues(a, data, far, cells.shared)
	}
	if seen.compared > 0 {
		const statement = "None of %s of %s is implausibly far from the median for the same %s."
		a.examined(statement, units.Plural(seen.compared, "value"), quotedList(seen.fields), cells.shared)
	}
	if seen.skipped > 0 {
		reason := "%s had fewer than %d of the same %s to compare with, or no positive median."
		a.notChecked(fmt.Sprintf(reason, units.Plural(seen.skipped, "value"), leastCell, cells.shared), "")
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

// comparedCells is the rows in groups, within which values are compared.
type comparedCells struct {
	rows           [][]int32
	shared         string // by the rows of each: "task and condition"
	spanConditions bool
}

// comparableRows groups the rows by task and condition. Where most rows are then in cells too small to have a
// spread, it groups them by task, or else by condition. It gives no rows where none of these will do.
func comparableRows(data *dataSet) comparedCells {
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
		if areMostInLargeCells(frame, names) {
			spanConditions := !design.Condition.IsZero() && !slices.Contains(names, design.Condition.Text)
			return comparedCells{rows: frame.SplitAll(names...), shared: grouping.name, spanConditions: spanConditions}
		}
	}
	return comparedCells{}
}

// areMostInLargeCells only counts, which costs much less than splitting where most cells have one row.
func areMostInLargeCells(frame *measure.Frame, fields []string) bool {
	cells := frame.CountAll(fields...)
	mostInSmallCells := (leastCell - 1) * cells
	if 2*mostInSmallCells < frame.Len() {
		return true
	}
	if cells == frame.Len() {
		return false
	}

	ids, count := attempts.NumberGroups(frame.All(), lists.Map(fields, frame.Column)...)
	sizes := make([]int32, count)
	for _, id := range ids {
		sizes[id]++
	}
	rows := 0
	for _, size := range sizes {
		if size >= leastCell {
			rows += int(size)
		}
	}
	return 2*rows > frame.Len()
}

// farValue is a value that lies far from the median of its cell.
type farValue struct {
	amount        *amount
	row           int32
	cell          []int32
	value, median float64
}

func findFarValues(m *amount, cells [][]int32, seen *valuesSeen) []farValue {
	var far []farValue
	var sample []float64
	isResource := guess.IsResource(m.Unit)
	comparedBefore := seen.compared
	for _, rows := range cells {
		sample = byrow.AppendKnown(sample[:0], m.Values, rows)
		median, ok := medianOfCell(sample)
		if !ok {
			seen.skipped += len(sample)
			continue
		}
		seen.compared += len(sample)
		if !mayHoldFarValue(sample, median) {
			continue
		}

		spread := medianDeviation(sample, median)
		for _, row := range rows {
			value := m.Values[row]
			if math.Abs(value-median) > farDeviations*spread && isFarMultiple(value, median, isResource) {
				far = append(far, farValue{amount: m, row: row, cell: rows, value: value, median: median})
			}
		}
	}
	if seen.compared > comparedBefore {
		seen.fields = lists.AppendOnce(seen.fields, m.Field)
	}
	return far
}

// medianOfCell reorders the sample. It is not ok for a small one, nor without a positive median, which multiples need.
func medianOfCell(sample []float64) (median float64, ok bool) {
	if len(sample) < leastCell {
		return 0, false
	}
	median = stats.MedianInPlace(sample)
	return median, median > 0
}

// mayHoldFarValue spares most cells their median deviation. For the furthest value to be far, at least half of the
// deviations must be small beside its own.
func mayHoldFarValue(sample []float64, median float64) bool {
	furthest := 0.0
	for _, value := range sample {
		if deviation := math.Abs(value - median); deviation > furthest {
			furthest = deviation
		}
	}
	small := 0
	for _, value := range sample {
		if farDeviations*math.Abs(value-median) < furthest {
			small++
		}
	}
	return 2*small >= len(sample)
}

// medianDeviation is the median absolute deviation. It overwrites the sample.
func medianDeviation(sample []float64, median float64) float64 {
	for i, value := range sample {
		sample[i] = math.Abs(value - median)
	}
	return stats.MedianInPlace(sample)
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
