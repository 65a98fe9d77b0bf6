package attempts

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/scalar"
)

// Fields lists the names of the columns, sorted.
func (t *Table) Fields() []string { return slices.Sorted(maps.Keys(t.columns)) }

// Concat is the table followed by the rows of another, which has the same fields and types.
func (t *Table) Concat(other *Table) *Table {
	both := &Table{columns: make(map[string]*Column, len(t.columns))}
	both.origins.extend(&t.origins, t.Len()+other.Len())
	both.origins.extend(&other.origins, t.Len()+other.Len())
	for name, column := range t.columns {
		both.columns[name] = column.concat(other.Column(name))
	}
	return both
}

func (c *Column) concat(other *Column) *Column {
	if c.IsNumeric() {
		numbers, _ := c.Numbers()
		otherNumbers, _ := other.Numbers()
		return &Column{numeric: true, numbers: slices.Concat(numbers, otherNumbers)}
	}

	otherCodes, otherLevels := other.Levels()
	eitherLevels := slices.Concat(c.levels, otherLevels)
	recoded, levels := encode(len(eitherLevels), func(i int) scalar.Value { return eitherLevels[i] })
	codes := make([]uint32, 0, len(c.codes)+len(otherCodes))
	for _, code := range c.codes {
		codes = append(codes, recoded[code])
	}
	for _, code := range otherCodes {
		codes = append(codes, recoded[len(c.levels)+int(code)])
	}
	return &Column{codes: codes, levels: levels}
}
