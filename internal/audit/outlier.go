package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

var outlier = check{
	code:        diag.CodeOutlier,
	title:       "No value is implausible",
	examineRows: unconverted(findOutliers, "No figure measures a quantity of which a design groups four or more values."),
}

// Tokens and times are skewed, so a value must be far by two rules: as a multiple, and against the cell's own spread.
const (
	leastCell     = 4
	farMultiple   = 5
	farDeviations = 15 // median absolute deviations, about ten standard ones
)

// findOutliers looks for successes that cost nothing, and for values far from those of comparable attempts.
func findOutliers(a *auditor, data *dataSet) (examined bool) {
	quantities := measuredQuantities(data)
	examined = findFreeSuccesses(a, data, quantities)
	if len(quantities) == 0 {
		return examined
	}
	cells, sharedFields := comparableRows(data)
	if cells == nil {
		return examined
	}

	var far []farValue
	for _, q := range quantities {
		far = append(far, findFarValues(q, data.numbers(q.field), cells)...)
	}
	if len(far) > 0 {
		reportFarValues(a, data, far, sharedFields)
	}
	return true
}

// quantity is a numeric field that a figure measures.
type quantity struct {
	field, unit string
}

// isResource reports whether the quantity is something that an attempt uses up, as against a score.
func (q quantity) isResource() bool {
	return q.unit == units.Tokens || q.unit == units.USD || q.isTime()
}

func (q quantity) isTime() bool { return q.unit == units.Seconds || q.unit == units.Millis }

func (q quantity) show(value float64) string {
	if q.isResource() {
		return units.Format{Unit: q.unit}.Show(value)
	}
	return units.Format{Unit: units.Count}.Show(value)
}

// measuredQuantities lists each field once. Where figures show it in several units, that of a resource wins.
func measuredQuantities(data *dataSet) []quantity {
	var quantities []quantity
	for _, f := range data.figures {
		m := f.Recipe.Measure
		if !measure.TraitsOf(m).Quantity {
			continue
		}
		measured := quantity{field: m.Field.Text, unit: f.Unit}
		at := slices.IndexFunc(quantities, func(q quantity) bool { return q.field == measured.field })
		if at < 0 {
			quantities = append(quantities, measured)
		} else if measured.isResource() {
			quantities[at] = measured
		}
	}
	return quantities
}

// comparableRows groups the rows by task and condition. Where most rows are then in cells too small to have a
// spread, it groups them by task, or else by condition. It gives nil where none of these will do.
func comparableRows(data *dataSet) (cells []measure.Group, sharedFields []string) {
	design := data.def.Design
	frame := data.set.Frame
	groupings := [][]recipe.Word{
		recipe.Given(design.Task, design.Condition),
		recipe.Given(design.Task),
		recipe.Given(design.Condition),
	}
	for _, fields := range groupings {
		if len(fields) == 0 {
			continue
		}
		cells = frame.Split(frame.All(), recipe.Texts(slices.Concat(fields, design.Within))...)
		inLargeCells := 0
		for _, cell := range cells {
			if len(cell.Rows) >= leastCell {
				inLargeCells += len(cell.Rows)
			}
		}
		if 2*inLargeCells > frame.Len() {
			return cells, recipe.Texts(fields)
		}
	}
	return nil, nil
}

// farValue is a value that lies far from the median of its cell.
type farValue struct {
	quantity      *quantity
	row           int32
	value, median float64
}

func findFarValues(q quantity, values []float64, cells []measure.Group) []farValue {
	var far []farValue
	var sample []float64
	isResource := q.isResource()
	for _, cell := range cells {
		sample = sample[:0]
		for _, row := range cell.Rows {
			if !math.IsNaN(values[row]) {
				sample = append(sample, values[row])
			}
		}
		median, spread, ok := medianAndSpread(sample)
		if !ok {
			continue
		}

		for _, row := range cell.Rows {
			value := values[row]
			if isFarMultiple(value, median, isResource) && math.Abs(value-median) > farDeviations*spread {
				far = append(far, farValue{quantity: &q, row: row, value: value, median: median})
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

func reportFarValues(a *auditor, data *dataSet, values []farValue, sharedFields []string) {
	var fields []string
	rows := map[int32]bool{}
	for _, far := range values {
		rows[far.row] = true
		if !slices.Contains(fields, far.quantity.field) {
			fields = append(fields, far.quantity.field)
		}
	}

	shared := strings.Join(sharedFields, " and ")
	message := fmt.Sprintf("In %s of %s, %s lies far from the median of the same %s.",
		units.Plural(len(rows), "row"), data.def.Name, strings.Join(fields, " or "), shared)
	advice := "Look at those attempts. If one is a fault of the harness, `exclude` it with a reason; " +
		"if it is real, prefer medians to means."
	found := a.reportDataSet(data, message, advice)

	for _, far := range values[:min(len(values), mostDetails)] {
		q := far.quantity
		why := fmt.Sprintf("%s is %s, against a median of %s", q.field, q.show(far.value), q.show(far.median))
		if found.withheld {
			why = "far from its cell's median"
		}
		found.addDetail("%s: %s", rowName(data.set.Frame, far.row), why)
		found.addRow(data.set.Frame, far.row, why)
	}
}
