package attempts

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/scalar"
)

// A side field can be absent from the first rows: often only the rows that failed have "error". So readers tell of
// each field that they meet, and a data set is read again if a check wants one that the sample did not have.

// metFields has the first value of each field that a reader told of, in the order met.
type metFields struct {
	paths  []string
	values map[string]scalar.Value
}

func (m *metFields) takes(path string) bool {
	_, known := m.values[path]
	return !known && len(m.paths) < sideSamplePaths
}

func (m *metFields) add(path string, value scalar.Value) {
	if !m.takes(path) {
		return
	}
	if m.values == nil {
		m.values = map[string]scalar.Value{}
	}
	m.paths = append(m.paths, path)
	m.values[path] = value
}

func (m *metFields) extend(other *metFields) {
	for _, path := range other.paths {
		m.add(path, other.values[path])
	}
}

// Meet keeps a copy of the field, whose text may lie in a read buffer.
func (s *sink) Meet(path string, value expression.Value) {
	if !s.batch.met.takes(path) {
		return
	}

	var first scalar.Value
	switch {
	case value.IsCollection():
		first = scalar.OfBool(!value.IsEmptyCollection())
	case value.Kind == expression.Text:
		first = scalar.OfText(strings.Clone(value.Text))
	case value.Kind == expression.Number:
		first = scalar.OfNumber(value.Num)
	case value.Kind == expression.Bool:
		first = scalar.OfBool(value.Num == 1)
	}
	s.batch.met.add(strings.Clone(path), first)
}

// lateFields lists the wanted fields that reading met, and that were neither sampled nor loaded.
func (l *loader) lateFields(wants []func(Sampled) bool) []string {
	if !l.finished || l.set.Faulty {
		return nil
	}

	late := sideChoice{fields: map[string]*sampler{}}
	for path, value := range l.read.met.values {
		if !slices.Contains(l.sampledPaths, path) && l.set.Rows.Column(path) == nil {
			late.fields[path] = newSampler(path)
			late.fields[path].add(value)
		}
	}
	return late.choose(wants)
}
