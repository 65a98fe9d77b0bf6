package audit

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/attempts"
)

var (
	// spentName matches what an attempt used up, and elapsedName the part of that which no two runs repeat.
	spentName   = regexp.MustCompile(`token|cost|usd|steps$|turns$|` + elapsedName.String())
	elapsedName = regexp.MustCompile(`duration|latency|elapsed|second|secs?$|time$|times$|ms$`)

	// givenName matches what is settled before an attempt starts, and so is no sign of a copy.
	givenName = regexp.MustCompile(`input|prompt|tokensin$|cache|limit|max|timeout|budget|human|expected|items$`)
	// momentName matches when an attempt ran, which a copy may have anew.
	momentName = regexp.MustCompile(`stamp|start|end(ed)?(time|ms|at)|finish|created|updated|date|epoch|unix`)
)

func isSpent(field attempts.Sampled) bool {
	name := plainName(field.Path)
	isOther := givenName.MatchString(name) || momentName.MatchString(name)
	return spentName.MatchString(name) && !isOther && field.Numbers > 0
}

// fingerprints has a hash of each row's outcomes and quantities. Ids and times are left out.
type fingerprints struct {
	layout *layout
	fields []string
	hashes []uint64

	// Few studies need these, and so each is worked out when first asked for.
	cellIDs func() ([]int32, int)
	cells   func() []cellPrint

	// fine has the fields in which two attempts seldom agree by chance, such as tokens.
	fine    [][]float64
	elapsed [][]float64 // those of them that are durations
}

func newFingerprints(l *layout) *fingerprints {
	p := &fingerprints{layout: l, hashes: make([]uint64, l.frame.Len())}
	p.cellIDs = sync.OnceValues(func() ([]int32, int) { return l.number(l.cellFields()...) })
	p.cells = sync.OnceValue(p.describeCells)
	for _, field := range append(l.data.valueFields(), l.data.fieldsLike(isSpent)...) {
		if p.takes(field) {
			p.add(field)
		}
	}
	for _, field := range p.fields {
		p.noteIfFine(field)
	}
	return p
}

func (p *fingerprints) takes(field string) bool {
	l := p.layout
	isPlace := field == l.repeat || field == l.data.def.Time.Text || slices.Contains(l.cellFields(), field)
	if isPlace || l.frame.Column(field) == nil || slices.Contains(p.fields, field) {
		return false
	}

	values, _ := l.frame.Column(field).Numbers()
	first := slices.IndexFunc(values, func(value float64) bool { return !math.IsNaN(value) })
	return first >= 0 && !isMoment(field, values[first])
}

// isMoment tells a time such as wall_time: 1790000000 from a duration.
func isMoment(field string, value float64) bool {
	const epoch2001 = 1e9
	return strings.Contains(plainName(field), "time") && value > epoch2001
}

func (p *fingerprints) add(field string) {
	const multiplier, halfWord = 0x9e3779b97f4a7c15, 32 // as in Fibonacci hashing
	p.fields = append(p.fields, field)
	values, _ := p.layout.frame.Column(field).Numbers()
	for row, value := range values {
		bits := math.Float64bits(value)
		hash := (p.hashes[row] ^ bits ^ bits>>halfWord) * multiplier
		p.hashes[row] = hash ^ hash>>halfWord
	}
}

// noteIfFine takes a field that has many values, unless the task decides them though it does not decide the others.
func (p *fingerprints) noteIfFine(field string) {
	name := plainName(field)
	values, _ := p.layout.frame.Column(field).Numbers()
	if !spentName.MatchString(name) || givenName.MatchString(name) || !p.hasManyValues(values) {
		return
	}
	sameValue := func(a, b int32) bool { return math.Float64bits(values[a]) == math.Float64bits(values[b]) }
	if p.holdsInEachTask(sameValue) && !p.holdsInEachTask(p.agree) {
		return
	}
	p.fine = append(p.fine, values)
	if elapsedName.MatchString(name) {
		p.elapsed = append(p.elapsed, values)
	}
}

// hasManyValues looks at rows from all over the frame. In a small one, each value may be there a few times.
func (p *fingerprints) hasManyValues(values []float64) bool {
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
func (p *fingerprints) holdsInEachTask(same func(a, b int32) bool) bool {
	l := p.layout
	if l.task == "" {
		return false
	}
	codes, levels := l.frame.Column(l.task).Levels()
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

func (p *fingerprints) agree(a, b int32) bool { return p.hashes[a] == p.hashes[b] }

// cellOf gives the number of a row's task and setup.
func (p *fingerprints) cellOf(row int32) int32 {
	ids, _ := p.cellIDs()
	return ids[row]
}

// cellPrint says how far the rows of one cell agree.
type cellPrint struct {
	rows   int
	last   uint64
	varies bool
}

func (p *fingerprints) describeCells() []cellPrint {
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
