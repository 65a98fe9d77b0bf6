package audit

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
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
	var experiment []scalar.Value
	if len(design.RepeatsBy) > 0 && slices.Contains(l.setup, design.Within[0].Text) {
		experiment = append(experiment, l.frame.Column(design.Within[0].Text).Value(int(cells[0][0])))
	}
	return cmp.Or(design.RepeatsIn(experiment), commonestLength(cells))
}

// A plan holds if at most one cell in so many falls short of it. If more do, the longer cells may be the complete ones.
const cellsPerShortOne = 10

// mostlyKeepTo reports whether most of some cells have the planned length, and hardly any fall short of it.
func mostlyKeepTo(cells [][]int32, planned int) bool {
	short := countShorter(cells, planned)
	exact := countShorter(cells, planned+1) - short
	return 2*exact > len(cells) && short*cellsPerShortOne <= len(cells)
}

func countShorter(cells [][]int32, length int) int {
	return lists.Count(cells, func(rows []int32) bool { return len(rows) < length })
}

func differInLength(groups [][]int32) bool {
	return slices.ContainsFunc(groups, func(rows []int32) bool { return len(rows) != len(groups[0]) })
}
