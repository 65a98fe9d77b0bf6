package audit

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// Tokens and times are skewed, so a value must be far by two rules: as a multiple, and against the cell's own spread.
const (
	leastCell     = 4
	farMultiple   = 5
	farDeviations = 15 // median absolute deviations, about ten standard ones
)

var (
	resourceUnits = []string{units.Tokens, units.USD, units.Seconds, units.Millis}
	failureName   = regexp.MustCompile(`(?i)err|fail|time_?d?out|crash|cancel|refus|skip`)
	mayBeZeroName = regexp.MustCompile(`(?i)cache|reason|think`)
)

// quantity is a numeric field that a figure measures.
type quantity struct {
	field, unit string
}

func (a *auditor) outliers() (ran bool) {
	for _, data := range a.real {
		quantities, outcomes := data.measured()
		ran = a.freeSuccesses(data, quantities, outcomes) || ran
		if len(quantities) == 0 {
			continue
		}
		if cells, fellows := data.comparableRows(); cells != nil {
			ran = true
			a.farValues(data, quantities, cells, fellows)
		}
	}
	return ran
}

// comparableRows is the cells, or where most rows are in cells too small to have a spread, the tasks or else the conditions.
func (d dataSet) comparableRows() (groups []measure.Group, fellows string) {
	design := d.Design
	for _, fields := range [][]recipe.Word{recipe.Given(design.Task, design.Condition), recipe.Given(design.Task), recipe.Given(design.Condition)} {
		if len(fields) == 0 {
			continue
		}
		groups = d.Frame.Split(d.Frame.All(), recipe.Texts(slices.Concat(fields, design.Within))...)
		examined := 0
		for _, group := range groups {
			if len(group.Rows) >= leastCell {
				examined += len(group.Rows)
			}
		}
		if 2*examined > d.Frame.Len() {
			return groups, strings.Join(recipe.Texts(fields), " and ")
		}
	}
	return nil, ""
}

// measured lists the quantities that figures measure, and the fields that they count as successes.
func (d dataSet) measured() (quantities []quantity, outcomes []string) {
	for _, f := range d.figures {
		m := f.Recipe.Measure
		field := m.Field.Text
		if m.CountsOutcomes() && m.Of.IsZero() && f.Polarity != "lower" && !failureName.MatchString(field) && !slices.Contains(outcomes, field) {
			outcomes = append(outcomes, field)
		}
		if !slices.Contains([]string{recipe.Mean, recipe.Median, recipe.Quantile, recipe.Sum, recipe.Min, recipe.Max}, m.Kind) {
			continue
		}
		if at := slices.IndexFunc(quantities, func(q quantity) bool { return q.field == field }); at < 0 {
			quantities = append(quantities, quantity{field, f.Unit})
		} else if slices.Contains(resourceUnits, f.Unit) {
			quantities[at].unit = f.Unit
		}
	}
	return quantities, outcomes
}

func (a *auditor) farValues(data dataSet, quantities []quantity, cells []measure.Group, fellows string) {
	type farValue struct {
		row  int32
		text string
	}
	var found []farValue
	var fields []string
	rows := map[int32]bool{}
	var sample []float64
	for _, q := range quantities {
		values, _ := data.Frame.Column(q.field).Numbers()
		format := units.Format{Unit: units.Count}
		isResource := slices.Contains(resourceUnits, q.unit)
		if isResource {
			format.Unit = q.unit
		}
		for _, cell := range cells {
			sample = sample[:0]
			for _, row := range cell.Rows {
				if !math.IsNaN(values[row]) {
					sample = append(sample, values[row])
				}
			}
			median, spread, ok := centre(sample)
			for _, row := range cell.Rows {
				value := values[row]
				if !ok || !isFar(value, median, spread, isResource) {
					continue
				}
				if rows[row] = true; !slices.Contains(fields, q.field) {
					fields = append(fields, q.field)
				}
				if len(found) < mostDetails {
					found = append(found, farValue{row, fmt.Sprintf("%s is %s, against a median of %s", q.field, format.Show(value), format.Show(median))})
				}
			}
		}
	}
	if len(found) == 0 {
		return
	}
	f := a.findIn(data, data.Name, data.Pos, fmt.Sprintf("In %s of %s, %s lies far from the median of the same %s.", units.Plural(len(rows), "row"), data.Name, strings.Join(fields, " or "), fellows),
		"Look at those attempts. If one is a fault of the harness, `exclude` it with a reason; if it is real, prefer medians to means.")
	for _, far := range found {
		origin := data.Frame.Origin(int(far.row))
		f.detail("%s:%d: %s", origin.File, origin.Line, far.text)
		if f.hidden {
			far.text = "far from its cell's median"
		}
		f.row(data.Frame, far.row, far.text)
	}
}

// isFar spares scores: a 0 among full marks, or a 1 among near misses, is a result. A session a tenth as long as its fellows is suspect.
func isFar(value, median, spread float64, isResource bool) bool {
	high, low := value > farMultiple*median && (isResource || value > 1), isResource && value < median/farMultiple
	return (high || low) && math.Abs(value-median) > farDeviations*spread
}

// centre gives the median and the median absolute deviation, overwriting sample. Multiples need a positive median.
func centre(sample []float64) (median, spread float64, ok bool) {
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

// freeSuccesses finds attempts that succeeded with every measured kind of token, or of time, at zero.
func (a *auditor) freeSuccesses(data dataSet, quantities []quantity, outcomes []string) (ran bool) {
	var tokens, times, successes [][]float64
	for _, q := range quantities {
		values, _ := data.Frame.Column(q.field).Numbers()
		switch {
		case mayBeZeroName.MatchString(q.field):
		case q.unit == units.Tokens:
			tokens = append(tokens, values)
		case q.unit == units.Seconds || q.unit == units.Millis:
			times = append(times, values)
		}
	}
	for _, field := range outcomes {
		values, _ := data.Frame.Column(field).Numbers()
		successes = append(successes, values)
	}
	if len(successes) == 0 || len(tokens)+len(times) == 0 {
		return false
	}
	var free []int32
	for row := range data.Frame.Len() {
		allZero := func(columns [][]float64) bool {
			return len(columns) > 0 && !slices.ContainsFunc(columns, func(values []float64) bool { return values[row] != 0 })
		}
		if (allZero(tokens) || allZero(times)) && slices.ContainsFunc(successes, func(values []float64) bool { return values[row] == 1 }) {
			free = append(free, int32(row))
		}
	}
	if len(free) > 0 {
		f := a.findIn(data, data.Name, data.Pos, fmt.Sprintf("In %s, %s succeeded with no tokens or no time.", data.Name, units.Plural(len(free), "attempt")),
			"Check for cached results, a grader that passes an untouched task, or usage that was written as 0 when it was unknown.")
		for _, row := range free[:min(len(free), mostDetails)] {
			f.row(data.Frame, row, "a success that used nothing")
		}
	}
	return true
}
