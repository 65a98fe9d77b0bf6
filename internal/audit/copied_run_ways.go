package audit

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/copies"
	"github.com/recount/recount/internal/scalar"
)

// runAxis is one thing by which two attempts at a task can differ.
type runAxis struct {
	column *attempts.Column
	name   func(row int32) string
	isTurn bool
}

// wayToSplit makes runs of rows, and names them.
type wayToSplit struct {
	runs   []runAxis
	slots  []*attempts.Column // no two rows of a run share them all
	byFile bool
}

func (w wayToSplit) split(prints *copies.Prints, rows []int32) *copies.Split {
	return copies.NewSplit(prints, copies.Way{Runs: columnsOf(w.runs), Slots: w.slots, ByFile: w.byFile}, rows)
}

func (w wayToSplit) nameOf(row int32) string {
	names := make([]string, len(w.runs))
	for i, axis := range w.runs {
		names[i] = axis.name(row)
	}
	if len(names) == 1 {
		return names[0]
	}
	return names[0] + " (" + strings.Join(names[1:], ", ") + ")"
}

func (w wayToSplit) isByTurn() bool { return len(w.runs) == 1 && w.runs[0].isTurn }

// suspicion starts a finding.
func (w wayToSplit) suspicion(data *dataSet) string {
	if w.isByTurn() {
		return "The same attempts" + data.inSet() + " seem to be listed more than once"
	}
	return "One run" + data.inSet() + " seems to be a copy of another"
}

func columnsOf(axes []runAxis) []*attempts.Column {
	columns := make([]*attempts.Column, len(axes))
	for i, axis := range axes {
		columns[i] = axis.column
	}
	return columns
}

// waysToSplit goes by file, then by each axis alone, and last by all of them, which gives the smallest runs.
func (l *layout) waysToSplit() []wayToSplit {
	axes := l.designAxes()
	var task []*attempts.Column
	if l.task != "" {
		task = l.columns(l.task)
	}

	var ways []wayToSplit
	place := slices.Concat(task, columnsOf(axes))
	if l.count(append(l.cellFields(), l.repeat)...) < l.frame.Len() {
		if files, several := l.fileAxis(); several {
			inFile := l.ordinals(slices.Concat(place, []*attempts.Column{files.column}))
			slots := append(slices.Clip(place), inFile)
			ways = append(ways, wayToSplit{runs: []runAxis{files}, slots: slots, byFile: true})
		}
		// Without a task, or among the rows of a group, a row's turn is all that there is to pair it by.
		turn := l.ordinals(place)
		if l.task == "" || l.data.def.Group != nil {
			task = append(task, turn)
		} else {
			axes = append(axes, turnAxis(turn))
		}
	}

	// Turns and repeats come first, since a run that is there twice is the likeliest fault.
	for i, axis := range slices.Backward(axes) {
		others := slices.Concat(task, columnsOf(axes[:i]), columnsOf(axes[i+1:]))
		ways = append(ways, wayToSplit{runs: []runAxis{axis}, slots: others})
	}
	if len(axes) > 1 {
		ways = append(ways, wayToSplit{runs: axes, slots: task})
	}
	return ways
}

// designAxes has the fields of the setup that vary, and then the repeat.
func (l *layout) designAxes() []runAxis {
	var axes []runAxis
	add := func(field, prefix string) {
		column := l.frame.Column(field)
		if _, levels := column.Levels(); len(levels) > 1 {
			name := func(row int32) string { return prefix + l.data.name(field, column.Value(int(row))) }
			axes = append(axes, runAxis{column: column, name: name})
		}
	}
	for _, field := range l.setup {
		add(field, "")
	}
	if l.repeat != "" && l.data.publishes(l.repeat) {
		add(l.repeat, "repeat ")
	} else if l.repeat != "" {
		add(l.repeat, "")
	}
	return axes
}

// fileAxis is of no use where there is one file, or about one to a row.
func (l *layout) fileAxis() (axis runAxis, several bool) {
	if 2*len(l.data.set.Files) > l.frame.Len() {
		return runAxis{}, false
	}
	files := l.frame.FileColumn()
	name := func(row int32) string { return files.Value(int(row)).Text }
	return runAxis{column: files, name: name}, files != nil
}

// ordinals numbers each row, from 1, among those that agree with it on some columns.
func (l *layout) ordinals(by []*attempts.Column) *attempts.Column {
	groups, count := attempts.NumberGroups(l.frame.All(), by...)
	seen := make([]float64, count)
	var ordinals attempts.ColumnBuilder
	for row, group := range groups {
		seen[group]++
		ordinals.Set(row, scalar.OfNumber(seen[group]))
	}
	return ordinals.Column(len(groups))
}

// turnAxis tells apart the rows of a task that nothing else does, such as those of two branches of one file.
func turnAxis(turn *attempts.Column) runAxis {
	name := func(row int32) string { return "listing " + turn.Value(int(row)).String() }
	return runAxis{column: turn, name: name, isTurn: true}
}
