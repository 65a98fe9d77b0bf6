package schema

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

const usualLevel = 0.95

// estimate is what a stat and a point have in common.
type estimate struct {
	at           path
	unit         string
	value        float64
	n, lo, hi    *float64
	loKey, hiKey path
	level        float64
}

func (c *checker) stat(at path, stat *Stat) {
	known := c.oneOf(at+".unit", stat.Unit, units.Numeric)
	if stat.Value == nil {
		if stat.Display != units.NoValue {
			c.fail(at+".display", diag.CodeDisplayMismatch, fmt.Sprintf("is %q, but the value is null", stat.Display), fmt.Sprintf("give the value, or write %q", units.NoValue))
		}
		if stat.CI != nil {
			c.fail(at+".ci", diag.CodeOutsideInterval, "is given, but the value is null", "give the value, or leave the interval out")
		}
		c.size(at, stat.N)
		return
	}
	e := estimate{at: at, unit: stat.Unit, value: *stat.Value, n: stat.N, level: usualLevel}
	if stat.CI != nil {
		e.lo, e.hi, e.loKey, e.hiKey = &stat.CI[0], &stat.CI[1], ".ci[0]", ".ci[1]"
	}
	if c.estimate(e) && known {
		c.display(at+".display", stat)
	}
}

// estimate reports whether the value and n are sound enough to hold a display against.
func (c *checker) estimate(e estimate) bool {
	sound := c.number(e.at, ".value", e.value, e.unit)
	if sound = c.size(e.at, e.n) && sound; sound && c.interval(e) && e.unit == units.Rate && !c.opts.HasEvidence {
		c.countedRate(e)
	}
	return sound
}

func (c *checker) number(at, key path, value float64, unit string) bool {
	switch {
	case !finite(value):
		c.fail(at+key, diag.CodeInvalidValue, fmt.Sprintf("%v is not a finite number", value), "leave out what has no value")
	case unit == units.Rate && (value < 0 || value > 1):
		c.fail(at+key, diag.CodeRateRange, fmt.Sprintf("%v is a rate outside 0 to 1", value), "write a rate as a share: 0.4 for 40%")
	default:
		return true
	}
	return false
}

func (c *checker) size(at path, n *float64) bool {
	ok := n == nil || (finite(*n) && *n >= 0)
	if !ok {
		c.fail(at+".n", diag.CodeInvalidValue, fmt.Sprintf("%v is no number of trials", *n), "n is 0 or more")
	}
	return ok
}

func (c *checker) interval(e estimate) bool {
	switch {
	case e.lo == nil && e.hi == nil:
		return true
	case e.lo == nil || e.hi == nil:
		c.fail(e.at, diag.CodeMissingKey, "has only one of lo and hi", "give both bounds, or neither")
	case !c.number(e.at, e.loKey, *e.lo, e.unit) || !c.number(e.at, e.hiKey, *e.hi, e.unit):
	case *e.lo > *e.hi:
		c.fail(e.at+e.loKey, diag.CodeOutsideInterval, fmt.Sprintf("the lower bound %v is above the upper, %v", *e.lo, *e.hi), "put the lower bound first")
	case e.value < *e.lo || e.value > *e.hi:
		c.fail(e.at+".value", diag.CodeOutsideInterval, fmt.Sprintf("%v is outside its interval, %v to %v", e.value, *e.lo, *e.hi), "compute the value and its bounds again")
	default:
		return true
	}
	return false
}

// countedRate doubts a rate that is not k of n with Wilson's interval, as every rate of the known document is.
func (c *checker) countedRate(e estimate) {
	if e.n == nil {
		return
	}
	n := *e.n
	k := math.Round(e.value * n)
	if n == 0 || !roundsTo(k/n, e.value, decimalsToTell(n)) {
		c.warn(e.at+".value", diag.CodeNotACount, fmt.Sprintf("%v is no whole count of n = %s", e.value, units.Number(n)), "check the value and n; a mean of rates need not be a count")
		return
	}
	if e.lo == nil {
		return
	}
	wilson, decimals := stats.Wilson(k, n, e.level), max(decimalsOf(*e.lo), decimalsOf(*e.hi), 2)
	// Tools that take z to be 1.96 are off by up to this much.
	const roundedZ = 1e-5
	if tolerance := halfDigit(decimals) + roundedZ; math.Abs(wilson[0]-*e.lo) > tolerance || math.Abs(wilson[1]-*e.hi) > tolerance {
		c.warn(e.at+e.loKey, diag.CodeNotWilson, fmt.Sprintf("%v to %v is not Wilson's %s%% interval for %s, which is %.4f to %.4f",
			*e.lo, *e.hi, units.Number(e.level*100), units.Fraction(k, n), wilson[0], wilson[1]), "check the bounds, or name the method in the note")
	}
}

