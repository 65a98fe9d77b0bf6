package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
)

// A finding says what the figures would be without its fault. mend replays each recipe in full, with its grouping and
// its test, on other rows. reread is the cheaper way for one plain figure on fewer of the counted rows.

// mending is what the figures would be if a fault in the rows were mended.
type mending struct {
	affected []*figures.Figure // those that would rest on other values
	shifts   []shift           // those that would print otherwise, once for each recipe
}

// shift is one figure, as it is and as it would be.
type shift struct {
	figure *figures.Figure
	mended evidence.Figure
}

// Decimals that were chosen for a figure are too few for one so many times smaller, as 0.48 is than 48.0.
const otherScale = 5

func newShift(f *figures.Figure, estimate evidence.Estimate) shift {
	s := shift{figure: f, mended: f.Figure}
	s.mended.Estimate = estimate
	if f.Value != nil && estimate.Value != nil && otherScale*math.Abs(*estimate.Value) < math.Abs(*f.Value) {
		s.mended.Decimals = nil
		s.mended.Places = nil
	}
	return s
}

// mend replays some figures on other rows, which stand for the data set's before any grouping.
func mend(data *dataSet, rows *attempts.Table, doubted []*figures.Figure) mending {
	var m mending
	frame := data.set.FinishedFrame(&data.def.Data, rows)
	if frame == nil {
		return m
	}

	differs := map[string]bool{} // by recipe, since a stat is often in a chart and a table too
	for _, f := range doubted {
		if f.Supporting {
			continue
		}
		key, _ := json.Marshal(f.Recipe) // plain data, which always encodes
		if _, isKnown := differs[string(key)]; !isKnown {
			differs[string(key)] = m.replay(frame, f)
		}
		if differs[string(key)] {
			m.affected = append(m.affected, f)
		}
	}
	return m
}

// replay reports whether a figure is another on the mended rows.
func (m *mending) replay(frame *measure.Frame, f *figures.Figure) (differs bool) {
	estimate, faults := frame.Evaluate(f.Recipe)
	if faults.HasErrors() {
		return false
	}
	s := newShift(f, estimate)
	printsOtherwise := printWithP(&s.mended) != printWithP(&f.Figure)
	if printsOtherwise {
		m.shifts = append(m.shifts, s)
	}
	return printsOtherwise || s.size() > 0 || estimate.Missing != f.Missing
}

// mendAmounts is mend for other values of some amounts, and for the figures that measure them.
func mendAmounts(data *dataSet, amounts []*amount, values [][]float64) mending {
	rows := data.set.Attempts.Table
	var doubted []*figures.Figure
	for i, m := range amounts {
		rows = rows.With(m.Field, values[i])
		doubted = append(doubted, m.figures...)
	}
	m := mend(data, rows, doubted)
	if len(m.affected) == 0 { // a median may stay as it is
		m.affected = doubted
	}
	return m
}

func printWithP(f *evidence.Figure) string {
	if p, isTested := f.Part(evidence.PartP); isTested {
		return fmt.Sprintf("%s (%s)", f.Printed(), pClause(p))
	}
	return f.Printed()
}

// pClause is "p = 0.016", or "p < 0.001".
func pClause(p string) string {
	if bound, isBound := strings.CutPrefix(p, "<"); isBound {
		return "p < " + bound
	}
	return "p = " + p
}

// size is how far the figure moves. One that is left with no value moves least, as it tells the reader least.
func (s shift) size() float64 {
	if s.figure.Value == nil || s.mended.Value == nil {
		return 0
	}
	return math.Abs(*s.mended.Value - *s.figure.Value)
}

func (s shift) isComparison() bool { return s.figure.Recipe.Test != nil }

// overturns reports whether a difference changes its sign, or its side of the usual line of significance.
func (s shift) overturns() bool {
	was, is := s.figure.Estimate, s.mended.Estimate
	if was.Value == nil || is.Value == nil {
		return true
	}
	crosses := was.P != nil && is.P != nil && (*was.P < evidence.Alpha) != (*is.P < evidence.Alpha)
	return crosses || directionOf(*was.Value) != directionOf(*is.Value)
}

