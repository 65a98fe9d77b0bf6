package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

var statKeys = slices.Concat([]string{"id", "label", "note", "quoted", "expect"}, inheritedKeys)

func (p *parser) stat(n *yamldoc.Node) (Stat, bool) {
	const what = "a stat"
	if !p.read.Object(n, what, statKeys...) {
		return Stat{}, false
	}

	stat := Stat{
		ID:    p.figureID(n, what, statIDs),
		Label: p.read.Text(p.read.Required(n, "label", what)),
		Note:  p.word(n.Get("note")),
	}
	var ok bool
	stat.Figure, ok = p.figure(p.enterSingle(scope{}, n), n.Get("expect"), what)
	return stat, ok
}

// figure settles a scope that must give a number. what names it in messages, and groups are the fields that split
// it into several numbers.
func (p *parser) figure(s scope, expect *yamldoc.Node, what string, groups ...recipe.Word) (Figure, bool) {
	if s.figure.Quoted != nil {
		return p.quotedFigure(s), true
	}
	if s.measure == nil && !s.faulty {
		hint := "for example `measure: {rate: passed}`"
		p.diags.Error(s.figure.Pos, diag.CodeMissingKey, what+" needs a `measure`", hint)
		return s.figure, false
	}

	groups = recipe.Given(groups...)
	s.figure.Expect = p.expect(expect, len(groups))
	f, ok := p.onData(s, groups...)
	if !ok {
		return f, false
	}
	if (f.As == "") != (len(f.Versus) == 0) {
		hint := "`versus` names the baseline, and `as` is ratio, change or difference"
		p.diags.Error(f.Pos, diag.CodeMissingKey, "`versus` and `as` go together", hint)
	}

	p.applyMeasure(&f, s.measure)
	p.checkDecimals(f)

	f.Data.useMeasure(f.Measure)
	f.Data.useConditions(f.Versus)
	f.Data.useVerbatim(f.Expect.fields())
	return f, true
}

// onData settles which rows a scope is about. groups are the fields that split it into several numbers.
func (p *parser) onData(s scope, groups ...recipe.Word) (Figure, bool) {
	f := s.figure
	if s.faulty {
		return f, false
	}
	if len(p.study.Data) == 0 {
		message := "this figure is computed from rows, and the study has no `data`"
		hint := "add `data: {runs: {files: raw/runs.jsonl}}`, or give the figure as `quoted`"
		p.diags.Error(f.Pos, diag.CodeMissingKey, message, hint)
		return f, false
	}

	f.Data = cmp.Or(f.Data, p.study.Data[0])
	f.Source = cmp.Or(f.Source, f.Data.Source)
	f.Data.useAsIDs(groups...)
	f.Data.useConditions(f.Where)
	return f, true
}

// applyMeasure gives a figure its measure, and takes from the measure whatever the figure does not say itself.
func (p *parser) applyMeasure(f *Figure, def *measureDef) {
	f.Measure = p.bind(def, f.Data)
	p.settleInterval(&f.Measure, def, f.Data.Design)
	f.Measure.Bounded = measure.TraitsOf(f.Measure).ShareOfShares && measuredUnit(*f, def) == units.Rate

	f.Unit = shownUnit(*f, def)
	f.Polarity = cmp.Or(f.Polarity, def.polarity)
	if f.isOnMeasuresScale() {
		f.Decimals = cmp.Or(f.Decimals, def.decimals)
	}
}

// measuredUnit is the unit of what a figure measures, before that is set against any baseline.
func measuredUnit(f Figure, def *measureDef) string { return cmp.Or(f.Unit, def.defaultUnit()) }

// shownUnit never leaves a ratio or a change in the unit of its sides: 1.6 times the tokens is not 1.6 tokens.
func shownUnit(f Figure, def *measureDef) string {
	switch f.As {
	case recipe.AsRatio:
		return units.Ratio
	case recipe.AsChange:
		return units.Change
	case recipe.AsDifference:
		return DifferenceUnit(measuredUnit(f, def))
	}
	return measuredUnit(f, def)
}

// DifferenceUnit is the unit of the difference of two figures in unit.
func DifferenceUnit(unit string) string {
	if unit == units.Rate || unit == units.Change {
		return units.Points
	}
	return unit
}

// checkDecimals catches an author who means decimals of the percentage: with none, 64% would be stored as 1.
func (p *parser) checkDecimals(f Figure) {
	const wholePercent = 2
	isPercentage := f.Unit == units.Rate || f.Unit == units.Change || f.Unit == units.Points
	if !isPercentage || f.Decimals == nil || *f.Decimals >= wholePercent {
		return
	}

	decimals := *f.Decimals
	message := fmt.Sprintf("with `decimals: %d`, 64%% would be stored as %s", decimals, units.Fixed(0.64, decimals))
	hint := "`decimals` applies to the stored value, such as 0.64: write 2 for whole percentages, or 3 for tenths"
	if decimals == 0 {
		p.diags.Error(f.Pos, diag.CodeBadDecimals, message, hint)
	} else {
		p.diags.Warn(f.Pos, diag.CodeBadDecimals, message, hint)
	}
}

// quotedFigure settles a scope whose number is taken from a source, and so has no rows.
func (p *parser) quotedFigure(s scope) Figure {
	told := s.figure
	unit := told.Unit
	if s.measure != nil {
		unit = shownUnit(told, s.measure)
	}

	f := Figure{
		Pos:      told.Pos,
		Quoted:   told.Quoted,
		Unit:     cmp.Or(unit, impliedUnit(told.Quoted), units.Score),
		Decimals: told.Decimals,
		Polarity: told.Polarity,
		Source:   cmp.Or(told.Source, p.study.Sources[0].ID),
		Disputed: told.Disputed,
	}
	p.checkQuoted(f)
	return f
}

// impliedUnit is the unit that a printed figure looks to be in: 6/15 is a rate, and +4% a change. It may be empty.
func impliedUnit(printed *units.Printed) string {
	if printed.Unit == "" && printed.HasFraction {
		return units.Rate
	}
	isSigned := printed.Value < 0 || strings.HasPrefix(printed.Text, "+")
	if printed.Unit == units.Rate && isSigned {
		return units.Change
	}
	return printed.Unit
}

func (p *parser) checkQuoted(f Figure) {
	quoted := f.Quoted
	isTime := quoted.Unit == units.Seconds || quoted.Unit == units.Millis
	isOtherTime := isTime && quoted.Unit != f.Unit
	if !quoted.Describes(f.Unit) || isOtherTime {
		message := fmt.Sprintf("%q is not in the unit %s", quoted.Text, f.Unit)
		p.diags.Error(f.Pos, diag.CodeBadFigure, message, "change the `unit`, or quote a bare number")
	}
	if !addsUp(quoted, f.Unit) {
		message := fmt.Sprintf("%q does not add up", quoted.Text)
		p.diags.Error(f.Pos, diag.CodeBadFigure, message, "check it against its source")
	}
}

// addsUp reports whether a printed fraction, if there is one, can be divided and agrees with the number beside it.
func addsUp(printed *units.Printed, unit string) bool {
	if !printed.HasFraction {
		return true
	}
	if printed.N == 0 {
		return false
	}
	return !printed.HasNumber || printed.Holds(printed.K/printed.N, unit)
}
