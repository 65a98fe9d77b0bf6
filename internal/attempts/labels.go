package attempts

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/scalar"
)

// mostCompared is the most levels that a column can have and still be searched for near twins.
const mostCompared = 10_000

// twins are two levels of a field that make two groups but may be one.
type twins struct {
	field         string
	first, second int // their codes
	how, hint     string
	isAdvisory    bool
}

// checkLabels warns of near twins, and of spellings of one number.
func (l *loader) checkLabels(name string, column *Column, as columnType) {
	if column.numeric || len(column.levels) > mostCompared {
		return
	}
	pairs := pairLevels(column.levels, withoutFullStop)
	areItems := func(pair [2]int) bool {
		return plainDecimal.MatchString(column.levels[pair[0]].Text) &&
			plainDecimal.MatchString(column.levels[pair[1]].Text)
	}
	if l.isID(name) && slices.ContainsFunc(pairs, areItems) && countsPastNine(column.levels) {
		pairs = slices.DeleteFunc(pairs, areItems)
	}

	for _, pair := range pairs[:min(len(pairs), mostShown)] {
		found := twins{field: name, first: pair[0], second: pair[1]}
		found.how = "differ only in case, spacing or encoding"
		found.hint = fmt.Sprintf("if they are one, mend the rows or define a field as lower(trim(%s))", name)
		meaning := meaningOf(column.levels[found.first])
		if meaning != meaningOf(column.levels[found.second]) {
			found.how = "differ only by a full stop"
			found.hint = fmt.Sprintf(`if they are one, mend the rows or define a field as trimSuffix(%s, ".")`, name)
			found.isAdvisory = true
		} else if meaning.Kind == scalar.Number {
			found.how = "are equal as numbers or truth values"
			found.hint = fmt.Sprintf("if they are one, define a field as float(%[1]s); "+
				`if they are labels, such as versions, as "v" + %[1]s`, name)
			found.isAdvisory = as.savesIDs
		}
		l.warnOfTwins(found)
	}
}

// pairLevels pairs each level of text with the first that has the same key.
func pairLevels[K comparable](levels []scalar.Value, keyOf func(scalar.Value) K) (pairs [][2]int) {
	firsts := make(map[K]int, len(levels))
	for code, level := range levels {
		if level.Kind != scalar.Text {
			continue
		}
		key := keyOf(level)
		if first, found := firsts[key]; found {
			pairs = append(pairs, [2]int{first, code})
		} else {
			firsts[key] = code
		}
	}
	return pairs
}

// countsPastNine reports whether labels plainly number items, as 2.10 after 2.9 does.
func countsPastNine(levels []scalar.Value) bool {
	if len(levels) > mostVersions {
		return true
	}
	return slices.ContainsFunc(levels, func(level scalar.Value) bool {
		section, digits, _ := strings.Cut(level.Text, ".")
		item, err := strconv.Atoi(digits)
		previous := scalar.OfText(section + "." + strconv.Itoa(item-1))
		return err == nil && item%10 == 0 && slices.Contains(levels, previous)
	})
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

func withoutFullStop(label scalar.Value) scalar.Value {
	return meaningOf(scalar.OfText(strings.TrimSuffix(label.Text, ".")))
}

// invisible matches a terminal's colour codes, and characters that print nothing.
var invisible = lazy.Compile(`\x1b\[[0-9;]*[A-Za-z]|[\p{Cc}\p{Cf}]`)

func (l *loader) warnOfTwins(found twins) {
	column := l.set.Rows.Column(found.field)
	first, second := column.levels[found.first].Text, column.levels[found.second].Text
	message := fmt.Sprintf("%s is %+.60q here and %+.60q elsewhere; they %s, and count as two values",
		found.field, second, first, found.how)

	firstPos := func(code int) diag.Pos {
		return l.rowPos(l.counted.at(slices.Index(column.codes, uint32(code))))
	}
	other := diag.Related{Pos: firstPos(found.first), Message: "the other spelling"}
	l.warner(found.isAdvisory)(firstPos(found.second), diag.CodeSimilarLabels, message, found.hint, other)
	l.problems.TellReader(diag.Doubt{
		Data:    l.data.Name,
		Message: fmt.Sprintf("Two values of “%s” %s, yet count as two.", found.field, found.how),
		Field:   found.field,
		Details: []string{fmt.Sprintf("“%s” and “%s”", first, second)},
	})
}

// checkFolding warns of two ids that were written as different texts, and count as one.
func (l *loader) checkFolding(name string, as columnType) {
	if !l.isID(name) {
		return
	}
	first, second, row := l.read.columns[l.plan.fields[name]].foldedTexts(as)
	if row < 0 {
		return
	}

	message := fmt.Sprintf("%s is %q here and %q elsewhere; they are equal as numbers, and count as one value",
		name, second, first)
	hint := fmt.Sprintf(`if they are two, define a field as "v" + %[1]s; if one, as float(%[1]s)`, name)
	l.problems.Advise(l.rowPos(row), diag.CodeSimilarLabels, message, hint)
	l.tellReader("Two values of “%s” are written differently but are equal as numbers, and count as one.", name)
}
