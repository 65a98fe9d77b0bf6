// Package copies finds two runs that agree on more than chance allows. It reduces each row to a hash of its values,
// splits the rows into runs in a way that it is given, and compares the rows that two runs have in the same slot.
package copies

import (
	"math"
	"slices"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
)

// Prints has a hash of each row's outcomes and quantities.
type Prints struct {
	tasks  *attempts.Column // nil where the rows have none
	hashes []uint64

	// Few studies need these, and so each is worked out when first asked for.
	cellIDs func() ([]int32, int)
	cells   func() []cellPrint
	sharing func() []int32

	// fine has the fields in which two attempts seldom agree by chance, such as tokens.
	fine    [][]float64
	elapsed [][]float64 // those of them that are durations
}

// NewPrints hashes some numeric fields of a frame. The task may be empty. Rows that agree on the cell's columns are
// repeats of one another.
func NewPrints(frame *measure.Frame, fields []string, task string, cell []*attempts.Column) *Prints {
	p := &Prints{tasks: frame.Column(task), hashes: bulk.Make[uint64](frame.Len(), frame.Len())}
	p.cellIDs = sync.OnceValues(func() ([]int32, int) { return attempts.NumberGroups(frame.All(), cell...) })
	p.cells = sync.OnceValue(p.describeCells)
	p.sharing = sync.OnceValue(p.sharingRows)

	const blockRows = 1024
	values := make([]float64, blockRows)
	for rows := range slices.Chunk(frame.All(), blockRows) {
		for _, field := range fields {
			frame.Column(field).Gather(values, rows)
			addToHashes(p.hashes[rows[0]:], values[:len(rows)])
		}
	}
	for _, field := range lists.Where(fields, guess.IsWork) {
		values, _ := frame.Column(field).Numbers()
		p.noteIfFine(field, values)
	}
	return p
}

func addToHashes(hashes []uint64, values []float64) {
	const multiplier, halfWord = 0x9e3779b97f4a7c15, 32 // as in Fibonacci hashing
	for i, value := range values {
		bits := math.Float64bits(value)
		hash := (hashes[i] ^ bits ^ bits>>halfWord) * multiplier
		hashes[i] = hash ^ hash>>halfWord
	}
}

// noteIfFine takes a measure of work that has many values. One that is the same on every attempt at a task, while
// other fields vary, is a property of the task, and is left out.
func (p *Prints) noteIfFine(field string, values []float64) {
	if !hasManyValues(values) {
		return
	}
	sameValue := func(a, b int32) bool { return math.Float64bits(values[a]) == math.Float64bits(values[b]) }
	if p.holdsInEachTask(sameValue) && !p.holdsInEachTask(p.agree) {
		return
	}
	p.fine = append(p.fine, values)
	if guess.IsElapsed(field) {
		p.elapsed = append(p.elapsed, values)
	}
}

// hasManyValues looks at rows from all over the frame. In a small one, each value may be there a few times.
func hasManyValues(values []float64) bool {
	const sampled, enough, fewest, mostCopies = 1000, 40, 4, 4
	seen := map[float64]bool{}
	for row := 0; row < len(values); row += len(values)/sampled + 1 {
		if values[row] > 0 {
			seen[values[row]] = true
		}
	}
	return len(seen) >= min(enough, max(fewest, len(values)/mostCopies))
}

// holdsInEachTask reports whether every row is the same as the first of its task.
func (p *Prints) holdsInEachTask(same func(a, b int32) bool) bool {
	if p.tasks == nil {
		return false
	}
	codes, levels := p.tasks.Levels()
	firsts := slices.Repeat([]int32{-1}, len(levels))
	for row, code := range codes {
		if firsts[code] < 0 {
			firsts[code] = int32(row)
		} else if !same(firsts[code], int32(row)) {
			return false
		}
	}
	return true
}

func (p *Prints) agree(a, b int32) bool { return p.hashes[a] == p.hashes[b] }

// cellOf gives the number of a row's task and setup.
func (p *Prints) cellOf(row int32) int32 {
	ids, _ := p.cellIDs()
	return ids[row]
}

// cellPrint says how far the rows of one cell agree.
type cellPrint struct {
	rows   int
	last   uint64
	varies bool
}

func (p *Prints) describeCells() []cellPrint {
	ids, count := p.cellIDs()
	cells := make([]cellPrint, count)
	for row, id := range ids {
		cell := &cells[id]
		cell.varies = cell.varies || (cell.rows > 0 && cell.last != p.hashes[row])
		cell.last = p.hashes[row]
		cell.rows++
	}
	return cells
}

// countUsed is how many of some fields a row has used any of.
func countUsed(fields [][]float64, row int32) (count int) {
	for _, values := range fields {
		if values[row] > 0 {
			count++
		}
	}
	return count
}
