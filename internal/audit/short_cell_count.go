package audit

import (
	"slices"

	"github.com/recount/recount/internal/scalar"
)

// measureCells lists the first row of each cell of each experiment, and counts the attempts in the cell of each.
func measureCells(data *dataSet) (firsts []int32, countedAt func(first int32) int) {
	frame, fields := data.set.Frame, cellFields(data.def.Design)
	if frame.TellApart(fields...) {
		return frame.All(), func(int32) int { return 1 }
	}

	countRepeats := newRepeatCounter(data)
	counts := make([]int32, frame.Len()) // only at the first rows
	for _, rows := range frame.SplitAll(fields...) {
		firsts = append(firsts, rows[0])
		counts[rows[0]] = int32(countRepeats(rows))
	}
	return firsts, func(first int32) int { return int(counts[first]) }
}

// newRepeatCounter counts a repeat that was logged twice once, so that it cannot stand in for one that is absent. It
// may be asked about each cell once.
func newRepeatCounter(data *dataSet) func(cell []int32) int {
	field := data.def.Design.Repeat
	if field.IsZero() {
		return func(cell []int32) int { return len(cell) }
	}
	codes, levels := data.set.Frame.Column(field.Text).Levels()
	lastCell := slices.Repeat([]int32{-1}, len(levels)) // by repeat: the first row of the last cell that had it
	return func(cell []int32) (repeats int) {
		for _, row := range cell {
			code := codes[row]
			if lastCell[code] != cell[0] || levels[code].Kind == scalar.Missing {
				repeats++
			}
			lastCell[code] = cell[0]
		}
		return repeats
	}
}
