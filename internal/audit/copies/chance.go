package copies

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/lists"
)

const (
	// Two real runs agree on a task because it is easy or hard for both, or else by luck. A likeness is the chance
	// that the task alone makes them agree.
	likenessAlone       = 0.5  // where there is nothing to go by
	likenessAmongOthers = 0.25 // where other runs show how far real ones agree
	likenessOfFineField = 0.1  // for each field with many values, such as tokens
	mostFineFields      = 2    // more of them move together, as tokens and cost do

	// A task's being easy does less to fix a score that has more values than a rating of 0 to 5.
	likenessOfScores = 0.25
	mostGrades       = 6

	// However alike the other runs are, two real ones are taken to differ on this share of their tasks.
	leastDisagreement = 0.07
	// So many repeats with the same outcomes look more like a deterministic model than like copies.
	leastDeterministicRepeats = 3
)

// looksDeterministic reports whether two runs are repeats among several, all of which agree on every task.
func (s *Split) looksDeterministic(pair Pair) bool {
	original, again := s.FirstMatch(pair)
	if s.way.ByFile || s.prints.cellOf(original) != s.prints.cellOf(again) {
		return false
	}

	const cellsPerFullOne = 10 // the rest may have lost rows
	full := 0
	for _, row := range pair.Copy {
		cell := s.prints.cells()[s.prints.cellOf(row)]
		if cell.varies {
			return false
		}
		if cell.rows >= leastDeterministicRepeats {
			full++
		}
	}
	return full*cellsPerFullOne >= len(pair.Copy)
}

// chanceOf is about how likely two real runs would be to agree as these do.
func (s *Split) chanceOf(pair Pair) float64 {
	rows := s.withoutRepeatedResults(s.Matches(pair))
	isFine := func(row int32) bool { return countUsed(s.prints.fine, row) > 0 }
	if slices.ContainsFunc(rows, isFine) {
		return s.chanceByValues(rows, likenessAlone)
	}

	if s.prints.tasks == nil || s.looksDeterministic(pair) {
		return 1
	}
	disagreement, hasOthers := s.gapToClosestRival(pair.Original)
	if !hasOthers {
		return s.chanceByValues(rows, likenessAlone)
	}
	byOthers := math.Pow(1-max(disagreement, leastDisagreement), float64(len(rows)))
	return max(byOthers, s.chanceByValues(rows, likenessAmongOthers))
}

// withoutRepeatedResults leaves out a row that has the same values as another of its cell, and so adds no evidence.
func (s *Split) withoutRepeatedResults(rows []int32) []int32 {
	type result struct {
		cell int32
		hash uint64
	}
	seen := map[result]bool{}
	return slices.DeleteFunc(rows, func(row int32) bool {
		own := result{cell: s.prints.cellOf(row), hash: s.prints.hashes[row]}
		isOld := seen[own]
		seen[own] = true
		return isOld
	})
}

// chanceByValues takes the luck of agreeing on a row to be the share of the other rows that have its values. Two runs
// that pass everything get 1.
func (s *Split) chanceByValues(rows []int32, likenessOfOutcomes float64) float64 {
	if len(rows) < 2 {
		return 1
	}
	counts := map[uint64]int{}
	for _, row := range rows {
		counts[s.prints.hashes[row]]++
	}

	if len(counts) > mostGrades {
		likenessOfOutcomes = min(likenessOfOutcomes, likenessOfScores)
	}

	chance := 1.0
	for _, row := range rows {
		likeness := likenessOfOutcomes
		if fine := countUsed(s.prints.fine, row); fine > 0 {
			likeness = math.Pow(likenessOfFineField, float64(min(fine, mostFineFields)))
		}
		luck := float64(counts[s.prints.hashes[row]]-1) / float64(len(rows)-1)
		chance *= likeness + (1-likeness)*luck
	}
	return chance
}

// gapToClosestRival is the share of tasks on which a run would differ from its closest rival, were they equally good. A
// model that passes all that another does, and more, differs from it in skill alone.
func (s *Split) gapToClosestRival(run []int32) (least float64, hasOthers bool) {
	least = 1
	for _, other := range lists.First(s.runs, nearestRuns) {
		var orders [3]int // lower, equal and higher, by the hash
		s.eachShared(Pair{Original: run, Copy: other}, func(a, b int32) bool {
			orders[1+cmp.Compare(s.prints.hashes[a], s.prints.hashes[b])]++
			return true
		})
		shared := orders[0] + orders[1] + orders[2]
		if shared > orders[1] && 2*shared > len(run) {
			least = min(least, float64(2*min(orders[0], orders[2]))/float64(shared))
			hasOthers = true
		}
	}
	return least, hasOthers
}
