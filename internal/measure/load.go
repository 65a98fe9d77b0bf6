package measure

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// Set is a data set after all of its steps.
type Set struct {
	*attempts.Set
	Frame *Frame // of Rows
	// Attempts is the rows before `fill` and `group`, which Excluded, Times and Identical describe. Without those steps
	// it is Frame.
	Attempts *Frame
	// Filled is the rows that `fill` put after those, or nil.
	Filled *attempts.Table
}

// Load reads data sets and runs their last steps, `fill` and `group`. Needs names fields of the finished rows.
// A set that is Faulty is good only for finding more faults.
func Load(ctx context.Context, req attempts.Request) (map[string]*Set, diag.List) {
	var diags diag.List
	lacksFields := map[string]bool{}
	for _, data := range req.Data {
		if faults := checkGroupedNeeds(data, req.Needs[data.Name]); len(faults) > 0 {
			lacksFields[data.Name] = true
			diags.Add(faults)
		}
	}

	req.Needs = needsBeforeGrouping(req)
	loaded, faults := attempts.Load(ctx, req)
	diags.Add(faults)

	sets := map[string]*Set{}
	for _, data := range req.Data {
		read := loaded[data.Name]
		if read == nil || lacksFields[data.Name] {
			continue
		}
		frame := NewFrame(req.Dir, read.Rows)
		set := &Set{Set: read, Frame: frame, Attempts: frame}
		if read.Faulty && data.Group != nil {
			continue
		}
		if faults := set.finish(data); len(faults) > 0 {
			diags.Add(faults)
			continue
		}
		sets[data.Name] = set
	}
	return sets, diags
}

// finish runs `fill` and `group`.
func (s *Set) finish(data *recipe.Data) diag.List {
	if data.Fill != nil && !s.Faulty {
		if faults := s.fill(data); len(faults) > 0 {
			return faults
		}
	}
	if data.Group == nil {
		return nil
	}
	return s.group(data.Group)
}

// checkGroupedNeeds finds the fields that are wanted of a grouped data set, and that grouping does not make.
func checkGroupedNeeds(data *recipe.Data, needs []recipe.Word) diag.List {
	if data.Group == nil {
		return nil
	}

	var faults diag.List
	names := groupedNames(data.Group)
	for _, field := range needs {
		if !slices.Contains(names, field.Text) {
			message := fmt.Sprintf("the rows of %q are grouped, and have no field %q", data.Name, field.Text)
			faults.Error(field.Pos, diag.CodeUnknownField, message, diag.Suggest(field.Text, names))
		}
	}
	return faults
}

// needsBeforeGrouping lists the fields to read. For a grouped data set, those are the ones that its last steps read.
func needsBeforeGrouping(req attempts.Request) map[string][]recipe.Word {
	needs := map[string][]recipe.Word{}
	maps.Copy(needs, req.Needs)
	for _, data := range req.Data {
		if data.Group == nil {
			continue
		}
		fields := slices.Clone(data.Group.By)
		for _, field := range data.Group.Fields {
			fields = append(fields, field.Measure.Fields()...)
		}
		if data.Fill != nil {
			fields = append(fields, data.Fill.Design.Fields()...)
		}
		needs[data.Name] = fields
	}
	return needs
}
