package measure

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// plan is what one experiment was meant to hold: each of its conditions on each of its tasks, so many times.
type plan struct {
	frame  *Frame // of the counted rows
	design recipe.Design
	rows   []int32 // those of the experiment

	tasks, conditions []int32 // the first row of each
	cells             map[cellKey]*planCell
	repeats           int
}

// cellKey is a task and a condition. One that the design lacks is missing.
type cellKey struct{ task, condition scalar.Value }

// planCell is the attempts that were made at one task under one condition.
type planCell struct {
	counted  int
	attempts int                   // the excluded too; rows that share a repeat are one attempt
	repeats  map[scalar.Value]bool // of those attempts
}

// plans has one for each experiment with counted rows.
func (s *Set) plans(design recipe.Design) []*plan {
	frame := s.Attempts
	within := recipe.Texts(design.Within)
	excluded := map[string][]int32{}
	dropped := frame
	if s.Excluded != nil {
		dropped = frame.WithRows(s.Excluded)
		for _, experiment := range dropped.Split(dropped.All(), within...) {
			excluded[experimentKey(experiment)] = experiment.Rows
		}
	}

	var plans []*plan
	for _, experiment := range frame.Split(frame.All(), within...) {
		p := &plan{frame: frame, design: design, rows: experiment.Rows, cells: map[cellKey]*planCell{}}
		p.repeats = design.RepeatsIn(experiment.Values)
		p.tasks = p.firstRows(design.Task)
		p.conditions = p.firstRows(design.Condition)
		for _, row := range experiment.Rows {
			p.addAttempt(frame, row).counted++
		}
		for _, row := range excluded[experimentKey(experiment)] {
			p.addAttempt(dropped, row)
		}
		plans = append(plans, p)
	}
	return plans
}

// experimentKey is the same for the counted and the excluded rows of one experiment.
func experimentKey(experiment Group) string { return fmt.Sprintf("%#v", experiment.Values) }

// firstRows has a row for each value of a field, or one row where the design has no such field.
func (p *plan) firstRows(field recipe.Word) []int32 {
	var firsts []int32
	for _, group := range p.frame.Split(p.rows, recipe.Texts(recipe.Given(field))...) {
		if !slices.Contains(group.Values, scalar.Value{}) {
			firsts = append(firsts, group.Rows[0])
		}
	}
	return firsts
}

// valueAt is missing where the design has no such field.
func (f *Frame) valueAt(field recipe.Word, row int32) scalar.Value {
	if field.IsZero() {
		return scalar.Value{}
	}
	return f.Column(field.Text).Value(int(row))
}

func (p *plan) addAttempt(frame *Frame, row int32) *planCell {
	key := cellKey{frame.valueAt(p.design.Task, row), frame.valueAt(p.design.Condition, row)}
	cell := p.cells[key]
	if cell == nil {
		cell = &planCell{repeats: map[scalar.Value]bool{}}
		p.cells[key] = cell
	}

	repeat := frame.valueAt(p.design.Repeat, row)
	if repeat.Kind == scalar.Missing || !cell.repeats[repeat] {
		cell.attempts++
	}
	cell.repeats[repeat] = true
	return cell
}

// settleRepeats takes the size of the fullest cell where the design states none. Most cells must bear it out, or one
// task that was run again would make all the others fall short.
func (p *plan) settleRepeats(fill diag.Pos) (faults diag.List) {
	if p.repeats > 0 {
		return nil
	}
	var cells []*planCell
	for _, cell := range p.cells {
		if cell.counted > 0 {
			cells = append(cells, cell)
			p.repeats = max(p.repeats, min(cell.counted, cell.attempts))
		}
	}
	full := lists.Count(cells, func(cell *planCell) bool { return cell.attempts >= p.repeats })
	if 2*full >= len(cells) {
		return nil
	}
	const message = "`fill` cannot tell how many attempts were planned: some tasks have %d, and most have fewer"
	faults.Error(fill, diag.CodeMissingKey, fmt.Sprintf(message, p.repeats), "add `repeats` to `design`")
	return faults
}

// eachCell yields the planned cells, each with an absence that lacks only its repeat. A cell
// without rows has no attempts.
func (p *plan) eachCell(yield func(absence, planCell) bool) {
	for _, ofCondition := range p.conditions {
		for _, ofTask := range p.tasks {
			key := cellKey{p.frame.valueAt(p.design.Task, ofTask), p.frame.valueAt(p.design.Condition, ofCondition)}
			var cell planCell
			if made := p.cells[key]; made != nil {
				cell = *made
			}
			if !yield(absence{ofTask: ofTask, ofCondition: ofCondition}, cell) {
				return
			}
		}
	}
}

// countAbsent stops counting past the limit, so that a vast plan costs no time.
func (p *plan) countAbsent() (count int) {
	for _, cell := range p.eachCell {
		count += max(0, p.repeats-cell.attempts)
		if count > mostFilled {
			break
		}
	}
	return count
}

// appendAbsent gives each absent attempt the first repeat that its cell lacks, or none if there is no telling.
func (p *plan) appendAbsent(absent []absence) []absence {
	planned := p.repeatValues()
	for a, cell := range p.eachCell {
		if cell.attempts >= p.repeats {
			continue
		}
		unused := lists.Without(planned, func(repeat scalar.Value) bool { return cell.repeats[repeat] })
		for i := range p.repeats - cell.attempts {
			a.repeat = scalar.Value{}
			if i < len(unused) {
				a.repeat = unused[i]
			}
			absent = append(absent, a)
		}
	}
	return absent
}

// repeatValues lists the planned values of `repeat`: 1, 2 and 3 where three are planned and the rows have 1 and 3.
// There are none where each attempt has its own, such as a random seed.
func (p *plan) repeatValues() []scalar.Value {
	if p.design.Repeat.IsZero() {
		return nil
	}
	isMissing := func(value scalar.Value) bool { return value.Kind == scalar.Missing }
	seen := slices.DeleteFunc(p.frame.Distinct(p.rows, p.design.Repeat.Text), isMissing)

	if first, isNumbering := firstOfNumbering(seen, p.repeats); isNumbering {
		values := make([]scalar.Value, p.repeats)
		for i := range values {
			values[i] = scalar.OfNumber(first + float64(i))
		}
		return values
	}
	if len(seen) > p.repeats {
		return nil
	}
	return seen
}

// firstOfNumbering reports whether some values are whole numbers that count the repeats. They may go on past those
// planned, as far again, since an attempt can stand in for one that was lost.
func firstOfNumbering(values []scalar.Value, repeats int) (first float64, isNumbering bool) {
	first, last := math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if value.Kind != scalar.Number || value.Num != math.Trunc(value.Num) {
			return 0, false
		}
		first, last = min(first, value.Num), max(last, value.Num)
	}
	if len(values) == 0 || last-first >= 2*float64(repeats) {
		return 0, false
	}
	// Three planned with 2 and 3 seen lack the 1, and not a 4.
	if first > 1 && last <= float64(repeats) {
		first = 1
	}
	return first, true
}
