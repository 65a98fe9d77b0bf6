package evidence

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/schema"
)

// Copy is the columns of a grouped table that show a field as the rows have it, such as each model's maker.
type Copy struct {
	Table      string            `json:"table"`
	Data       string            `json:"data"`
	Where      recipe.Filter     `json:"where,omitempty"`
	By         map[string]string `json:"by"`              // the fields that make the groups, by column key
	Fields     map[string]string `json:"fields"`          // those that are copied, likewise
	Total      bool              `json:"total,omitempty"` // the last row is no group
	Provenance Provenance        `json:"provenance"`
}

// Copied is the provenance of a value that is taken as it is from rows of this provenance. Nothing recomputes it.
func (p Provenance) Copied() Provenance {
	if p == Reconstruction {
		return p
	}
	return Reported
}

// CopiedColumns are those of one table that hold values of the rows, and no figures.
type CopiedColumns struct {
	Columns    []schema.Column
	Data       string
	Provenance Provenance
}

// CopiedIn finds a table's copied columns, whether it is a Listing or has a Copy. Columns is empty where it has none.
func (e *Evidence) CopiedIn(table schema.Table) CopiedColumns {
	for _, listing := range e.Listings {
		if listing.Table == table.ID {
			return CopiedColumns{ColumnsOf(table, listing.Fields), listing.Data, listing.Provenance}
		}
	}
	for _, copied := range e.Copies {
		if copied.Table == table.ID {
			return CopiedColumns{ColumnsOf(table, copied.Fields), copied.Data, copied.Provenance}
		}
	}
	return CopiedColumns{}
}

// ColumnsOf lists the columns of a table that show one of some fields, which are given by column key.
func ColumnsOf(table schema.Table, fields map[string]string) []schema.Column {
	showsNone := func(column schema.Column) bool { return fields[column.Key] == "" }
	return lists.Without(table.Columns, showsNone)
}
