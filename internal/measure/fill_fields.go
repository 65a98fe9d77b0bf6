package measure

import (
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// carrier gives an absent attempt its value of one field.
type carrier func(absence) scalar.Value

// carriers has one for each field that an absent attempt can be given.
func (f *Frame) carriers(fill *recipe.Fill) map[string]carrier {
	design := fill.Design
	byTask := f.groupingBy(design.Within, design.Task)
	byCondition := f.groupingBy(design.Within, design.Condition)
	fromTask := func(column *attempts.Column) carrier {
		return func(a absence) scalar.Value { return column.Value(int(a.ofTask)) }
	}
	fromCondition := func(column *attempts.Column) carrier {
		return func(a absence) scalar.Value { return column.Value(int(a.ofCondition)) }
	}

	carriers := map[string]carrier{}
	for _, field := range f.Fields() {
		column := f.Column(field)
		switch {
		case field == design.Repeat.Text:
			carriers[field] = func(a absence) scalar.Value { return a.repeat }
		case field == design.Condition.Text:
			carriers[field] = fromCondition(column)
		case slices.Contains(recipe.Texts(design.Fields()), field):
			carriers[field] = fromTask(column)
		case slices.Contains(fill.Outcomes, field):
			continue
		// Where no two conditions share a task, a maker has one value for each task too. Fewer groups tell more.
		case byCondition.decides(column) && (len(byCondition) <= len(byTask) || !byTask.decides(column)):
			carriers[field] = fromCondition(column)
		case byTask.decides(column):
			carriers[field] = fromTask(column)
		}
	}
	return carriers
}

// rowsFor makes the rows of absent attempts. They were read from no file, so their origins are zero.
func rowsFor(absent []absence, fields []string, carriers map[string]carrier) *attempts.Table {
	rows := make([][]scalar.Value, len(absent))
	for i, a := range absent {
		rows[i] = make([]scalar.Value, len(fields))
		for j, field := range fields {
			if carry := carriers[field]; carry != nil {
				rows[i][j] = carry(a)
			}
		}
	}
	return attempts.NewTable(fields, rows, nil)
}

// grouping is the rows of each group.
type grouping [][]int32

// groupingBy groups the rows of each experiment by one more field, which the design may lack.
func (f *Frame) groupingBy(within []recipe.Word, field recipe.Word) grouping {
	fields := recipe.Texts(slices.Concat(within, recipe.Given(field)))
	return lists.Map(f.Split(f.All(), fields...), func(group Group) []int32 { return group.Rows })
}

// decides reports whether a column has one value in each group.
func (g grouping) decides(column *attempts.Column) bool {
	return lists.All(g, func(rows []int32) bool {
		return lists.All(rows, func(row int32) bool { return column.Value(int(row)) == column.Value(int(rows[0])) })
	})
}
