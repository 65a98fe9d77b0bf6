package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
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
		a.checkPlan(data)
		excluded := data.excludedByExperiment(fields)
		for _, e := range data.experiments(data.Frame) {
			a.shortCellsOf(data, e, fields, excluded[keyOf(e.Values)])
		}
	}
	return ran
}

// checkPlan refuses repeats that are planned for an experiment that is not there, and so would check nothing.
func (a *auditor) checkPlan(data dataSet) {
	for _, name := range slices.Sorted(maps.Keys(data.Design.RepeatsBy)) {
		field := data.Design.Within[0]
		var known []string
		for _, value := range data.Frame.Distinct(data.Frame.All(), field.Text) {
			known = append(known, value.String())
		}
		if !slices.Contains(known, name) {
			a.diags.Error(field.Pos, diag.CodeUnknownValue, fmt.Sprintf("`repeats` plans for %s = %q, which no counted row has", field.Text, name), diag.Suggest(name, known))
		}
	}
}

// cellKey is a task and a condition, or where the design has one of them, that one twice.
type cellKey [2]scalar.Value

func keyOfCell(values []scalar.Value) cellKey { return cellKey{values[0], values[len(values)-1]} }

// excludedByExperiment groups the rows that `exclude` dropped. They were attempted, and are disclosed, so they leave no cell short.
func (d dataSet) excludedByExperiment(fields []string) map[string][]measure.Group {
	cells := map[string][]measure.Group{}
	if d.Excluded != nil && d.Group == nil {
		frame := measure.NewFrame("", d.Excluded)
		for _, e := range d.experiments(frame) {
			cells[keyOf(e.Values)] = frame.Split(e.Rows, fields...)
		}
	}
	return cells
}

func (a *auditor) shortCellsOf(data dataSet, e experiment, fields []string, excluded []measure.Group) {
	cells := data.Frame.Split(e.Rows, fields...)
	possible, levels := 1, make([][]scalar.Value, len(fields))
	counted := [2]map[scalar.Value]bool{{}, {}}
	for i, field := range fields {
		levels[i] = data.Frame.Distinct(e.Rows, field)
		possible *= len(levels[i])
	}
	sizes := make(map[cellKey]int, len(cells))
	repeats := make([]int, len(cells))
	for i, cell := range cells {
		key := keyOfCell(cell.Values)
		repeats[i] = data.repeatsIn(cell)
		sizes[key], counted[0][key[0]], counted[1][key[1]] = repeats[i], true, true
	}
	planned, stated := data.plannedRepeats(e, repeats)
	for _, cell := range excluded {
		if key := keyOfCell(cell.Values); counted[0][key[0]] && counted[1][key[1]] {
			sizes[key] += len(cell.Rows)
		}
	}
	short := possible
	for _, size := range sizes {
		if size >= planned {
			short--
		}
	}
	if short == 0 {
		return
	}
	basis := "that others have"
	if stated {
		basis = "planned"
	}
	f := a.findIn(data, data.Name, data.Pos,
		fmt.Sprintf("In %s, %s of %s fell short of the %s %s.", e.name, count(short), units.Plural(possible, "cell"), units.Plural(planned, "attempt"), basis),
		"Run the missing attempts, or find where their rows went: attempts that crash often leave none.")
	// Each step meets a full cell or adds a detail, so this stays linear however many cells are possible.
	for i := 0; i < possible && len(f.Details) < mostDetails && !f.hidden; i++ {
		cell := []scalar.Value{levels[0][i*len(levels[0])/possible]}
		if len(fields) > 1 {
			cell = append(cell, levels[1][i%len(levels[1])])
		}
		if size := sizes[keyOfCell(cell)]; size < planned {
			f.detail("%s: %d of %d", data.name(fields, cell), size, planned)
		}
	}
}

// repeatsIn counts a repeat that was logged twice once, so that it cannot stand in for one that is absent.
func (d dataSet) repeatsIn(cell measure.Group) int {
	if d.Design.Repeat.IsZero() {
		return len(cell.Rows)
	}
	repeats := 0
	for _, repeat := range d.Frame.Split(cell.Rows, d.Design.Repeat.Text) {
		if repeats++; repeat.Values[0].Kind == scalar.Missing {
			repeats += len(repeat.Rows) - 1
		}
	}
	return repeats
}

// plannedRepeats is what the design says; else the fullest cell where repeats are numbered, and the usual one where not.
func (d dataSet) plannedRepeats(e experiment, cellSizes []int) (planned int, stated bool) {
	design := d.Design
	if len(e.Values) > 0 {
		planned = design.RepeatsBy[e.Values[0].String()]
	}
	if planned = cmp.Or(planned, design.Repeats); planned > 0 {
		return planned, true
	}
	frequency := map[int]int{}
	for _, size := range cellSizes {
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
