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

// identical pairs each counted row with the first that has the same 64-bit hash, unless that is 0. To stay in the
// cache, it first sets aside the many rows whose hash shares its leading bits with no other's.
func identical(hashes []uint64, rows selection) (pairs [][2]int) {
	const spareBits = 4 // so that there are at least 16 slots to a row
	slotBits := bits.Len(uint(rows.count)) + spareBits
	seen := newBitSet(1 << slotBits)
	shared := newBitSet(1 << slotBits)
	for i := range rows.count {
		slot := hashes[rows.at(i)] >> (64 - slotBits)
		if seen.has(slot) {
			shared.add(slot)
		}
		seen.add(slot)
	}

	firsts := map[uint64]uint32{}
	for i := range rows.count {
		hash := hashes[rows.at(i)]
		if hash == 0 || !shared.has(hash>>(64-slotBits)) {
			continue
		}
		if first, known := firsts[hash]; known {
			pairs = append(pairs, [2]int{int(first), i})
		} else {
			firsts[hash] = uint32(i)
		}
	}
	return pairs
}

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, size/64+1) }

func (s bitSet) add(n uint64) { s[n/64] |= 1 << (n % 64) }

func (s bitSet) has(n uint64) bool { return s[n/64]&(1<<(n%64)) != 0 }

// checkSuspects warns of the first row that does not look like an attempt and is still counted.
func (l *loader) checkSuspects() {
	for _, suspect := range l.read.suspects {
		if l.counted.contains(suspect.row) {
			message := "this row looks like " + suspect.looksLike + ", but is counted as an attempt"
			hint := "delete it, or leave it out with `exclude`"
			l.problems.Warn(l.rowPos(suspect.row), diag.CodeNotAnAttempt, message, hint)
			told := "A row that looks like " + suspect.looksLike + " is counted as an attempt."
			l.problems.TellReader(diag.Doubt{Data: l.data.Name, Message: told})
			return
		}
	}
}

// mostCompared is the most levels that a column can have and still be searched for near twins.
const mostCompared = 10_000

// checkLabels warns of two values that make two groups but may be one: near twins, or spellings of one number.
func (l *loader) checkLabels(name string, column *Column) {
	if column.numeric || len(column.levels) > mostCompared {
		return
	}
	codesByMeaning := make(map[scalar.Value]int, len(column.levels))
	for code, level := range column.levels {
		if level.Kind != scalar.Text {
			continue
		}
		meaning := meaningOf(level)
		if twin, found := codesByMeaning[meaning]; found {
			l.warnOfTwins(name, column, code, twin)
			return
		}
		codesByMeaning[meaning] = code
	}
}

// meaningOf is the number that a label spells, or else its text without the differences that are hard to see.
func meaningOf(label scalar.Value) scalar.Value {
	n, isNumber := label.AsNumber()
	if isNumber && math.Abs(n) < largestExact {
		return scalar.OfNumber(n)
	}

	text := label.Text
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		text = invisible.ReplaceAllString(text, "")
	}
	text = strings.Join(strings.Fields(text), "")
	return scalar.OfText(norm.NFKC.String(strings.ToLower(text)))
}

// invisible matches a terminal's colour codes, and characters that print nothing.
var invisible = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]|[\p{Cc}\p{Cf}]`)

func (l *loader) warnOfTwins(name string, column *Column, code, twin int) {
	how := "differ only in case, spacing or encoding"
	hint := fmt.Sprintf("if they are one, mend the rows or define a field as lower(trim(%s))", name)
	if meaningOf(column.levels[code]).Kind == scalar.Number {
		how = "are equal as numbers or truth values"
		hint = fmt.Sprintf("if they are one, define a field as float(%[1]s); "+
			`if they are labels, such as versions, as "v" + %[1]s`, name)
	}
	message := fmt.Sprintf("%s is %+.60q here and %+.60q elsewhere; they %s, and count as two values",
		name, column.levels[code].Text, column.levels[twin].Text, how)

	firstPos := func(code int) diag.Pos {
		return l.rowPos(l.counted.at(slices.Index(column.codes, uint32(code))))
	}
	other := diag.Related{Pos: firstPos(twin), Message: "the other spelling"}
	l.problems.Warn(firstPos(code), diag.CodeSimilarLabels, message, hint, other)
	l.problems.TellReader(diag.Doubt{
		Data:    l.data.Name,
		Message: fmt.Sprintf("Two values of “%s” %s, yet count as two.", name, how),
		Field:   name,
		Details: []string{fmt.Sprintf("“%s” and “%s”", column.levels[twin].Text, column.levels[code].Text)},
	})
}
