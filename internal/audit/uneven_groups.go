package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// This is the part of uneven-tasks for figures with `macro`. One that lacks a group is an average of something else,
// however few tasks that group has, and even if they were all run and none was graded.

// groupGap is a lineup whose members average over different values of a field.
type groupGap struct {
	lineup
	field    string
	all      []scalar.Value   // the values that any member has
	absent   [][]scalar.Value // those that each member lacks
	affected []*figures.Figure
}

func averagesGroups(data *dataSet) bool {
	hasMacro := func(m recipe.Measure) bool { return !m.Macro.IsZero() }
	return slices.ContainsFunc(data.figures, func(f *figures.Figure) bool { return hasLeaf(f.Recipe, hasMacro) })
}

// compareGroups adds to the finding on uneven tasks, which may be nil, since the two mostly have one cause.
func compareGroups(a *auditor, c *contenders, lineups []lineup, found *finding) {
	data := c.layout.data
	if !averagesGroups(data) {
		return
	}
	gaps, examined := c.groupGaps(lineups)
	if len(gaps) > 0 {
		reportGroupGaps(a, data, gaps, found)
	} else if examined {
		a.examined("Averages that are shown side by side cover the same groups.")
	}
}

// groupGaps looks at some lineups, and at the two sides of each comparison. examined says if any has `macro`.
func (c *contenders) groupGaps(lineups []lineup) (gaps []groupGap, examined bool) {
	data := c.layout.data
	examine := func(u lineup, affected ...*figures.Figure) {
		for _, leaf := range u.members[0].Recipe.Measure.Leaves() {
			if leaf.Macro.IsZero() {
				continue
			}
			examined = true
			if gap, isUneven := findGroupGap(data, u, leaf); isUneven {
				gap.affected = affected
				gaps = append(gaps, gap)
			}
		}
	}

	for _, u := range lineups {
		examine(u, u.members...)
	}
	for _, compared := range data.comparisons {
		for _, u := range c.lineups([]*figures.Figure{compared.Pooled.Side, compared.Pooled.Baseline}) {
			examine(u, compared.Tested)
		}
	}
	return gaps, examined
}

func findGroupGap(data *dataSet, u lineup, m recipe.Measure) (gap groupGap, isUneven bool) {
	frame := data.set.Frame
	groups := lists.Map(u.members, func(f *figures.Figure) []scalar.Value {
		return frame.MacroGroups(m, frame.Select(f.Recipe.Where))
	})

	gap = groupGap{lineup: u, field: m.Macro.Text}
	seen := map[scalar.Value]bool{}
	for _, value := range slices.Concat(groups...) {
		if !seen[value] {
			seen[value] = true
			gap.all = append(gap.all, value)
		}
	}
	for _, own := range groups {
		has := lists.Set(own)
		gap.absent = append(gap.absent, lists.Without(gap.all, func(value scalar.Value) bool { return has[value] }))
		isUneven = isUneven || len(own) < len(gap.all)
	}
	return gap, isUneven
}

// reportGroupGaps tells of the first gap, and names the places of the rest.
func reportGroupGaps(a *auditor, data *dataSet, gaps []groupGap, found *finding) {
	var affected []*figures.Figure
	for _, gap := range gaps {
		affected = append(affected, gap.affected...)
	}
	first := gaps[0]
	message := fmt.Sprintf("The averages in %s are not over the same values of %s: of %s, %s.",
		a.titlesOf(affected), quoted(first.field), units.Integer(len(first.all)), listFew(first.shortfalls(data)))
	if found != nil {
		found.message += " " + message
		isKnown := lists.Set(found.figures)
		others := lists.Without(affected, func(f *figures.Figure) bool { return isKnown[f] })
		found.figures = append(found.figures, others...)
		return
	}

	if readings := first.readings(data); len(readings) > 0 {
		message += fmt.Sprintf(" On those that all have, %s.", listFew(readings))
	}
	a.reportIn(data, finding{
		subject: data.def.Name,
		pos:     affected[0].Pos,
		message: message,
		advice:  fmt.Sprintf("Run what is missing, or keep to the shared ones with `where: {%s: [...]}`.", first.field),
		figures: affected,
	})
}

// shortfalls has a clause for each member that lacks a group: "b lacks law".
func (g groupGap) shortfalls(data *dataSet) (clauses []string) {
	for i, absent := range g.absent {
		if len(absent) == 0 {
			continue
		}
		lacked := units.Integer(len(absent))
		if len(absent) == 1 && data.canName(g.field, absent[0]) {
			lacked = quoted(data.name(g.field, absent[0]))
		}
		clauses = append(clauses, g.nameOf(data, g.members[i])+" lacks "+lacked)
	}
	return clauses
}

// readings has a clause for each member that reads otherwise on the groups which all have.
func (g groupGap) readings(data *dataSet) (clauses []string) {
	isAbsent := lists.Set(slices.Concat(g.absent...))
	column := data.set.Frame.Column(g.field)
	isShared := func(row int32) bool { return !isAbsent[column.Value(int(row))] }
	for _, f := range g.members {
		if reading, ok := data.reread(f, isShared); ok && reading != f.Printed() {
			clauses = append(clauses, g.nameOf(data, f)+" has "+reading+" in place of "+f.Printed())
		}
	}
	return clauses
}
