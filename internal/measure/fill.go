package measure

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// mostFilled keeps a wrong design, such as one whose task is the id of a run, from filling the memory.
const mostFilled = 1_000_000

// absence is a planned attempt that has no row.
type absence struct {
	ofTask, ofCondition int32 // a counted row of its experiment that has its task, and one that has its condition
	repeat              scalar.Value
}

// fill adds a row for each planned attempt that is absent.
func (s *Set) fill(data *recipe.Data) diag.List {
	absent, faults := s.findAbsences(data.Fill)
	if len(faults) > 0 {
		return faults
	}

	reason := "No planned attempt is absent"
	if len(absent) > 0 {
		reason = units.Plural(len(absent), "absent attempt") + " added with no outcome"
		s.addRowsFor(absent, data)
	}
	s.Steps = append(s.Steps, evidence.Step{Kind: evidence.StepFill, Reason: reason, Rows: s.Rows.Len()})
	return nil
}

func (s *Set) addRowsFor(absent []absence, data *recipe.Data) {
	carriers := s.Attempts.carriers(data.Fill)
	s.Filled = rowsFor(absent, s.Attempts.Fields(), carriers)
	s.Rows = s.Rows.Concat(s.Filled)
	s.Frame = s.Attempts.WithRows(s.Rows)
	s.Frame.filledAt = data.Fill.Pos

	// A figure that selects or groups by such a field passes over the added rows, which a reader cannot guess.
	for _, field := range data.IDs {
		if s.Attempts.Column(field) != nil && carriers[field] == nil && !slices.Contains(data.Fill.Outcomes, field) {
			const note = "The added rows have no “%s”, since neither the task nor the condition decides it."
			s.Notes = append(s.Notes, fmt.Sprintf(note, field))
		}
	}
}

// FilledLostTo counts the added rows that a filter passes over only because they lack some of its fields, of which
// field is one.
func (f *Frame) FilledLostTo(filter recipe.Filter, field string) int {
	if f.filledAt.File == "" || slices.Contains(filter[field], scalar.Value{}) {
		return 0
	}
	orMissing := maps.Clone(filter)
	for name, values := range filter {
		orMissing[name] = lists.AppendOnce(slices.Clone(values), scalar.Value{})
	}
	orMissing[field] = []scalar.Value{{}}
	return lists.Count(f.Select(orMissing), f.isFilled)
}

// findAbsences lists them by experiment, then condition, then task, each as first read.
func (s *Set) findAbsences(fill *recipe.Fill) (absent []absence, faults diag.List) {
	for _, p := range s.plans(fill.Design) {
		faults = p.settleRepeats(fill.Pos)
		if len(faults) > 0 {
			return nil, faults
		}
		if len(absent)+p.countAbsent() > mostFilled {
			message := fmt.Sprintf("`fill` would add over %s rows", units.Integer(mostFilled))
			hint := "check `design`: each condition is planned on every task of its `within`, `repeats` times"
			faults.Error(fill.Pos, diag.CodeLimit, message, hint)
			return nil, faults
		}
		absent = p.appendAbsent(absent)
	}
	return absent, nil
}
