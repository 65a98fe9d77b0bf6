package recipe

import (
	"cmp"
	"maps"
	"slices"
)

// How a missing outcome counts in a rate.
const (
	MissingFail = "fail"
	MissingSkip = "skip"
)

// MissingRules lists the values of Measure.Missing.
var MissingRules = []string{MissingFail, MissingSkip}

// The intervals that an author can ask for in place of a measure's own.
const (
	ClopperPearson = "clopper-pearson"
	LeaveOneOut    = "leave-one-out"
	NoInterval     = "none"
)

// Intervals lists the values of Measure.Interval.
var Intervals = []string{ClopperPearson, LeaveOneOut, NoInterval}

// Measure reduces rows to one number. Package measure has the table of its kinds, and of the options that each takes.
type Measure struct {
	Kind  string `json:"kind"`
	Field Word   `json:"field,omitzero"` // left out for a count of rows, and for a formula

	Formula Word               `json:"formula,omitzero"`
	Terms   map[string]Measure `json:"terms,omitempty"` // the measure that each name in Formula stands for

	Of      Word    `json:"of,omitzero"`
	Any     Word    `json:"any,omitzero"`
	Per     Word    `json:"per,omitzero"`
	Weight  Word    `json:"weight,omitzero"`
	Macro   Word    `json:"macro,omitzero"`
	UpTo    Limits  `json:"upTo,omitempty"`
	By      Word    `json:"by,omitzero"`
	Top     int     `json:"top,omitempty"`
	Task    Word    `json:"task,omitzero"` // the design's task, for passAt and passAll
	K       int     `json:"k,omitempty"`
	Q       float64 `json:"q,omitempty"`
	Cluster Word    `json:"cluster,omitzero"`
	Range   Range   `json:"range,omitzero"`

	Level    float64 `json:"level"`
	Interval string  `json:"interval,omitempty"`
	Missing  string  `json:"missing,omitempty"`
	Bounded  bool    `json:"bounded,omitempty"` // the value is a share, so its interval is cut to 0..1
}

// Leaves lists the plain measures that m rests on, each of which reads rows for itself. A measure that is not made
// of others is its own only leaf.
func (m Measure) Leaves() []Measure {
	var leaves []Measure
	m.eachLeaf(func(leaf Measure) { leaves = append(leaves, leaf) })
	return leaves
}

// AllLeaves reports whether each leaf passes a test.
func (m Measure) AllLeaves(test func(Measure) bool) bool {
	all := true
	m.eachLeaf(func(leaf Measure) { all = all && test(leaf) })
	return all
}

// eachLeaf visits the leaves without making a list of them, since a measure is large.
func (m Measure) eachLeaf(visit func(Measure)) {
	if len(m.Terms) == 0 {
		visit(m)
		return
	}
	for _, name := range m.TermNames() {
		m.Terms[name].eachLeaf(visit)
	}
}

// TermNames lists the keys of Terms in order.
func (m Measure) TermNames() []string { return slices.Sorted(maps.Keys(m.Terms)) }

// Subject is what the author wrote after the measure's kind: its field, or its formula.
func (m Measure) Subject() Word { return cmp.Or(m.Field, m.Formula) }

// Fields lists the fields that the measure reads.
func (m Measure) Fields() []Word { return append(m.ValueFields(), m.GroupingFields()...) }

// ValueFields lists the fields whose values are measured.
func (m Measure) ValueFields() []Word {
	var fields []Word
	m.eachLeaf(func(leaf Measure) {
		fields = appendGiven(fields, leaf.Field, leaf.Of, leaf.Per, leaf.Weight)
		fields = append(fields, leaf.UpTo.Fields()...)
	})
	return fields
}

// GroupingFields lists the fields by which the measure groups its rows.
func (m Measure) GroupingFields() []Word {
	var fields []Word
	m.eachLeaf(func(leaf Measure) { fields = appendGiven(fields, leaf.Any, leaf.By, leaf.Task, leaf.Macro) })
	return appendGiven(fields, m.Cluster)
}

// SameQuantity reports whether two measures can share one scale: they have the same kind, fields, formula, K, Q and
// Top. Their clusters may differ.
func (m Measure) SameQuantity(other Measure) bool {
	m.Cluster = other.Cluster
	sameParameters := m.Kind == other.Kind && m.K == other.K && m.Q == other.Q && m.Top == other.Top
	sameFormula := m.Formula.Text == other.Formula.Text
	return sameParameters && sameFormula && slices.Equal(Texts(m.Fields()), Texts(other.Fields()))
}
