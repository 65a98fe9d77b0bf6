package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	inheritedKeys = []string{"data", "where", "measure", "unit", "source", "decimals", "polarity", "versus", "as", "disputed"}
	statKeys      = slices.Concat([]string{"id", "label", "note", "quoted", "expect"}, inheritedKeys)
)

// scope is what a figure has been told so far, by itself and by the chart, series or table around it.
type scope struct {
	Figure
	measure *measure
	faulty  bool // its data set or measure has already been reported
}

// enter adds the keys of n to what outer says.
func (p *parser) enter(outer scope, n *yamldoc.Node) scope {
	s := outer
	s.Pos, s.Expect = n.Pos, nil
	s.unset(n)
	if name := n.Get("data"); name != nil {
		s.Data = p.study.DataSet(p.Choice(name, "data set", p.dataNames()...))
		s.faulty = s.faulty || s.Data == nil
	}
	if measure := n.Get("measure"); measure != nil {
		s = s.measuring(p.measure(measure))
	}
	s.Where, s.Versus = p.narrow(s.Where, n.Get("where")), p.narrow(s.Versus, n.Get("versus"))
	s.As = cmp.Or(p.Choice(n.Get("as"), "way to compare", recipe.AsRatio, recipe.AsChange, recipe.AsDifference), s.As)
	s.Unit, s.Polarity = cmp.Or(p.unit(n.Get("unit")), s.Unit), cmp.Or(p.polarity(n.Get("polarity")), s.Polarity)
	s.Decimals = cmp.Or(p.decimals(n.Get("decimals")), s.Decimals)
	s.Source, s.Disputed = p.source(n.Get("source"), s.Source), cmp.Or(p.Text(n.Get("disputed")), s.Disputed)
	return s
}

// enterSingle is enter for a stat or a point. Only these are one number, and so can be quoted.
func (p *parser) enterSingle(outer scope, n *yamldoc.Node) scope {
	s := p.enter(outer, n)
	if quoted := n.Get("quoted"); quoted != nil {
		if n.Get("measure") != nil || n.Get("where") != nil || n.Get("versus") != nil || n.Get("expect") != nil {
			p.Diags.Error(quoted.Pos, diag.CodeBadFigure, "a quoted figure has no `measure`, `where`, `versus` or `expect`", "to check a computed figure against a printed one, write `expect` in place of `quoted`")
		}
		s.Quoted = p.printed(quoted)
		s.faulty = s.Quoted == nil
	}
	return s
}

// unset drops what was inherited under the keys that n sets to null.
func (s *scope) unset(n *yamldoc.Node) {
	for _, entry := range n.Entries {
		if !entry.Value.IsNull() {
			continue
		}
		switch entry.Key.Text {
		case "data":
			s.Data = nil
		case "where":
			s.Where = nil
		case "versus", "as":
			s.Versus, s.As = nil, ""
		case "unit":
			s.Unit = ""
		case "decimals":
			s.Decimals = nil
		case "polarity":
			s.Polarity = ""
		case "source":
			s.Source = ""
		case "disputed":
			s.Disputed = ""
		}
	}
}

// measuring sets the measure. What it says of itself overrides what was said further out: a rate in a table of costs is no cost.
func (s scope) measuring(m *measure) scope {
	if s.measure, s.faulty = m, s.faulty || m == nil; m == nil {
		return s
	}
	if m.unit != "" || (m.defaultUnit() != units.Score && s.Unit != units.Score) {
		s.Unit = ""
	}
	if m.decimals != nil && (s.As == "" || s.As == recipe.AsDifference) {
		s.Decimals = nil
	}
	return s
}

