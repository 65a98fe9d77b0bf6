package copies

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/measure"
)

const (
	// copyChance is how often the runs of a sound study may seem copied, in one way of splitting them.
	copyChance = 0.001
	// A run is set against so many others. Runs are sorted by their values, so its copy is among the nearest.
	nearestRuns = 32
)

// Way is one way to make runs of rows. By condition, a run is one condition, and its slots are a task and a repeat.
type Way struct {
	Runs   []*attempts.Column // the rows of a run share them all
	Slots  []*attempts.Column // no two rows of a run share them all
	ByFile bool
}

// Split is rows split into runs in one way.
type Split struct {
	prints *Prints
	way    Way
	rows   []int32

	// Compare fills these, if any two runs may agree.
	slotOf []int32   // by row
	runs   [][]int32 // each in the order of its slots
	bySlot []int32   // all the rows, likewise
}

// Pair is two runs that agree.
type Pair struct{ Original, Copy []int32 }

// newPair takes the shorter run for the copy, or else the later.
func newPair(a, b []int32) Pair {
	if cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0])) > 0 {
		return Pair{Original: b, Copy: a}
	}
	return Pair{Original: a, Copy: b}
}

// NewSplit makes runs of some rows.
func NewSplit(prints *Prints, way Way, rows []int32) *Split {
	return &Split{prints: prints, way: way, rows: rows}
}

// arrange sorts the rows into slots and runs, and the runs by their values.
func (s *Split) arrange() {
	prints := s.prints
	s.slotOf = make([]int32, len(prints.hashes))
	slots := measure.SplitRows(s.rows, s.way.Slots...)
	for i, slot := range slots {
		for _, row := range slot {
			s.slotOf[row] = int32(i)
		}
	}
	s.bySlot = slices.Concat(slots...)
	s.runs = measure.SplitRows(s.bySlot, s.way.Runs...)

	slices.SortStableFunc(s.runs, func(a, b []int32) int {
		return slices.CompareFunc(a, b, func(x, y int32) int {
			return cmp.Or(cmp.Compare(s.slotOf[x], s.slotOf[y]), cmp.Compare(prints.hashes[x], prints.hashes[y]))
		})
	})
}

// RunCount is the number of runs.
func (s *Split) RunCount() int { return measure.CountGroups(s.rows, s.way.Runs...) }

// Overlaps reports whether some two runs share a slot.
func (s *Split) Overlaps() bool { return measure.CountGroups(s.rows, s.way.Slots...) < len(s.rows) }

// CountShared is the number of slots that both runs of a pair have.
func (s *Split) CountShared(pair Pair) (shared int) {
	s.eachShared(pair, func(_, _ int32) bool {
		shared++
		return true
	})
	return shared
}

// eachShared visits the rows of two runs that are in one slot, for as long as visit returns true.
func (s *Split) eachShared(pair Pair, visit func(original, again int32) bool) {
	a, b := pair.Original, pair.Copy
	for len(a) > 0 && len(b) > 0 {
		order := cmp.Compare(s.slotOf[a[0]], s.slotOf[b[0]])
		if order == 0 && !visit(a[0], b[0]) {
			return
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
}

// Matches lists the rows of the copy that agree with the original.
func (s *Split) Matches(pair Pair) (rows []int32) {
	s.eachShared(pair, func(original, again int32) bool {
		if s.prints.agree(original, again) {
			rows = append(rows, again)
		}
		return true
	})
	return rows
}

// FirstMatch gives the first two rows on which a pair agrees.
func (s *Split) FirstMatch(pair Pair) (original, again int32) {
	s.eachShared(pair, func(a, b int32) bool {
		original, again = a, b
		return !s.prints.agree(a, b)
	})
	return original, again
}

// CopiedRows lists, in order, the rows that repeat others.
func (s *Split) CopiedRows(copies []Pair) (rows []int32) {
	for _, pair := range copies {
		rows = append(rows, s.Matches(pair)...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// Compare finds the pairs of runs that agree beyond chance, and those that agree wholly but on too little.
func (s *Split) Compare() (copies, unsure []Pair) {
	if !s.prints.agreeInSomeSlot(s.way) || !s.Overlaps() {
		return nil, nil
	}
	s.arrange()
	runs := float64(len(s.runs))
	limit := copyChance / (runs * (runs - 1) / 2)

	for _, pair := range s.equalPairs() {
		if s.chanceOf(pair) <= limit {
			copies = append(copies, pair)
		} else {
			unsure = append(unsure, pair)
		}
	}
	copies = append(copies, s.partialCopies(copies, limit)...)
	slices.SortStableFunc(copies, func(x, y Pair) int { return cmp.Compare(x.Copy[0], y.Copy[0]) })
	return copies, unsure
}

// equalPairs pairs each run with the nearest before it that agrees in every shared slot, if they share most.
func (s *Split) equalPairs() (pairs []Pair) {
	for i, run := range s.runs {
		for _, other := range slices.Backward(s.runs[max(0, i-nearestRuns):i]) {
			if pair := newPair(other, run); s.areEqual(pair) {
				pairs = append(pairs, pair)
				break
			}
		}
	}
	return pairs
}

func (s *Split) areEqual(pair Pair) bool {
	shared, agrees := 0, true
	s.eachShared(pair, func(original, again int32) bool {
		shared++
		agrees = s.prints.agree(original, again)
		return agrees
	})
	return agrees && 2*shared > len(pair.Copy)
}
