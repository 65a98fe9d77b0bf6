package measure

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// groupedNames lists the fields that the rows have after grouping.
func groupedNames(group *recipe.Group) []string {
	names := recipe.Texts(group.By)
	for _, field := range group.Fields {
		names = append(names, field.Name)
	}
	return names
}

// group replaces the rows by one for each group, which keeps the file and line of its first row.
func (s *Set) group(group *recipe.Group) diag.List {
	by := recipe.Texts(group.By)
	groups := s.Frame.Split(s.Frame.All(), by...)
	rows := make([][]scalar.Value, len(groups))
	origins := make([]attempts.Origin, len(groups))
	for i, g := range groups {
		rows[i] = slices.Clone(g.Values)
		origins[i] = s.Frame.Origin(int(g.Rows[0]))
	}

	var faults diag.List
	for _, field := range group.Fields {
		if fault := s.appendField(rows, groups, field); fault != nil {
			faults = append(faults, *fault)
		}
	}
	if len(faults) > 0 {
		return faults
	}

	s.Steps = append(s.Steps, evidence.Step{
		Kind:    evidence.StepGroup,
		Reason:  "Grouped by " + diag.Enumerate(by, len(by)),
		Removed: s.Frame.Len() - len(groups),
		Rows:    len(groups),
	})
	s.Rows = attempts.NewTable(groupedNames(group), rows, origins)
	s.Frame = s.Frame.WithRows(s.Rows)
	return nil
}

// appendField takes a field's measure on each group, and appends the value to that group's row.
func (s *Set) appendField(rows [][]scalar.Value, groups []Group, field recipe.GroupField) *diag.Diagnostic {
	if fault := s.Frame.check(&recipe.Figure{Measure: field.Measure}); fault != nil {
		return fault
	}

	e := s.Frame.estimator(field.Measure).atMost(valueOnly)
	missing := 0
	for i, group := range groups {
		result, fault := e.estimate(group.Rows)
		if fault != nil {
			return fault
		}
		var value scalar.Value
		if result.Value != nil {
			value = scalar.OfNumber(*result.Value)
		}
		rows[i] = append(rows[i], value)
		missing += result.Missing
	}

	if missing > 0 {
		s.Notes = append(s.Notes, missingInGroupsNote(field, missing))
	}
	return nil
}

func missingInGroupsNote(field recipe.GroupField, missing int) string {
	rule := "left out"
	if field.Measure.Missing == recipe.MissingFail {
		rule = "counted as failures"
	}
	return fmt.Sprintf("No value for %s in %s, %s.", field.Name, units.Plural(missing, "row"), rule)
}
