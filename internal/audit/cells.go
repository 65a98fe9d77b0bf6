package audit

import (
	"cmp"
	"fmt"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

func (a *auditor) shortCells() (ran bool) {
	for _, data := range a.real {
		design := data.Design
		fields := recipe.Texts(recipe.Given(design.Task, design.Condition))
		// With one of the two, cells can differ in size by design, unless repeats are spoken of.
		if len(fields) == 0 || (design.Task.IsZero() && design.Repeat.IsZero() && design.Repeats == 0 && design.RepeatsBy == nil) {
			continue
		}
		ran = true
		for _, e := range data.experiments(data.Frame) {
			a.shortCellsOf(data, e, fields)
		}
	}
	return ran
}

func (a *auditor) shortCellsOf(data dataSet, e experiment, fields []string) {
	cells := data.Frame.Split(e.Rows, fields...)
	planned, stated := plannedRepeats(data.Design, e, cells)
	possible, levels := 1, make([][]scalar.Value, len(fields))
	for i, field := range fields {
		levels[i] = data.Frame.Distinct(e.Rows, field)
		possible *= len(levels[i])
	}
	short := possible - len(cells)
	for _, cell := range cells {
		if len(cell.Rows) < planned {
			short++
		}
	}
	if short == 0 {
		return
	}
	message := fmt.Sprintf("In %s, %s of %s fell short of the %s ", e.name, count(short), units.Plural(possible, "cell"), units.Plural(planned, "attempt"))
	if stated {
		message += "planned."
	} else {
		message += "that others have."
	}
	f := a.findIn(data, data.Name, data.Pos, message, "Run the missing attempts, or find where their rows went: attempts that crash often leave none.")
	present := make(map[[2]scalar.Value]bool, len(cells))
	for _, cell := range cells {
		present[[2]scalar.Value{cell.Values[0], cell.Values[len(fields)-1]}] = true
	}
	for i := 0; len(cells) < possible && i < len(levels[0]) && len(f.Details) < mostDetails && !f.hidden; i++ {
		for _, condition := range levels[1] {
			if cell := [2]scalar.Value{levels[0][i], condition}; !present[cell] {
				f.detail("%s: 0 of %d", data.name(fields, cell[:]), planned)
			}
		}
	}
	for _, cell := range cells {
		if len(cell.Rows) < planned {
			f.detail("%s: %d of %d", data.name(fields, cell.Values), len(cell.Rows), planned)
		}
	}
}

// plannedRepeats is what the design says; else the fullest cell where repeats are numbered, and the usual one where not.
func plannedRepeats(design recipe.Design, e experiment, cells []measure.Group) (planned int, stated bool) {
	if len(e.Values) > 0 {
		planned = design.RepeatsBy[e.Values[0].String()]
	}
	if planned = cmp.Or(planned, design.Repeats); planned > 0 {
		return planned, true
	}
	frequency := map[int]int{}
	for _, cell := range cells {
		size := len(cell.Rows)
		if design.Repeat.IsZero() {
			frequency[size]++
		}
		if frequency[size] > frequency[planned] || (frequency[size] == frequency[planned] && size > planned) {
			planned = size
		}
	}
	return planned, false
}

func (a *auditor) duplicateRows() bool {
	for _, data := range a.real {
		if len(data.Identical) == 0 {
			continue
		}
		f := a.findIn(data, data.Name, data.Pos,
			fmt.Sprintf("In %s, an earlier row is repeated exactly by %s of %s.", data.Name, count(len(data.Identical)), units.Plural(data.Attempts.Len(), "row")),
			"If they were logged twice, add `dedupe`. If they are separate attempts, add a `key` of the fields that tell them apart.")
		for _, pair := range data.Identical[:min(len(data.Identical), mostDetails)] {
			first := data.Attempts.Origin(pair[0])
			f.row(data.Attempts, int32(pair[1]), fmt.Sprintf("the same as %s:%d", first.File, first.Line))
			f.detail("%s:%d repeats %s:%d", data.Attempts.Origin(pair[1]).File, data.Attempts.Origin(pair[1]).Line, first.File, first.Line)
		}
	}
	return true
}