// describe is a clause: “Pass rate” (a) would be 90% (18/20) instead of 45% (18/40).
func (s shift) describe(a *auditor) string {
	name := a.figureName(s.figure)
	if s.isComparison() {
		name = a.titleOf(s.figure)
	}
	if s.mended.Value == nil {
		return fmt.Sprintf("%s would have no value instead of %s", name, printWithP(&s.figure.Figure))
	}
	return fmt.Sprintf("%s would be %s instead of %s", name, printWithP(&s.mended), printWithP(&s.figure.Figure))
}

// headlines picks the figure that moves most among those of the first measure, and the comparison that matters most.
func (m mending) headlines() []shift {
	var plain, comparisons []shift
	for _, s := range m.shifts {
		switch {
		case s.isComparison():
			comparisons = append(comparisons, s)
		case len(plain) == 0 || s.hasUnitAndMeasureOf(plain[0]):
			plain = append(plain, s)
		}
	}

	var picked []shift
	if len(plain) > 0 {
		picked = append(picked, slices.MaxFunc(plain, func(x, y shift) int { return cmp.Compare(x.size(), y.size()) }))
	}
	if len(comparisons) > 0 {
		picked = append(picked, comparisons[max(0, slices.IndexFunc(comparisons, shift.overturns))])
	}
	return picked
}

func (s shift) hasUnitAndMeasureOf(other shift) bool {
	return s.figure.Unit == other.figure.Unit && s.figure.Recipe.Measure.SameQuantity(other.figure.Recipe.Measure)
}

// sentence gives the other reading after an opening such as "Without them".
func (m mending) sentence(a *auditor, opening string) string {
	var clauses []string
	for _, s := range m.headlines() {
		clauses = append(clauses, s.describe(a))
	}
	if len(clauses) == 0 {
		return opening + ", no number shown would change."
	}
	return opening + ", " + strings.Join(clauses, ", and ") + "."
}

// addTo gives a finding the affected figures, and a line for each that its message leaves out.
func (m mending) addTo(a *auditor, found *finding) {
	found.figures = m.affected
	headlines := m.headlines()
	for _, s := range m.shifts {
		isTold := slices.ContainsFunc(headlines, func(told shift) bool { return told.figure == s.figure })
		if !isTold && found.takesDetails() {
			found.addDetail("%s", s.describe(a))
		}
	}
}

// reread is how a figure would read on those of its rows that keep accepts. ok is false where they give no value.
func (d *dataSet) reread(f *figures.Figure, keep func(row int32) bool) (text string, ok bool) {
	estimate, ok := d.set.Frame.ValueOn(f.Recipe.Measure, lists.Where(d.set.Frame.Select(f.Recipe.Where), keep))
	if !ok {
		return "", false
	}
	s := newShift(f, estimate)
	return s.mended.Printed(), true
}

// without accepts every row but some.
func (d *dataSet) without(rows []int32) (keep func(row int32) bool) {
	isDropped := byrow.Mask(d.set.Frame.Len(), rows)
	return func(row int32) bool { return !isDropped[row] }
}

// firstChanged finds the first estimate that reads otherwise on the rows that keep accepts. It gives nil for none.
func (d *dataSet) firstChanged(keep func(row int32) bool) (changed *figures.Figure, text string) {
	for _, f := range d.figures {
		if f.Recipe.As != "" || f.Value == nil || figures.IsTally(f.Recipe) {
			continue
		}
		losesRows := slices.ContainsFunc(d.set.Frame.Select(f.Recipe.Where), func(row int32) bool { return !keep(row) })
		if !losesRows {
			continue
		}
		if text, ok := d.reread(f, keep); ok && text != f.Printed() {
			return f, text
		}
	}
	return nil, ""
}
