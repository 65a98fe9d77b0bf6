package measure

import (
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// carrier gives an absent attempt its value of one field.
type carrier func(absence) scalar.Value

// carriers has one for each field that an absent attempt can be given.
func (f *Frame) carriers(fill *recipe.Fill) map[string]carrier {
	design := fill.Design
	byTask := f.leadersBy(design.Within, design.Task)
	byCondition := f.leadersBy(design.Within, design.Condition)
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
		case byCondition.determine(column) && (byCondition.groups <= byTask.groups || !byTask.determine(column)):
			carriers[field] = fromCondition(column)
		case byTask.determine(column):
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

// leaders has, for each row, the first row of its group.
type leaders struct {
	rows   []int32
	groups int
}

// leadersBy groups the rows of each experiment by one more field, which the design may lack.
func (f *Frame) leadersBy(within []recipe.Word, field recipe.Word) leaders {
	groups := f.Split(f.All(), recipe.Texts(slices.Concat(within, recipe.Given(field)))...)
	l := leaders{rows: make([]int32, f.Len()), groups: len(groups)}
	for _, group := range groups {
		for _, row := range group.Rows {
			l.rows[row] = group.Rows[0]
		}
	}
	return l
}

// determine reports whether a column has one value in each group.
func (l leaders) determine(column *attempts.Column) bool {
	for row, leader := range l.rows {
		if column.Value(row) != column.Value(int(leader)) {
			return false
		}
	}
	return true
}
