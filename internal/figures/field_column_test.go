package figures_test

import (
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

const pricedRows = "model,price,maker,ok\na,2.456,Ash,1\na,2.456,Ash,0\nb,,Elm,1\nb,,Elm,1\n"

func tableByModel(column string) string {
	return "data: {runs: {files: rows.csv}}\ntables: [{id: t, title: T, by: model, columns: [" + column + "]}]"
}

func TestAFieldColumnTakesAUnitAndDecimals(t *testing.T) {
	tests := []struct {
		edition, column, unit string
		cell                  any
	}{
		{"2", "{field: price}", "text", "2.456"},
		{"2", "{field: price, unit: usd}", "usd", 2.456},
		{"2", "{field: price, decimals: 1}", "score", 2.5},
		{"1", "{field: price, unit: usd, decimals: 2}", "usd", 2.46},
		{"1", "{field: price, unit: usd}", "text", "2.456"},
	}
	for _, test := range tests {
		rep := studytest.Must(t, "edition: "+test.edition+"\n"+tableByModel(test.column), pricedRows)
		table := rep.Document.Study.Tables[0]
		unit, cell, missing := table.Columns[1].Unit, table.Rows[0]["price"], table.Rows[1]["price"]
		if unit != test.unit || cell != test.cell || missing != nil {
			t.Errorf("%v: got %#v and %#v in %s", test, cell, missing, unit)
		}
	}
}

func TestAColumnThatCannotBeShownSoIsRefused(t *testing.T) {
	for column, want := range map[string]string{
		"{field: maker, decimals: 1}":             `rows.csv:2`,
		"{field: price, unit: rate, decimals: 3}": "a rate lies between 0 and 1",
		"{field: price, unit: rate, decimals: 0}": "64% would be stored as 1",
		"{field: price, unit: text, decimals: 1}": "a column of text has no decimals",
	} {
		_, diags := studytest.Run(t, tableByModel(column), pricedRows)
		studytest.Fails(t, diags, want)
	}
}
