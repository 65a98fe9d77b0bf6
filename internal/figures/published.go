package figures

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// Agreement counts the numbers of a published document by what became of them.
type Agreement struct{ Matched, Disputed, Unchecked int }

// CheckPublished sets each number of someone's document against the figure in the same place of ours.
func (r *Result) CheckPublished(def study.Published, theirs *schema.Document) (Agreement, diag.List) {
	var agreement Agreement
	var diags diag.List
	var unchecked []schema.Number
	find := r.finder(theirs)
	differences := map[*Figure][]schema.Number{}
	for _, number := range schema.Numbers(theirs) {
		f := find(number)
		switch _, agrees, checkable := agree(f, number); {
		case checkable && !agrees:
			differences[f] = append(differences[f], number)
		case !checkable || f.Recipe == nil:
			unchecked = append(unchecked, number)
		default:
			agreement.Matched++
		}
	}
	for _, f := range r.Figures {
		var both []string
		reason := cmp.Or(f.disputed, def.Disputed)
		for _, number := range differences[f] {
			ours, _, _ := agree(f, number)
			both = append(both, fmt.Sprintf("%s %s by the rows, but %s as published", partNames[number.Key.Part], ours, number.Text))
			if reason != "" {
				agreement.Disputed, f.Disputed = agreement.Disputed+1, true
				r.pending = append(r.pending, pendingClaim{figure: f, Claim: evidence.Claim{
					Origin: evidence.FromPublished, Name: partNames[number.Key.Part], Printed: number.Text, Recomputed: ours, Status: evidence.Disputed, Reason: reason,
				}})
			}
		}
		if len(both) > 0 && reason == "" {
			diags.Error(f.Pos, "mismatch", f.Subject()+": "+strings.Join(both, "; "), mismatchHint, diag.Related{Pos: differences[f][0].Pos, Message: "published here"})
		}
	}
	agreement.Unchecked = len(unchecked)
	r.reportUnchecked(def, unchecked, &diags)
	return agreement, diags
}

var partNames = map[string]string{schema.PartValue: "value", schema.PartLo: "lower bound", schema.PartHi: "upper bound", schema.PartN: "n", schema.PartFraction: "fraction"}

func (r *Result) reportUnchecked(def study.Published, numbers []schema.Number, diags *diag.List) {
	if len(numbers) == 0 {
		return
	}
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = number.Name
		r.pending = append(r.pending, pendingClaim{Claim: evidence.Claim{
			Origin: evidence.FromPublished, Name: number.Name, Printed: number.Text, Status: evidence.Unchecked, Reason: "This study has no recipe for it.",
		}})
	}
	diags.Warn(def.File.Pos, "unchecked", fmt.Sprintf("no recipe gives %s of %s: %s", units.Plural(len(numbers), "number"), def.File.Text, strings.Join(names[:min(3, len(names))], "; ")),
		"numbers are matched by id, series and label, and table rows by their first column", diag.Related{Pos: numbers[0].Pos, Message: "the first of them"})
}

// finder gives a function from a number of another document to our figure in the same place, or nil.
func (r *Result) finder(theirs *schema.Document) func(schema.Number) *Figure {
	placed := make(map[evidence.Place]*Figure, len(r.Figures))
	for _, f := range r.Figures {
		placed[f.Place] = f
	}
	ourRows := map[string]map[int]int{}
	for _, ours := range r.Tables {
		for _, other := range theirs.Study.Tables {
			if other.ID == ours.ID {
				ourRows[ours.ID] = matchRows(other, ours)
			}
		}
	}
	return func(number schema.Number) *Figure {
		key := number.Key
		place := evidence.Place{Kind: key.Kind, ID: key.ID, Series: key.Series, Label: key.Label, Column: key.Column}
		if key.Kind == evidence.InTable {
			place.Row = ourRows[key.ID][number.Row]
		}
		return placed[place]
	}
}

// matchRows maps the numbers of their rows to ours, by as many leading columns as tell our rows apart.
func matchRows(theirs, ours schema.Table) map[int]int {
	name := func(table schema.Table, row schema.Row, width int) string {
		var cells []string
		for _, column := range table.Columns[:min(width, len(table.Columns))] {
			cells = append(cells, fmt.Sprint(row[column.Key]))
		}
		return strings.Join(cells, "\x00")
	}
	for width := 1; width <= len(ours.Columns); width++ {
		numbers := make(map[string]int, len(ours.Rows))
		for i, row := range ours.Rows {
			numbers[name(ours, row, width)] = i + 1
		}
		if len(numbers) == len(ours.Rows) {
			matches := map[int]int{}
			for i, row := range theirs.Rows {
				matches[i+1] = numbers[name(theirs, row, width)]
			}
			return matches
		}
	}
	return nil
}

// agree compares one published number with the same part of a figure, to the figure's decimals.
func agree(f *Figure, number schema.Number) (ours string, agrees, checkable bool) {
	if f == nil {
		return "", false, false
	}
	if f.Value == nil {
		return units.NoValue, false, true
	}
	if printed, err := units.Parse(number.Text); err == nil && printed.HasFraction {
		ours, checkable = f.Part(evidence.PartFraction)
		return ours, checkable && printed.HoldsFraction(*f.K, *f.N), checkable
	}
	exact, format := f.Value, f.Format()
	switch part := number.Key.Part; {
	case part == schema.PartN:
		exact, format = f.N, units.Format{Unit: units.Score}
	case part != schema.PartValue && f.CI == nil:
		exact = nil
	case part == schema.PartLo:
		exact = &f.CI[0]
	case part == schema.PartHi:
		exact = &f.CI[1]
	}
	if exact == nil {
		return "", false, false
	}
	// A small value has more decimals than its unit; hold the other side to those that it printed.
	_, digits, _ := strings.Cut(strconv.FormatFloat(number.Value, 'f', -1, 64), ".")
	decimals := max(format.StoredDecimals(math.MaxInt32), min(len(digits), format.StoredDecimals(*exact)))
	printed := units.Printed{HasNumber: true, Value: number.Value, Decimals: decimals}
	agrees = printed.Holds(*exact, f.Unit) || units.Round(number.Value, decimals) == units.Round(*exact, decimals)
	return strconv.FormatFloat(format.Stored(*exact), 'f', -1, 64), agrees, true
}
