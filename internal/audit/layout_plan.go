package audit

import (
	"cmp"
	"slices"
)

// commonestLength is the length that most groups have, and of equally common ones the least. It is 0 without groups.
func commonestLength(groups [][]int32) int {
	frequency := map[int]int{}
	for _, rows := range groups {
		frequency[len(rows)]++
	}
	commonest := 0
	for length, count := range frequency {
		if count > frequency[commonest] || (count == frequency[commonest] && length < commonest) {
			commonest = length
		}
	}
	return commonest
}

// plannedLength is how many rows each of one setup's cells should have: what the design says, or else what most have.
func (l *layout) plannedLength(cells [][]int32) int {
	design := l.data.def.Design
	own := 0
	if len(design.RepeatsBy) > 0 && slices.Contains(l.setup, design.Within[0].Text) {
		experiment := l.frame.Column(design.Within[0].Text).Value(int(cells[0][0]))
		own = design.RepeatsBy[experiment.String()]
	}
	return cmp.Or(own, design.Repeats, commonestLength(cells))
}

// cellsPerShortOne says when few cells fall short of a plan. If more do, the longer ones may be all that are complete.
const cellsPerShortOne = 10

// mostlyKeepTo reports whether most of some cells have the planned length, and hardly any fall short of it.
func mostlyKeepTo(cells [][]int32, planned int) bool {
	short := countShorter(cells, planned)
	exact := countShorter(cells, planned+1) - short
	return 2*exact > len(cells) && short*cellsPerShortOne <= len(cells)
}

func countShorter(cells [][]int32, length int) (count int) {
	for _, rows := range cells {
		if len(rows) < length {
			count++
		}
	}
	return count
}
