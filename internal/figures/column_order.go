package figures

import (
	"slices"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// orderAcross orders the columns that stand for the values of a field, unless the author's labels have done so.
func (b *builder) orderAcross(field string, columns []column) {
	if b.labels.ByField[field] == nil {
		sortByNumbers(columns)
	}
}

var numberInLabel = lazy.Compile(`(^-)?\d+(\.\d+)?`)

// sortByNumbers puts 5x5 before 10x10. It leaves alone labels that differ in more than their numbers, as 8k and 1M do.
func sortByNumbers(columns []column) {
	wording := func(c column) string { return numberInLabel.ReplaceAllString(c.label, "0") }
	if len(lists.Distinct(lists.Map(columns, wording))) > 1 {
		return
	}
	numbers := func(c column) []float64 {
		return lists.Map(numberInLabel.FindAllString(c.label, -1), func(digits string) float64 {
			number, _ := scalar.ParseNumber(digits) // the pattern matches only numbers
			return number
		})
	}
	slices.SortStableFunc(columns, func(x, y column) int { return slices.Compare(numbers(x), numbers(y)) })
}
