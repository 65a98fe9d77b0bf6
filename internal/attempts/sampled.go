package attempts

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/scalar"
)

// sampledValues is how many of a field's values describe it.
const sampledValues = 200

// Sampled describes a field by its first values, so that the audit can tell what it may hold. A field that was null in
// all of them has only its path.
type Sampled struct {
	Path string // such as usage.input_tokens

	// The values by type. Text that spells a number or a truth value counts as one, and an array as a truth value.
	Numbers, Truths, Texts int

	Distinct int // different values
	Longest  int // bytes in the longest text
}

// Values is how many values the description rests on, which is at most a few hundred.
func (s Sampled) Values() int { return s.Numbers + s.Truths + s.Texts }

// sampler makes a Sampled.
type sampler struct {
	sampled Sampled
	seen    map[scalar.Value]bool
	last    scalar.Value
}

func newSampler(path string) *sampler {
	return &sampler{sampled: Sampled{Path: path}, seen: map[scalar.Value]bool{}}
}

func (s *sampler) isFull() bool { return s.sampled.Values() >= sampledValues }

func (s *sampler) add(value scalar.Value) {
	if value.Kind == scalar.Missing || s.isFull() {
		return
	}
	if value != s.last { // rows come in runs, and hashing is slow
		s.seen[value] = true
		s.last = value
	}
	s.sampled.Distinct = len(s.seen)
	s.sampled.Longest = max(s.sampled.Longest, len(value.Text))

	_, spellsNumber := scalar.ParseNumber(value.Text)
	_, spellsTruth := scalar.ParseTruth(value.Text)
	switch {
	case value.Kind == scalar.Number, spellsNumber:
		s.sampled.Numbers++
	case value.Kind == scalar.Bool, spellsTruth:
		s.sampled.Truths++
	default:
		s.sampled.Texts++
	}
}

// Sample describes each column, in the order of their names.
func (t *Table) Sample() []Sampled {
	var fields []Sampled
	seen := map[scalar.Value]bool{} // grows once for all columns
	for _, name := range slices.Sorted(maps.Keys(t.columns)) {
		column := t.columns[name]
		clear(seen)
		field := sampler{sampled: Sampled{Path: name}, seen: seen}
		for row := 0; row < t.Len() && !field.isFull(); row++ {
			field.add(column.Value(row))
		}
		fields = append(fields, field.sampled)
	}
	return fields
}
