package measure

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// Set is a data set after all of its steps.
type Set struct {
	*attempts.Set
	Frame *Frame // of Rows
	// Attempts is the rows before `group`, which Excluded, Times and Identical describe. Without `group` it is Frame.
	Attempts *Frame
}

// Load reads data sets and runs their last step, `group`. Needs names fields of the finished rows.
// A set that is Faulty is good only for finding more faults.
func Load(ctx context.Context, req attempts.Request) (map[string]*Set, diag.List) {
	var diags diag.List
	wanted, misnamed := req.Needs, map[string]bool{}
	req.Needs = maps.Clone(wanted)
	for _, data := range req.Data {
		if data.Group == nil {
			continue
		}
		needs := slices.Clone(data.Group.By)
		for _, field := range data.Group.Fields {
			needs = append(needs, field.Measure.Fields()...)
		}
		if req.Needs == nil {
			req.Needs = map[string][]recipe.Word{}
		}
		req.Needs[data.Name] = needs
		names := groupedNames(data.Group)
		for _, field := range wanted[data.Name] {
			if !slices.Contains(names, field.Text) {
				misnamed[data.Name] = true
				diags.Error(field.Pos, diag.CodeUnknownField, fmt.Sprintf("the rows of %q are grouped, and have no field %q", data.Name, field.Text), diag.Suggest(field.Text, names))
			}
		}
	}
	loaded, faults := attempts.Load(ctx, req)
	diags.Add(faults)
	sets := map[string]*Set{}
	for _, data := range req.Data {
		if set := loaded[data.Name]; set == nil || misnamed[data.Name] || (set.Faulty && data.Group != nil) {
			continue
		}
		frame := NewFrame(req.Dir, loaded[data.Name].Rows)
		set := &Set{Set: loaded[data.Name], Frame: frame, Attempts: frame}
		if data.Group != nil {
			if faults := set.group(data.Group); len(faults) > 0 {
				diags.Add(faults)
				continue
			}
		}
		sets[data.Name] = set
	}
	return sets, diags
}

func groupedNames(group *recipe.Group) []string {
	names := recipe.Texts(group.By)
	for _, field := range group.Fields {
		names = append(names, field.Name)
	}
	return names
}

// group replaces the rows by one for each group, which keeps the file and line of its first row.
func (s *Set) group(group *recipe.Group) (faults diag.List) {
	by := recipe.Texts(group.By)
	groups := s.Attempts.Split(s.Attempts.All(), by...)
	rows, origins := make([][]scalar.Value, len(groups)), make([]attempts.Origin, len(groups))
	for i, g := range groups {
		rows[i], origins[i] = slices.Clone(g.Values), s.Attempts.Origin(int(g.Rows[0]))
	}
	for _, field := range group.Fields {
		e := &evaluation{Frame: s.Attempts, Measure: field.Measure, bare: true}
		if problem := s.Attempts.check(recipe.Figure{Measure: field.Measure}); problem != "" {
			faults.Error(field.Measure.Field.Pos, diag.CodeBadRecipe, problem, "the recipe does not fit these rows")
			continue
		}
		missing := 0
		for i, g := range groups {
			var value scalar.Value
			result := e.estimate(g.Rows)
			if missing += result.Missing; result.Value != nil {
				value = scalar.OfNumber(*result.Value)
			}
			rows[i] = append(rows[i], value)
		}
		if faults.Add(e.faults); missing > 0 {
			rule := "left out"
			if field.Measure.Missing == recipe.MissingFail {
				rule = "counted as failures"
			}
			s.Notes = append(s.Notes, fmt.Sprintf("No value for %s in %s, %s.", field.Name, units.Plural(missing, "row"), rule))
		}
	}
	if len(faults) > 0 {
		return faults
	}
	s.Steps = append(s.Steps, evidence.Step{
		Kind: evidence.StepGroup, Reason: "Grouped by " + diag.Enumerate(by, len(by)), Removed: s.Attempts.Len() - len(groups), Rows: len(groups),
	})
	s.Rows = attempts.NewTable(groupedNames(group), rows, origins)
	s.Frame = NewFrame(s.Attempts.dir, s.Rows)
	return nil
}
