package attempts

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
)

// rowLook is the look of a row that may be among the last of its file.
type rowLook struct {
	row uint32
	formats.Look
}

func (s *sink) Describe(back int, look formats.Look) {
	s.batch.looks = append(s.batch.looks, rowLook{row: uint32(s.batch.len() - back), Look: look})
}

// checkSuspects warns of the first few rows that do not look like attempts and are still counted.
func (l *loader) checkSuspects() {
	suspects := slices.Concat(l.read.suspects, l.findTotals())
	var shown []int
	for _, suspect := range suspects {
		if len(shown) == mostShown || !l.counted.contains(suspect.row) || slices.Contains(shown, suspect.row) {
			continue
		}
		shown = append(shown, suspect.row)

		message := "this row looks like " + suspect.looksLike + ", but is counted as an attempt"
		hint := "delete it, or leave it out with `exclude`"
		l.warner(suspect.isAdvisory)(l.rowPos(suspect.row), diag.CodeNotAnAttempt, message, hint)
		l.tellReader("A row that looks like %s is counted as an attempt.", suspect.looksLike)
	}
}

// findTotals looks for rows of totals or means at the end of each file.
func (l *loader) findTotals() (totals []suspect) {
	looks := l.read.looks
	firstFrom := func(row int) int {
		at, _ := slices.BinarySearchFunc(looks, row, func(look rowLook, row int) int {
			return cmp.Compare(int(look.row), row)
		})
		return at
	}

	for _, file := range l.read.origins.spans() {
		tail := looks[firstFrom(max(file.Start, file.End-formats.TailRows)):firstFrom(file.End)]
		for _, row := range l.totalsIn(file, tail) {
			totals = append(totals, suspect{row: row, looksLike: formats.LooksLikeSummary, isAdvisory: true})
		}
	}
	return totals
}

// totalsIn judges the last rows of a file. A total is labelled so, leaves cells empty that the rows above it fill, and
// adds those rows up. Any two of the three will do, since a task can be called "total" and 10 + 20 can be 30 by chance.
func (l *loader) totalsIn(file FileSpan, tail []rowLook) (totals []int) {
	const fewestAbove = formats.FewestWithTotal - 1
	sparest := formats.Look{Filled: math.MaxUint8, Words: math.MaxUint8} // of the ordinary rows so far
	ordinary := 0
	above := FileSpan{Start: file.Start, End: file.End - len(tail)}

	for _, look := range tail {
		row := int(look.row)
		isSparse := ordinary >= fewestAbove && (look.Filled < sparest.Filled || look.Words < sparest.Words)
		isLabelled := look.Label > formats.LooseLabel
		isOdd := row-file.Start >= fewestAbove && (isSparse || look.Label != formats.NoLabel)
		if isOdd && ((isSparse && isLabelled) || l.addsUp(look, above)) {
			totals = append(totals, row)
			continue
		}

		if len(totals) == 0 {
			above.End = row + 1
		}
		ordinary++
		sparest.Filled = min(sparest.Filled, look.Filled)
		sparest.Words = min(sparest.Words, look.Words)
	}
	return totals
}

// addsUp reports whether at least half of a row's amounts are the sums or means of some rows above it: of all of
// them, or of those that share its labels.
func (l *loader) addsUp(look rowLook, above FileSpan) bool {
	row := int(look.row)
	var amounts, shared []*cells
	for name, output := range l.plan.fields {
		column := &l.read.columns[output]
		code := column.code(row)
		if code >= firstEntry && slices.Contains(column.codes[above.Start:above.End], code) {
			shared = append(shared, column)
		} else if _, isAmount := amountAt(column, row); isAmount && !l.isID(name) {
			amounts = append(amounts, column)
		}
	}

	isAny := func(int) bool { return true }
	isAlike := func(other int) bool {
		return !slices.ContainsFunc(shared, func(column *cells) bool { return column.code(other) != column.code(row) })
	}
	matches := 0
	for _, column := range amounts {
		if sumsUp(column, look, above, isAny) || (len(shared) > 0 && sumsUp(column, look, above, isAlike)) {
			matches++
		}
	}
	return matches > 0 && 2*matches >= len(amounts)
}

// amountAt is a row's number, which may be written as text.
func amountAt(column *cells, row int) (amount float64, ok bool) {
	value := column.value(row)
	amount, ok = value.AsNumber()
	return amount, ok && value.Kind != expression.Bool
}

// A labelled row may add up only the last rows, as a subtotal does. It must add up this many, to this much, or else some
// run of small scores would always fit.
const (
	fewestInSubtotal = 3
	smallestSubtotal = 20
)

// sumsUp reports whether a row's number is the sum or the mean of the chosen rows above it.
func sumsUp(column *cells, look rowLook, above FileSpan, isChosen func(row int) bool) bool {
	stated, _ := amountAt(column, int(look.row))
	slack, digits := precisionOf(stated)
	mayBeSubtotal := look.Label != formats.NoLabel && stated >= smallestSubtotal

	var sum float64
	var terms, nonZero, unlike int
	for row := above.End - 1; row >= above.Start; row-- {
		term, isNumber := column.value(row).AsNumber()
		if !isNumber || !isChosen(row) {
			continue
		}
		sum += term
		terms++
		if term != 0 {
			nonZero++
		}
		if term != stated {
			unlike++
		}
		if mayBeSubtotal && nonZero >= fewestInSubtotal && math.Abs(sum-stated) <= slack {
			return true
		}
	}
	if nonZero > 1 && math.Abs(sum-stated) <= slack {
		return true
	}

	// An attempt's own score is often near the mean, so it takes a label or many digits.
	const manyDigits = 3
	mayBeMean := look.Label == formats.SummaryLabel || look.Words == 0 || digits >= manyDigits ||
		(look.Label != formats.NoLabel && stated != math.Trunc(stated))
	return mayBeMean && unlike > 1 && math.Abs(sum/float64(terms)-stated) <= slack
}

// precisionOf gives how far a number may have been rounded, and how many digits it has. 1 is not taken for 1.4 or 0.995.
func precisionOf(n float64) (slack float64, digits int) {
	const (
		mostRounding = 0.02
		floatError   = 1e-9
	)
	whole, decimals, _ := strings.Cut(expression.OfNumber(math.Abs(n)).Spelling(), ".")
	digits = len(strings.Trim(whole+decimals, "0"))
	slack = floatError * math.Abs(n)
	if len(whole)+len(decimals) > 1 {
		slack += min(math.Pow10(-len(decimals))/2, mostRounding*math.Abs(n))
	}
	return slack, digits
}
