package measure

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// This file finds what a figure would be without each of its units, in time linear in the rows. A unit is the rows that
// count and share a value of some field, or with no field a single row.

// omissions is a figure without each unit, and a row of each of those.
type omissions struct {
	stats.Omitted
	firsts []int32
}

// omitFunc leaves out each value of the field unit in turn, from rows that all count.
type omitFunc func(e estimator, rows []int32, unit string) omissions

func (e estimator) counted(rows []int32) []int32 {
	if e.kind.counted != nil {
		return e.kind.counted(e, rows)
	}
	return e.withValues(rows)
}

// withValues lists the rows that the rule for missing values keeps.
func (e estimator) withValues(rows []int32) []int32 {
	if e.lacksNothing() {
		return rows
	}
	room := sampleRooms.Get().(*sampleRoom)
	defer sampleRooms.Put(room)
	s, _ := e.readInto(room, rows)
	return s.rows
}

// omit takes the measure without each unit in turn. With no running sums, as for a median, it finds no values.
func (e estimator) omit(rows []int32, unit string) omissions {
	if !e.measure.Macro.IsZero() {
		return e.omitFromMacro(rows, unit)
	}
	if e.kind.omit == nil {
		_, firsts := e.numberUnits(rows, unit)
		unknown := stats.Omitted{Value: math.NaN(), Without: slices.Repeat([]float64{math.NaN()}, len(firsts))}
		return omissions{Omitted: unknown, firsts: firsts}
	}
	return e.kind.omit(e, rows, unit)
}

// ownUnit is the field whose groups the measure counts as one each, or "" where it counts rows.
func (e estimator) ownUnit() string {
	for _, leaf := range e.measure.Leaves() {
		if fields := recipe.Given(leaf.Any, leaf.Task); len(fields) > 0 {
			return fields[0].Text
		}
	}
	return ""
}

// omitFromQuotient serves a measure that is the sum of its values over their number, or over the sum of another field.
func omitFromQuotient(e estimator, rows []int32, unit string) omissions {
	room := sampleRooms.Get().(*sampleRoom)
	defer sampleRooms.Put(room)
	s, _ := e.readInto(room, rows)
	if !e.measure.Weight.IsZero() {
		s.values = s.weighted()
	}
	parts := e.totals(s, unit)
	return omissions{Omitted: stats.OmitFromQuotient(parts.sums, parts.sizes), firsts: parts.firsts}
}

// groupScore is what a group with so many rows and successes adds to a mean over groups, if it counts at all.
type groupScore func(rows, successes int) (score float64, counts bool)

// omitFromGroups serves a measure that is the mean of a score for each value of a field. A unit may hold several such
// groups, or take only some rows from one.
func (e estimator) omitFromGroups(rows []int32, unit, field string, score groupScore) omissions {
	s, _ := e.read(rows)
	groups := e.totals(s, field)
	scores := make([]float64, len(groups.sums))
	for g := range scores {
		scores[g], _ = score(int(groups.sizes[g]), int(groups.sums[g]))
	}

	cells := e.totals(s, unit, field)
	groupOf, _ := e.numberUnits(cells.firsts, field)
	unitOf, firsts := e.numberUnits(cells.firsts, unit)
	lostScore, lostGroups := make([]float64, len(firsts)), make([]float64, len(firsts))
	for cell, u := range unitOf {
		g := groupOf[cell]
		rest, counts := score(int(groups.sizes[g]-cells.sizes[cell]), int(groups.sums[g]-cells.sums[cell]))
		if !counts {
			rest = 0
			lostGroups[u]++
		}
		lostScore[u] += scores[g] - rest
	}
	return omissions{Omitted: stats.OmitFromMean(scores, lostScore, lostGroups), firsts: firsts}
}

// numberUnits gives each row the number of its unit, from 0 as first read, and lists the first row of each unit.
func (e estimator) numberUnits(rows []int32, unit string) (ids, firsts []int32) {
	if unit != "" {
		ids, _ = attempts.NumberGroups(rows, e.frame.Column(unit))
		return ids, firstOfEach(rows, ids)
	}

	ids = make([]int32, len(rows))
	idByRow := map[int32]int32{}
	for i, row := range rows {
		id, seen := idByRow[row]
		if !seen {
			id = int32(len(idByRow))
			idByRow[row] = id
		}
		ids[i] = id
	}
	return ids, firstOfEach(rows, ids)
}

// matchUnits numbers the units of several figures together. ids[i][g] is the number of unit g of parts[i].
func (e estimator) matchUnits(parts []omissions, unit string) (ids [][]int32, firsts []int32) {
	rows := slices.Concat(lists.Map(parts, func(part omissions) []int32 { return part.firsts })...)
	all, firsts := e.numberUnits(rows, unit)
	for _, part := range parts {
		ids = append(ids, all[:len(part.firsts)])
		all = all[len(part.firsts):]
	}
	return ids, firsts
}

// align gives several figures the same units in the same order. A figure stays as it is without a unit that it lacks.
func (e estimator) align(parts []omissions, unit string) (aligned []stats.Omitted, firsts []int32) {
	ids, firsts := e.matchUnits(parts, unit)
	for i, part := range parts {
		without := slices.Repeat([]float64{part.Value}, len(firsts))
		for g, id := range ids[i] {
			without[id] = part.Without[g]
		}
		aligned = append(aligned, stats.Omitted{Value: part.Value, Without: without})
	}
	return aligned, firsts
}