// narrow adds the conditions of n to outer. A field named again is overridden, and null unsets it.
func (p *parser) narrow(outer []Condition, n *yamldoc.Node) []Condition {
	conditions := slices.Clone(outer)
	for _, entry := range p.Entries(n, "a value or a list for each field") {
		field := p.name(entry.Key)
		before := len(conditions)
		conditions = slices.DeleteFunc(conditions, func(c Condition) bool { return c.Field.Text == field.Text })
		if entry.Value.IsNull() {
			if len(conditions) == before {
				p.Diags.Error(field.Pos, diag.CodeWrongType, fmt.Sprintf("%q has no value here", field.Text), "to select the rows that lack it, write [null]; for several values, write [a, b]")
			}
			continue
		}
		condition := Condition{Field: field}
		for _, item := range p.Items(entry.Value) {
			if item.Is(yamldoc.Map) || item.Is(yamldoc.List) {
				p.Mismatch(item, "a value or a list of values", "for any other test, define a field under `fields` and name it here")
			}
			condition.Values = append(condition.Values, literal(item))
		}
		if len(condition.Values) == 0 {
			p.Mismatch(entry.Value, "at least one value", "list the values to keep")
		}
		conditions = append(conditions, condition)
	}
	return conditions
}

// onData settles which rows a scope is about. groups are the fields that split it into several numbers.
func (p *parser) onData(s scope, groups ...recipe.Word) (Figure, bool) {
	f := s.Figure
	if f.Data == nil && !s.faulty && len(p.study.Data) == 0 {
		p.Diags.Error(f.Pos, diag.CodeMissingKey, "this figure is computed from rows, and the study has no `data`", "add `data: {runs: {files: raw/runs.jsonl}}`, or give the figure as `quoted`")
	}
	if s.faulty || len(p.study.Data) == 0 {
		return f, false
	}
	f.Data = cmp.Or(f.Data, p.study.Data[0])
	f.Source = cmp.Or(f.Source, f.Data.Source)
	f.Data.use(groups...)
	f.Data.useConditions(f.Where)
	return f, true
}

// figure settles a scope that must give a number. what names it in messages.
func (p *parser) figure(s scope, expect *yamldoc.Node, what string, groups ...recipe.Word) (Figure, bool) {
	if s.Quoted != nil {
		return p.quotedFigure(s), true
	}
	if s.measure == nil && !s.faulty {
		p.Diags.Error(s.Pos, diag.CodeMissingKey, what+" needs a `measure`", "for example `measure: {rate: passed}`")
		return s.Figure, false
	}
	groups = recipe.Given(groups...)
	s.Expect = p.expect(expect, len(groups))
	f, ok := p.onData(s, groups...)
	if !ok {
		return f, false
	}
	if (f.As == "") != (len(f.Versus) == 0) {
		p.Diags.Error(f.Pos, diag.CodeMissingKey, "`versus` and `as` go together", "`versus` names the baseline, and `as` is ratio, change or difference")
	}
	f.Measure = p.bind(s.measure, f.Data)
	f.Polarity = cmp.Or(f.Polarity, s.measure.polarity)
	f.Unit = unitOf(f, s.measure)
	if f.As == "" || f.As == recipe.AsDifference {
		f.Decimals = cmp.Or(f.Decimals, s.measure.decimals)
	}
	p.checkDecimals(f)
	f.Measure.Bounded = f.Measure.Kind == recipe.Mean && cmp.Or(s.Unit, s.measure.unit) == units.Rate
	f.Data.use(f.Measure.Fields()...)
	f.Data.useConditions(f.Versus)
	for _, field := range f.Expect.fields() {
		if f.Data.use(field); !slices.Contains(f.Data.Verbatim, field.Text) {
			f.Data.Verbatim = append(f.Data.Verbatim, field.Text)
		}
	}
	return f, true
}

// checkDecimals catches an author who means decimals of the percentage: with none, 64% would be stored as 1.
func (p *parser) checkDecimals(f Figure) {
	if f.Decimals == nil || *f.Decimals >= 2 || !slices.Contains([]string{units.Rate, units.Change, units.Points}, f.Unit) {
		return
	}
	report := p.Diags.Warn
	if *f.Decimals == 0 {
		report = p.Diags.Error
	}
	report(f.Pos, diag.CodeBadDecimals, fmt.Sprintf("with `decimals: %d`, 64%% would be stored as %s", *f.Decimals, units.Fixed(0.64, *f.Decimals)),
		"`decimals` counts those of the stored value: 2 gives whole percentages, and 3 tenths")
}

