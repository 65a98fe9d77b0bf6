package attempts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// rowOrder lists the rows that were read by their times, which may be nil, then by their files in an order such as
// recipe.OrderNatural, and then as they were read.
func (l *loader) rowOrder(fileOrder string, times []float64) []uint32 {
	files := l.read.origins.spans()
	if fileOrder == recipe.OrderNatural {
		files = inNaturalOrder(files)
	}
	order := make([]uint32, 0, l.read.len())
	for _, file := range files {
		for row := file.Start; row < file.End; row++ {
			order = append(order, uint32(row))
		}
	}
	if times == nil {
		return order
	}

	byTime := func(a, b uint32) int { return cmp.Compare(times[a], times[b]) }
	if slices.IsSortedFunc(order, byTime) {
		return order
	}
	places := make([]uint32, len(order))
	for place, row := range order {
		places[row] = uint32(place)
	}
	slices.SortFunc(order, func(a, b uint32) int { return cmp.Or(byTime(a, b), cmp.Compare(places[a], places[b])) })
	return order
}

var digitRun = lazy.Compile(`\d+`)

// inNaturalOrder puts run9 before run10.
func inNaturalOrder(files []FileSpan) []FileSpan {
	const widestNumber = 20
	keys := make(map[string]string, len(files))
	for _, file := range files {
		keys[file.File] = digitRun.ReplaceAllStringFunc(file.File, func(digits string) string {
			return strings.Repeat("0", max(0, widestNumber-len(digits))) + digits
		})
	}
	byKey := func(a, b FileSpan) int { return strings.Compare(keys[a.File], keys[b.File]) }
	return slices.SortedStableFunc(slices.Values(files), byKey)
}

// checkFileOrder warns where `dedupe` went by the files' names, and the numbers in those would keep other rows.
func (l *loader) checkFileOrder(keys []uint32, keyCount int, times []float64, keep []bool) {
	rule := l.data.Dedupe
	files := l.read.origins.spans()
	if rule.Order != "" || !slices.Contains(keep, false) || slices.Equal(files, inNaturalOrder(files)) {
		return
	}

	natural, _ := chooseRows(rule, l.rowOrder(recipe.OrderNatural, times), keys, keyCount, times)
	var misplaced []int
	for row := range keep {
		if keep[row] && !natural[row] {
			misplaced = append(misplaced, row)
		}
	}
	if len(misplaced) == 0 {
		return
	}

	rows := units.Plural(len(misplaced), "row")
	message := fmt.Sprintf("`dedupe` takes files in name order, where 10 comes before 9; "+
		"by the numbers in their names, it would replace %s, this among them", rows)
	hint := "write `order: natural` in `dedupe` to go by the numbers, or `order: name` to keep to the names"
	l.problems.Advise(l.rowPos(misplaced[0]), diag.CodeFileOrder, message, hint)
	l.tellReader("Where an attempt occurs twice, the row that counts was chosen by the alphabetical order of "+
		"the files, in which 10 comes before 9. Going by the numbers in their names would replace %s.", rows)
}
