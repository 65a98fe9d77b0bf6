package attempts

import (
	"fmt"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
)

// identical pairs each counted row with the first that has the same 64-bit hash. To stay in the cache, it first
// sets aside the many rows whose hash shares its leading bits with no other's.
func identical(hashes []uint64, rows selection) (pairs [][2]int) {
	width := bits.Len(uint(rows.n)) + 4
	once, twice := make([]uint64, 1<<width/64+1), make([]uint64, 1<<width/64+1)
	for i := range rows.n {
		slot := hashes[rows.at(i)] >> (64 - width)
		twice[slot/64] |= once[slot/64] & (1 << (slot % 64))
		once[slot/64] |= 1 << (slot % 64)
	}
	first := map[uint64]uint32{}
	for i := range rows.n {
		hash := hashes[rows.at(i)]
		if slot := hash >> (64 - width); twice[slot/64]&(1<<(slot%64)) == 0 {
			continue
		}
		if earlier, known := first[hash]; known {
			pairs = append(pairs, [2]int{int(earlier), i})
		} else {
			first[hash] = uint32(i)
		}
	}
	return pairs
}

// checkSuspects warns of the first row that does not look like an attempt and is still counted.
func (l *loading) checkSuspects() {
	for _, s := range l.suspects {
		if _, counted := slices.BinarySearch(l.rows.rows, uint32(s.row)); counted || l.rows.n == l.Len() {
			l.problems.Warn(l.rowPos(s.row), diag.CodeNotAnAttempt, "this row looks like "+s.what+", but is counted as an attempt", "delete it, or leave it out with `exclude`")
			return
		}
	}
}

// mostCompared is the most levels that a column can have and still be searched for near twins.
const mostCompared = 10_000

// checkLabels warns of two values that make two groups but may be one: near twins, or spellings of one number.
func (l *loading) checkLabels(name string, column *Column) {
	if column.numeric || len(column.levels) > mostCompared {
		return
	}
	known := make(map[scalar.Value]int, len(column.levels))
	for code, level := range column.levels {
		if level.Kind != scalar.Text {
			continue
		}
		meaning := scalar.OfText(fold(level.Text))
		how, hint := "differ only in case, spacing or encoding", "if they are one, mend the rows or define a field as lower(trim(%[1]s))"
		if n, ok := level.AsNumber(); ok && math.Abs(n) < largestExact {
			meaning = scalar.OfNumber(n)
			how, hint = "are equal as numbers or truth values", `if they are one, define a field as float(%[1]s); if they are labels, such as versions, as "v" + %[1]s`
		}
		twin, found := known[meaning]
		if known[meaning] = code; found {
			rowOf := func(code int) diag.Pos { return l.rowPos(l.rows.at(slices.Index(column.codes, uint32(code)))) }
			l.problems.Warn(rowOf(code), diag.CodeSimilarLabels,
				fmt.Sprintf("%s is %+.60q here and %+.60q elsewhere; they %s, and count as two values", name, level.Text, column.levels[twin].Text, how),
				fmt.Sprintf(hint, name), diag.Related{Pos: rowOf(twin), Message: "the other spelling"})
			return
		}
	}
}

func fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		text = invisible.ReplaceAllString(text, "")
	}
	return norm.NFKC.String(strings.ToLower(strings.Join(strings.Fields(text), "")))
}

// invisible matches a terminal's colour codes, and characters that print nothing.
var invisible = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]|[\p{Cc}\p{Cf}]`)
