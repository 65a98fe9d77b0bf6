package formats

import (
	"math"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/scalar"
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

var wordsByLabel = map[Label]string{
	SumLabel: "total totals subtotal sum gesamt summe somme totale totaal suma soma итого всего 合计 总计 合計 總計 합계",
	SummaryLabel: "average avg mean overall all summary aggregate mittelwert durchschnitt moyenne promedio média " +
		"gemiddelde среднее 平均 平均值 평균",
}

var labelsByWord = func() map[string]Label {
	byWord := map[string]Label{}
	for label, words := range wordsByLabel {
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
