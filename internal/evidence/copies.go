package evidence

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// Copy is the columns of a grouped table that show a field as the rows have it, such as each model's maker.
type Copy struct {
	Table      string            `json:"table"`
	Data       string            `json:"data"`
	Where      recipe.Filter     `json:"where,omitempty"`
	By         map[string]string `json:"by"`     // the fields that make the groups, by column key
	Fields     map[string]string `json:"fields"` // those that are copied, likewise
	Decimals   ColumnDecimals    `json:"decimals,omitempty"`
	Total      bool              `json:"total,omitempty"` // the last row is no group
	Provenance Provenance        `json:"provenance"`
}

// ColumnDecimals are the author's decimals for the columns that show a field, by column key.
type ColumnDecimals map[string]int

// Format is how a column shows the numbers of a field.
func (d ColumnDecimals) Format(column schema.Column) units.Format {
	format := units.Format{Unit: column.Unit}
	if decimals, given := d[column.Key]; given {
		format.Decimals = &decimals
	}
	return format
}

// CopiedNumber is a field's number as a cell holds it. Only the author's decimals round it.
func CopiedNumber(number float64, format units.Format) float64 {
	if format.Decimals == nil {
		return number
	}
	return format.Stored(number)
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
	Decimals   ColumnDecimals
	Data       string
	Provenance Provenance
}

// CopiedIn finds a table's copied columns, be it a Listing, a Copy, a Leaderboard or a Plot. There may be none.
func (e *Evidence) CopiedIn(table schema.Table) CopiedColumns {
	for _, listing := range e.Listings {
		if listing.Table == table.ID {
			return CopiedColumns{ColumnsOf(table, listing.Fields), listing.Decimals, listing.Data, listing.Provenance}
		}
	}
	for _, copied := range e.Copies {
		if copied.Table == table.ID {
			return CopiedColumns{ColumnsOf(table, copied.Fields), copied.Decimals, copied.Data, copied.Provenance}
		}
	}
	if board := e.LeaderboardOf(table.ID); board != nil {
		columns := ColumnsOf(table, board.Fields)
		return CopiedColumns{columns, board.Decimals, board.Recipe.Data, board.Provenance.Copied()}
	}
	if plot := e.PlotIn(table.ID); plot != nil {
		columns := ColumnsOf(table, plot.CopiedFields())
		return CopiedColumns{Columns: columns, Data: plot.Data, Provenance: plot.Provenance}
	}
	return CopiedColumns{}
}

// ColumnsOf lists the columns of a table that show one of some fields, which are given by column key.
func ColumnsOf(table schema.Table, fields map[string]string) []schema.Column {
	showsNone := func(column schema.Column) bool { return fields[column.Key] == "" }
	return lists.Without(table.Columns, showsNone)
}
