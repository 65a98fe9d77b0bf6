package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

const (
	defaultLevel = 0.95
	mostDecimals = 12
)

var (
	commonMeasureKeys = []string{"unit", "decimals", "polarity", "level", "interval", "missing"}
	// measureOptions lists the keys that only some kinds take.
	measureOptions = map[string][]string{
		recipe.Rate: {"of", "any", "cluster"}, recipe.Share: {"top", "by"}, recipe.PassAt: {"k"}, recipe.PassAll: {"k"},
		recipe.Mean: {"cluster"}, recipe.Quantile: {"q"}, recipe.Sum: {"per"},
	}
	optionKeys  = []string{"of", "any", "cluster", "top", "by", "k", "q", "per"}
	measureKeys = slices.Concat(recipe.Kinds, optionKeys, commonMeasureKeys)
)

// measure is a recipe's measure with how the author wants it shown.
type measure struct {
	recipe.Measure
	pos      diag.Pos
	name     string
	unit     string
	polarity string
	decimals *int
}

func (p *parser) namedMeasures(n *yamldoc.Node) {
	for _, entry := range p.Entries(n, "a measure for each name") {
		m := p.measureInPlace(entry.Value)
		if m != nil {
			m.name = entry.Key.Text
		}
		p.measures[entry.Key.Text] = m
		p.measureNames = append(p.measureNames, entry.Key.Text)
	}
}

// measure reads a measure or its name. It gives nil for a faulty one.
func (p *parser) measure(n *yamldoc.Node) *measure {
	if !n.Is(yamldoc.Scalar) {
		return p.measureInPlace(n)
	}
	m, known := p.measures[n.Text]
	if !known {
		hint := fmt.Sprintf("name it under `measures`, or write it in place, such as {rate: %s} or {mean: %s}", n.Text, n.Text)
		if diag.Nearest(n.Text, p.measureNames) != "" {
			hint = diag.Suggest(n.Text, p.measureNames)
		}
		p.Diags.Error(n.Pos, diag.CodeUnknownMeasure, fmt.Sprintf("no measure is called %q", n.Text), hint)
	}
	return m
}

func (p *parser) measureInPlace(n *yamldoc.Node) *measure {
	before := len(*p.Diags)
	if !p.Object(n, "a measure", measureKeys...) || p.failedSince(before) {
		return nil
	}
	kinds := slices.DeleteFunc(slices.Clone(recipe.Kinds), func(kind string) bool { return n.Get(kind) == nil })
	if len(kinds) != 1 {
		p.Diags.Error(n.Pos, diag.CodeBadMeasure, "a measure must be of exactly one kind", "use one of "+diag.Enumerate(recipe.Kinds, len(recipe.Kinds))+", such as {rate: passed}")
		return nil
	}
	m := &measure{pos: n.Pos, Measure: recipe.Measure{
		Kind: kinds[0], Field: p.name(n.Get(kinds[0])),
		Of: p.name(n.Get("of")), Any: p.name(n.Get("any")), Per: p.name(n.Get("per")), Cluster: p.name(n.Get("cluster")),
		Level:    cmp.Or(p.Between(n.Get("level"), 0, 1, "0.9"), defaultLevel),
		Interval: p.Choice(n.Get("interval"), "interval", recipe.ClopperPearson, recipe.NoInterval),
		Missing:  p.Choice(n.Get("missing"), "rule for missing values", recipe.MissingFail, recipe.MissingSkip),
	}}
	m.unit, m.polarity, m.decimals = p.unit(n.Get("unit")), p.polarity(n.Get("polarity")), p.decimals(n.Get("decimals"))
	switch what := "`" + m.Kind + "`"; m.Kind {
	case recipe.Count:
		if m.Field.Text == "rows" {
			m.Field = recipe.Word{}
		}
	case recipe.Share:
		m.By, m.Top = p.name(p.Required(n, "by", what)), p.Int(p.Required(n, "top", what), 1, math.MaxInt32)
	case recipe.PassAt, recipe.PassAll:
		m.K = p.Int(p.Required(n, "k", what), 1, math.MaxInt32)
	case recipe.Quantile:
		m.Q = p.Between(p.Required(n, "q", what), 0, 1, "0.9; for the ends, use `min` and `max`")
	}
	p.checkOptions(n, m)
	if p.failedSince(before) {
		return nil
	}
	return m
}

func (p *parser) checkOptions(n *yamldoc.Node, m *measure) {
	refuse := func(key, message, hint string) { p.Diags.Error(n.Get(key).Pos, diag.CodeBadMeasure, message, hint) }
	for _, key := range optionKeys {
		if n.Get(key) != nil && !slices.Contains(measureOptions[m.Kind], key) {
			takers := slices.DeleteFunc(slices.Clone(recipe.Kinds), func(kind string) bool { return !slices.Contains(measureOptions[kind], key) })
			refuse(key, fmt.Sprintf("`%s` does not go with `%s`", key, m.Kind), fmt.Sprintf("`%s` is for %s", key, diag.Enumerate(takers, len(takers))))
		}
	}
	if !m.Any.IsZero() && (!m.Of.IsZero() || !m.Cluster.IsZero()) {
		refuse("any", "`any` does not go with `of` or `cluster`", "`any` already counts each group once")
	}
	if m.Interval == recipe.ClopperPearson && (m.Kind != recipe.Rate || !m.Cluster.IsZero()) {
		refuse("interval", "Clopper-Pearson is for a rate without `cluster`", "remove `interval`")
	}
	if m.Missing == recipe.MissingFail && !m.CountsOutcomes() && m.Kind != recipe.Count {
		refuse("missing", fmt.Sprintf("`%s` has no failures to count a missing value among", m.Kind), "to count it as 0, define a field such as `score ?? 0` and measure that")
	}
}

// bind completes a measure for the data set that it is taken on.
func (p *parser) bind(m *measure, data *DataSet) recipe.Measure {
	bound := m.Measure
	if m.Kind == recipe.PassAt || m.Kind == recipe.PassAll {
		if bound.Task = data.Design.Task; bound.Task.IsZero() {
			p.Diags.Error(m.pos, diag.CodeMissingKey, fmt.Sprintf("`%s` averages over tasks, and %q does not say which field is the task", m.Kind, data.Name), "add `design: {task: <field>}` to the data set")
		}
	}
	return bound
}

// key names a column or series that the author left unnamed.
func (m *measure) key() string {
	switch {
	case m.name != "":
		return m.name
	case m.Field.IsZero():
		return m.Kind
	case m.K > 0:
		return fmt.Sprintf("%s-%d", m.Kind, m.K)
	}
	return m.Kind + "-" + m.Field.Text
}

func (m *measure) defaultUnit() string {
	switch {
	case m.unit != "":
		return m.unit
	case m.CountsOutcomes() || m.Kind == recipe.Share:
		return units.Rate
	case m.Kind == recipe.Count || m.Kind == recipe.Distinct:
		return units.Count
	}
	return units.Score
}

func (p *parser) unit(n *yamldoc.Node) string { return p.Choice(n, "unit", units.Numeric...) }

func (p *parser) polarity(n *yamldoc.Node) string { return p.Choice(n, "polarity", "lower", "higher") }

func (p *parser) decimals(n *yamldoc.Node) *int {
	if n.IsNull() {
		return nil
	}
	return new(p.Int(n, 0, mostDecimals))
}