// unitOf never leaves a ratio or a change in the unit of its sides: 1.6 times the tokens is not 1.6 tokens.
func unitOf(f Figure, m *measure) string {
	unit := cmp.Or(f.Unit, m.defaultUnit())
	switch f.As {
	case recipe.AsRatio:
		return units.Ratio
	case recipe.AsChange:
		return units.Change
	case recipe.AsDifference:
		return DifferenceUnit(unit)
	}
	return unit
}

func (p *parser) quotedFigure(s scope) Figure {
	f := Figure{Pos: s.Pos, Quoted: s.Quoted, Unit: s.Unit, Decimals: s.Decimals, Polarity: s.Polarity, Disputed: s.Disputed}
	f.Source = cmp.Or(s.Source, p.study.Sources[0].ID)
	if s.measure != nil {
		s.Unit = unitOf(s.Figure, s.measure)
	}
	implied := f.Quoted.Unit
	if implied == "" && f.Quoted.HasFraction {
		implied = units.Rate
	} else if implied == units.Rate && (f.Quoted.Value < 0 || strings.HasPrefix(f.Quoted.Text, "+")) {
		implied = units.Change
	}
	f.Unit = cmp.Or(s.Unit, implied, units.Score)
	otherTime := (implied == units.Seconds || implied == units.Millis) && implied != f.Unit
	if !f.Quoted.Describes(f.Unit) || otherTime {
		p.Diags.Error(s.Pos, diag.CodeBadFigure, fmt.Sprintf("%q is not in the unit %s", f.Quoted.Text, f.Unit), "change the `unit`, or quote a bare number")
	}
	if f.Quoted.HasFraction && (f.Quoted.N == 0 || (f.Quoted.HasNumber && !f.Quoted.Holds(f.Quoted.K/f.Quoted.N, f.Unit))) {
		p.Diags.Error(s.Pos, diag.CodeBadFigure, fmt.Sprintf("%q does not add up", f.Quoted.Text), "check it against its source")
	}
	return f
}

func (p *parser) printed(n *yamldoc.Node) *units.Printed {
	printed, err := units.Parse(n.Text)
	if err != nil {
		p.Mismatch(n, "a printed figure", `for example 0.246, 24.6%, 357/1454, "198,864", 131k, $0.116, 17.4s or 1.6×`)
		return nil
	}
	return &printed
}

func (p *parser) stat(n *yamldoc.Node) (Stat, bool) {
	const what = "a stat"
	if !p.Object(n, what, statKeys...) {
		return Stat{}, false
	}
	stat := Stat{ID: p.id(p.Required(n, "id", what), "stat"), Label: p.Text(p.Required(n, "label", what)), Note: p.word(n.Get("note"))}
	var ok bool
	stat.Figure, ok = p.figure(p.enterSingle(scope{}, n), n.Get("expect"), what)
	return stat, ok
}

// unique reports the second use of a name that must tell things apart, such as two series of one chart.
func (p *parser) unique(seen map[string]diag.Pos, name string, pos diag.Pos, what string) {
	if first, repeated := seen[name]; repeated {
		p.Diags.Error(pos, diag.CodeDuplicateID, fmt.Sprintf("the %s %q is used twice", what, name), "give each its own "+what, diag.Related{Pos: first, Message: "first used here"})
	}
	seen[name] = pos
}

// Same reports whether two conditions were typed alike.
func (c Condition) Same(other Condition) bool {
	return c.Field.Text == other.Field.Text && slices.EqualFunc(c.Values, other.Values, func(a, b Literal) bool { return a.Text == b.Text })
}
