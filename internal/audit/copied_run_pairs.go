package audit

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/measure"
)

const (
	// copyChance is how often the runs of a sound study may seem copied, in one way of splitting them.
	copyChance = 0.001
	// A run is set against so many others. Runs are sorted by their values, so its copy is among the nearest.
	nearestRuns = 32
)

// runSplit is rows split into runs in one way.
type runSplit struct {
	prints *fingerprints
	way    wayToSplit
	slotOf []int32   // by row
	runs   [][]int32 // each in the order of its slots
	bySlot []int32   // all the rows, likewise

	overlaps bool // some two runs share a slot
}

// runPair is two runs that agree.
type runPair struct{ original, copy []int32 }

// newRunPair takes the shorter run for the copy, or else the later.
func newRunPair(a, b []int32) runPair {
	if cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0])) > 0 {
		return runPair{original: b, copy: a}
	}
	return runPair{original: a, copy: b}
}

func newRunSplit(prints *fingerprints, way wayToSplit, rows []int32) *runSplit {
	s := &runSplit{prints: prints, way: way, slotOf: make([]int32, len(prints.hashes))}
	slots := measure.SplitRows(rows, way.slots...)
	for i, slot := range slots {
		for _, row := range slot {
			s.slotOf[row] = int32(i)
		}
	}
	s.overlaps = len(slots) < len(rows)
	s.bySlot = slices.Concat(slots...)
	s.runs = measure.SplitRows(s.bySlot, columnsOf(way.runs)...)

	slices.SortStableFunc(s.runs, func(a, b []int32) int {
		return slices.CompareFunc(a, b, func(x, y int32) int {
			return cmp.Or(cmp.Compare(s.slotOf[x], s.slotOf[y]), cmp.Compare(prints.hashes[x], prints.hashes[y]))
		})
	})
	return s
}

// eachShared visits the rows of two runs that are in one slot, for as long as visit returns true.
func (s *runSplit) eachShared(pair runPair, visit func(original, again int32) bool) {
	a, b := pair.original, pair.copy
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

// matches lists the rows of the copy that agree with the original.
func (s *runSplit) matches(pair runPair) (rows []int32) {
	s.eachShared(pair, func(original, again int32) bool {
		if s.prints.agree(original, again) {
			rows = append(rows, again)
		}
		return true
	})
	return rows
}

func (s *runSplit) firstMatch(pair runPair) (original, again int32) {
	s.eachShared(pair, func(a, b int32) bool {
		original, again = a, b
		return !s.prints.agree(a, b)
	})
	return original, again
}

// copiedRows lists, in order, the rows that repeat others.
func (s *runSplit) copiedRows(copies []runPair) (rows []int32) {
	for _, pair := range copies {
		rows = append(rows, s.matches(pair)...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// compare finds the pairs of runs that agree beyond chance, and those that agree wholly but on too little.
func (s *runSplit) compare() (copies, unsure []runPair) {
	if !s.overlaps {
		return nil, nil
	}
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
	slices.SortStableFunc(copies, func(x, y runPair) int { return cmp.Compare(x.copy[0], y.copy[0]) })
	return copies, unsure
}

// equalPairs pairs each run with the nearest before it that agrees in every shared slot, if they share most.
func (s *runSplit) equalPairs() (pairs []runPair) {
	for i, run := range s.runs {
		for _, other := range slices.Backward(s.runs[max(0, i-nearestRuns):i]) {
			if pair := newRunPair(other, run); s.areEqual(pair) {
				pairs = append(pairs, pair)
				break
			}
		}
	}
	return pairs
}

func (s *runSplit) areEqual(pair runPair) bool {
	shared, agrees := 0, true
	s.eachShared(pair, func(original, again int32) bool {
		shared++
		agrees = s.prints.agree(original, again)
		return agrees
	})
	return agrees && 2*shared > len(pair.copy)
}
