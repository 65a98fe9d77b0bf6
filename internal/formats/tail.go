package formats

import (
	"math"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/scalar"
)

// A file's totals are among its last TailRows rows, and have at least two rows above them.
const (
	TailRows        = 8
	FewestWithTotal = 3
)

// Label is what a row calls itself.
type Label uint8

// The labels, from the weakest.
const (
	NoLabel      Label = iota
	LooseLabel         // it starts or ends like a summary's: "Total tokens", "All tasks"
	SumLabel           // "Total"
	SummaryLabel       // "Mean" or "Overall", which may stand over sums or means
)

var labels = map[Label]string{
	SumLabel: "total totals subtotal sum gesamt summe somme totale totaal suma soma итого всего 合计 总计 合計 總計 합계",
	SummaryLabel: "average avg mean overall all summary aggregate mittelwert durchschnitt moyenne promedio média " +
		"gemiddelde среднее 平均 平均值 평균",
}

var labelsByWord = func() map[string]Label {
	byWord := map[string]Label{}
	for label, words := range labels {
		for word := range strings.FieldsSeq(words) {
			byWord[word] = label
		}
	}
	return byWord
}()

// labelOf passes over marks and numbers, as in "**Total:**" and "TOTAL (12)", but not those of a name such as sum_2.
func labelOf(text string) Label {
	const longestLabel = 32
	if len(text) > longestLabel {
		return NoLabel
	}

	words := make([]string, 0, longestLabel/2)
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if strings.ContainsFunc(word, unicode.IsLetter) {
			words = append(words, strings.TrimFunc(word, isMark))
		}
	}
	switch {
	case len(words) == 0:
		return NoLabel
	case len(words) == 1:
		return labelsByWord[words[0]]
	case labelsByWord[words[0]] != NoLabel || labelsByWord[words[len(words)-1]] != NoLabel:
		return LooseLabel
	}
	return NoLabel
}

func isMark(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Look is what all the cells of a row, wanted or not, show of whether it is a total.
type Look struct {
	Label  Label
	Filled uint8 // cells that hold something
	Words  uint8 // those that hold neither a number nor a truth value
}

// labelCells is how many of a row's first cells can hold its label.
const labelCells = 3

// AddCell adds the text of the next cell.
func (l *Look) AddCell(text string) {
	if text == "" || l.Filled == math.MaxUint8 {
		return
	}
	if l.Filled < labelCells {
		l.AddName(text)
	}
	l.Filled++

	_, isValue := scalar.OfText(strings.Trim(text, "$%")).AsNumber()
	isFraction := strings.Trim(text, "0123456789/,. ") == ""
	if !isValue && !isFraction {
		l.Words++
	}
}

// AddName adds a text that may say what the row is.
func (l *Look) AddName(text string) { l.Label = max(l.Label, labelOf(text)) }

// Tail remembers the last rows of a piece of text, so that no other row need be looked at whole.
type Tail struct {
	records [TailRows]Record
	count   int
}

// Record is the text of a row, and the key that it stands under, if any.
type Record struct{ Key, Text string }

// Keep notes a row that the sink was given.
func (t *Tail) Keep(record Record) {
	t.records[t.count%TailRows] = record
	t.count++
}

// Flush describes the rows to the text's sink, and forgets them. A piece does not know whether later ones hold rows.
func (t *Tail) Flush(text *Text, look func(Record) Look) {
	isWholeFile := text.Final && text.Start == Place{Line: 1}
	if !isWholeFile || t.count >= FewestWithTotal {
		for back := min(t.count, TailRows); back > 0; back-- {
			text.Sink.Describe(back, look(t.records[(t.count-back)%TailRows]))
		}
	}
	*t = Tail{}
}
