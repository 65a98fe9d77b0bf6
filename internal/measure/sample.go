package measure

import (
	"math"
	"slices"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// sample is what a measure reads from some rows, after its rule for missing values.
type sample struct {
	// rows are those that count. Each has its place in values and weights.
	rows    []int32
	values  []float64
	weights []float64 // of `of`, `per` or `weight`; nil where each row weighs 1

	selected []int32 // the rows before any were left out
	missing  int     // how many of those lack a value or a weight
}

// sampleRoom is the memory for a sample's values, weights and groups. Fresh memory would cost more than reading them.
type sampleRoom struct {
	values, weights []float64
	ids             []int32
}

var sampleRooms = sync.Pool{New: func() any { return &sampleRoom{} }}

// numberGroups is NumberGroups, in the room's memory.
func (r *sampleRoom) numberGroups(rows []int32, columns ...*attempts.Column) (ids []int32, count int) {
	r.ids = slices.Grow(r.ids[:0], len(rows))[:len(rows)]
	return r.ids, attempts.NumberGroupsInto(r.ids, rows, columns...)
}

// rowsWhere lists the rows whose number meets a condition. numbers is the sample's values or its weights.
func (s sample) rowsWhere(numbers []float64, meets func(float64) bool) []int32 {
	var rows []int32
	for i, number := range numbers {
		if meets(number) {
			rows = append(rows, s.rows[i])
		}
	}
	return rows
}

func isNegative(x float64) bool { return x < 0 }

// readsTruth reports whether the measure's field must be true or false, and not just any number.
func (e estimator) readsTruth() bool {
	traits := e.traits()
	return traits.CountsRows || traits.OutcomePerRow
}

// weightField is `of`, `per` or `weight`, of which a measure has at most one.
func (e estimator) weightField() recipe.Word {
	m := e.measure
	switch {
	case !m.Of.IsZero():
		return m.Of
	case !m.Per.IsZero():
		return m.Per
	}
	return m.Weight
}

// sample reads some rows, or gives the first fault in them.
func (e estimator) sample(rows []int32, room *sampleRoom) (sample, *diag.Diagnostic) {
	if fault := e.checkTypes(rows); fault != nil {
		return sample{}, fault
	}

	s, lacking := e.readInto(room, rows)
	if e.readsTruth() && !allTruths(s.values) {
		return sample{}, e.checkTruths(rows)
	}
	if fault := e.checkMissing(s, lacking); fault != nil {
		return sample{}, fault
	}
	return s, nil
}

// read applies the rule for missing values. It also lists the rows that lack a value or a weight.
func (e estimator) read(rows []int32) (s sample, lacking []int32) {
	return e.readInto(&sampleRoom{}, rows)
}

func (e estimator) readInto(room *sampleRoom, rows []int32) (s sample, lacking []int32) {
	room.values = e.gather(room.values, e.measure.Field, rows)
	e.applyLimits(room.values, rows)
	s = sample{rows: rows, values: room.values, selected: rows}
	if field := e.weightField(); !field.IsZero() {
		room.weights = e.gather(room.weights, field, rows)
		s.weights = room.weights
	}
	if !e.lacksNothing() && (lists.HasNaN(s.values) || lists.HasNaN(s.weights)) {
		return e.settleMissing(s)
	}
	return s, nil
}

// lacksNothing is true only if every row of the frame has a number in each field that readInto reads.
func (e estimator) lacksNothing() bool {
	isWhole := func(field recipe.Word) bool {
		return field.IsZero() || (e.frame.Column(field.Text).IsComplete() && !e.holdsWords(field))
	}
	return len(e.measure.UpTo) == 0 && isWhole(e.measure.Field) && isWhole(e.weightField())
}

// gather gives a field's number in each of some rows, in the memory of room if that is enough. It never gives nil.
func (e estimator) gather(room []float64, field recipe.Word, rows []int32) []float64 {
	if room == nil || cap(room) < len(rows) {
		room = make([]float64, len(rows))
	}
	room = room[:len(rows)]
	e.frame.Column(field.Text).Gather(room, rows)
	return room
}

// settleMissing leaves out or fails the rows of a sample that lack a value or a weight. It writes over the sample.
func (e estimator) settleMissing(s sample) (settled sample, lacking []int32) {
	rows, values, weights := s.selected, s.values, s.weights
	s.values, s.weights = s.values[:0], s.weights[:0]

	var kept []int32 // nil until a row is left out
	for i, row := range rows {
		value := values[i]
		lacksWeight := weights != nil && math.IsNaN(weights[i])
		if math.IsNaN(value) || lacksWeight {
			lacking = append(lacking, row)
			if lacksWeight || e.measure.Missing != recipe.MissingFail {
				if kept == nil {
					kept = append(make([]int32, 0, len(rows)), rows[:i]...)
				}
				continue
			}
			value = 0 // a failure
		}

		s.values = append(s.values, value)
		if weights != nil {
			s.weights = append(s.weights, weights[i])
		}
		if kept != nil {
			kept = append(kept, row)
		}
	}

	if kept != nil {
		s.rows = kept
	}
	s.missing = len(lacking)
	return s, lacking
}

func isTruth(value float64) bool { return value == 0 || value == 1 }

func allTruths(values []float64) bool {
	for _, value := range values {
		// This is 0 for 0 and 1 alone. Unlike isTruth, it has no branch that mixed outcomes would mispredict.
		if value*(value-1) != 0 {
			return false
		}
	}
	return true
}
