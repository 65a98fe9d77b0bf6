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
		inFile := suspect.row / l.rowsOfEach()
		if len(shown) == mostShown || !l.counted.contains(suspect.row) || slices.Contains(shown, inFile) {
			continue
		}
		shown = append(shown, inFile)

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
		start := max(file.Start, file.End-formats.TailRows*l.rowsOfEach())
		tail := looks[firstFrom(start):firstFrom(file.End)]
		for _, row := range l.totalsIn(file, tail) {
			totals = append(totals, suspect{row: row, looksLike: formats.LooksLikeSummary, isAdvisory: true})
		}
	}
	return totals
}

// totalsIn judges the last rows of a file. A total is labelled so, leaves cells empty that the rows above it fill, and
// adds those rows up. Any two of the three will do, since a task can be called "total" and 10 + 20 can be 30 by chance.
func (l *loader) totalsIn(file FileSpan, tail []rowLook) (totals []int) {
	fewestAbove := (formats.FewestWithTotal - 1) * l.rowsOfEach()
	sparest := formats.Look{Filled: math.MaxUint8, Words: math.MaxUint8} // of the ordinary rows so far
	ordinary := 0
	above := FileSpan{Start: file.Start, End: file.End - len(tail)}

	for _, look := range tail {
		row := int(look.row)
		isSparse := ordinary >= fewestAbove && (look.Filled < sparest.Filled || look.Words < sparest.Words)
		isLabelled := look.Label > formats.LooseLabel
		isSparse = isSparse || (isLabelled && l.lacksUsualField(row, above))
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

// lacksUsualField reports whether a row lacks a field that all the rows above it have. A line of JSON that sums up the
// others has as many fields as they do, but other ones.
func (l *loader) lacksUsualField(row int, above FileSpan) bool {
	for _, output := range l.plan.fields {
		column := &l.read.columns[output]
		isLacked := column.value(row).IsMissing()
		for other := above.Start; isLacked && other < above.End; other++ {
			isLacked = !column.value(other).IsMissing()
		}
		if isLacked {
			return true
		}
	}
	return false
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
		stated, _ := amountAt(column, row)
		if termsOf(column, stated, above, isAny).areSummedUpBy(stated, look.Look) ||
			termsOf(column, stated, above, isAlike).areSummedUpBy(stated, look.Look) {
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

// terms describes the numbers that a row may sum up.
type terms struct {
	sum, largest           float64
	count, nonZero, unlike int  // unlike is how many differ from the row's own
	lastOnesAddUp          bool // as for a subtotal
}

// A subtotal must add up this many rows, to this much, or else some run of small scores would always fit.
const (
	fewestInSubtotal = 3
	smallestSubtotal = 20
)

func termsOf(column *cells, stated float64, above FileSpan, isChosen func(row int) bool) (t terms) {
	slack, _ := precisionOf(stated)
	for row := above.End - 1; row >= above.Start; row-- {
		term, isNumber := column.value(row).AsNumber()
		if !isNumber || !isChosen(row) {
			continue
		}
		t.sum += term
		t.largest = max(t.largest, term)
		t.count++
		if term != 0 {
			t.nonZero++
		}
		if term != stated {
			t.unlike++
		}
		if t.nonZero >= fewestInSubtotal && stated >= smallestSubtotal && math.Abs(t.sum-stated) <= slack {
			t.lastOnesAddUp = true
		}
	}
	return t
}

// areSummedUpBy reports whether a row's number is the sum or the mean of the terms.
func (t terms) areSummedUpBy(stated float64, look formats.Look) bool {
	slack, digits := precisionOf(stated)
	isSum := t.nonZero > 1 && math.Abs(t.sum-stated) <= slack
	isSubtotal := t.lastOnesAddUp && look.Label != formats.NoLabel
	// A total that was not kept up to date still dwarfs each of its rows.
	dwarfsTerms := t.nonZero >= fewestInSubtotal && stated > 2*t.largest && stated < 2*t.sum
	isStale := dwarfsTerms && look.Label == formats.SumLabel
	if isSum || isSubtotal || isStale {
		return true
	}

	// An attempt's own score is often near the mean, so it takes a label or many digits.
	const manyDigits = 3
	isLabelled := look.Label == formats.SummaryLabel || (look.Label != formats.NoLabel && stated != math.Trunc(stated))
	mayBeMean := isLabelled || look.Words == 0 || digits >= manyDigits
	return mayBeMean && t.unlike > 1 && math.Abs(t.sum/float64(t.count)-stated) <= slack
}

// precisionOf gives how far a number may have been rounded, and how many digits it has. A single digit is exact.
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