func (c *checker) chart(at path, chart *Chart) {
	c.oneOf(at+".kind", chart.Kind, chartKinds)
	c.oneOf(at+".unit", chart.Unit, units.Numeric)
	if chart.Polarity != "" {
		c.oneOf(at+".polarity", chart.Polarity, polarities)
	}
	level := c.whiskerLevel(at+".whisker", chart.Whisker)
	taken := names{}
	for i := range chart.Series {
		series, at := &chart.Series[i], (at + ".series").at(i)
		if !c.misshapen[at] {
			c.unique(at+".name", series.Name, taken, diag.CodeDuplicateLabel)
		}
		labels := make(names, len(series.Points))
		for j := range series.Points {
			if point, at := &series.Points[j], (at + ".points").at(j); !c.misshapen[at] {
				c.unique(at+".label", point.Label, labels, diag.CodeDuplicateLabel)
				c.estimate(estimate{at: at, unit: chart.Unit, value: point.Value, n: point.N, lo: point.Lo, hi: point.Hi, loKey: ".lo", hiKey: ".hi", level: level})
			}
		}
	}
	if chart.Kind == StackedBar && chart.Unit == units.Count {
		c.stacks(at, chart)
	}
}

func (c *checker) whiskerLevel(at path, whisker string) float64 {
	if whisker == "" {
		return usualLevel
	}
	if !whiskerPattern.MatchString(whisker) {
		c.fail(at, diag.CodeInvalidValue, fmt.Sprintf("%q is not a known whisker", whisker), `write "ci" and the level in percent: ci95`)
		return usualLevel
	}
	percent, _ := strconv.ParseFloat(strings.TrimPrefix(whisker, "ci"), 64) // the pattern leaves no error
	return percent / 100
}

// stacks holds each bar's counts to its n.
func (c *checker) stacks(at path, chart *Chart) {
	totals := map[string]float64{}
	for _, series := range chart.Series {
		for _, point := range series.Points {
			totals[point.Label] += point.Value
		}
	}
	for i, series := range chart.Series {
		for j, point := range series.Points {
			total, unreported := totals[point.Label]
			if !unreported || point.N == nil || !finite(total) || stats.Difference(total, *point.N) <= 0 {
				continue
			}
			if at := ((at + ".series").at(i) + ".points").at(j); !c.misshapen[at] {
				c.fail(at, diag.CodeOverfullStack, fmt.Sprintf("the counts stacked on %q add up to %v, more than n = %v", point.Label, total, *point.N),
					"each row belongs in one part of a bar; use a grouped-bar for counts that overlap")
				delete(totals, point.Label)
			}
		}
	}
}

func (c *checker) table(at path, table *Table) {
	keys, whole := names{}, true
	for i, column := range table.Columns {
		at := (at + ".columns").at(i)
		if c.misshapen[at] {
			whole = false
			continue
		}
		c.unique(at+".key", column.Key, keys, diag.CodeDuplicateID)
		whole = c.oneOf(at+".unit", column.Unit, columnUnits) && whole
	}
	if !whole || len(keys) < len(table.Columns) {
		return
	}
	for i, row := range table.Rows {
		if at := (at + ".rows").at(i); !c.misshapen[at] {
			c.row(at, row, table.Columns)
		}
	}
}

func (c *checker) row(at path, row Row, columns []Column) {
	var absent []string
	for _, column := range columns {
		if cell, ok := row[column.Key]; ok {
			c.cell(at, column, cell)
		} else {
			absent = append(absent, column.Key)
		}
	}
	if len(row)+len(absent) > len(columns) {
		for _, key := range strayKeys(row, columns) {
			hint := "add the column, or remove the cell"
			if nearest := diag.Nearest(key, absent); nearest != "" {
				hint = fmt.Sprintf("did you mean %q?", nearest)
			}
			c.fail(at.key(key), diag.CodeRowMisfit, "the table has no such column", hint)
		}
	} else if len(absent) > 0 {
		const mostNamed = 5
		c.fail(at, diag.CodeRowMisfit, "has no cell for "+diag.Enumerate(absent, mostNamed), "give each column a cell; write null for no value")
	}
}

func (c *checker) cell(row path, column Column, cell any) {
	number, isNumber := cell.(float64)
	_, isText := cell.(string)
	switch {
	case cell == nil, isText && column.Unit == units.Text:
	case column.Unit == units.Text:
		c.fail(row.key(column.Key), diag.CodeRowMisfit, fmt.Sprintf("%v is not text, but its column's unit is text", cell), "put it in quotes, or give the column a unit")
	case !isNumber:
		c.fail(row.key(column.Key), diag.CodeRowMisfit, fmt.Sprintf("%#v is not a number, but its column's unit is %s", cell, column.Unit), "write a number or null, or make the column's unit text")
	default:
		c.number(row.key(column.Key), "", number, column.Unit)
	}
}
