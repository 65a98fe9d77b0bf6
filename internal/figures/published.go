package figures

import (
	"cmp"
	"fmt"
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
	displays := map[schema.Key]string{}
	for _, stat := range theirs.Study.Stats {
		displays[schema.Key{Kind: schema.InStat, ID: stat.ID, Part: schema.PartValue}] = stat.Display
	}
	differences := map[*Figure][]schema.Number{}
	for _, number := range append(schema.Numbers(theirs), printedCells(theirs)...) {
		f := find(number)
		if display, ok := displays[number.Key]; ok && f != nil && f.Value != nil {
			if printed, err := units.Parse(display); err == nil && printed.HasFraction && f.K != nil && !printed.HoldsFraction(*f.K, *f.N) {
				if _, valueAgrees, _ := agree(f, number); valueAgrees {
					number.Key.Part, number.Text = schema.PartFraction, display
				}
			}
		}
		switch _, agrees, checkable := agree(f, number); {
		case checkable && !agrees:
			differences[f] = append(differences[f], number)
		case number.Key.Part == schema.PartText && r.plainColumns[[2]string{number.Key.ID, number.Key.Column}]: // a label, such as a repeat's number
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
			both = append(both, fmt.Sprintf("%s %s by the rows, but %s as published", partNames[number.Key.Part], ours, printedWithUnit(f, number)))
			if reason != "" {
				agreement.Disputed, f.Disputed = agreement.Disputed+1, true
				r.pending = append(r.pending, pendingClaim{figure: f, Claim: evidence.Claim{
					Origin: evidence.FromPublished, Name: partNames[number.Key.Part], Printed: printedWithUnit(f, number), Recomputed: ours, Status: evidence.Disputed, Reason: reason,
				}})
			}
		}
		if len(both) > 0 && reason == "" {
			diags.Error(f.Pos, diag.CodeMismatch, f.Subject()+": "+strings.Join(both, "; "), mismatchHint, diag.Related{Pos: differences[f][0].Pos, Message: "published here"})
		}
	}
	agreement.Unchecked = len(unchecked)
	r.reportUnchecked(def, unchecked, &diags)
	return agreement, diags
}

var partNames = map[string]string{schema.PartValue: "value", schema.PartLo: "lower bound", schema.PartHi: "upper bound", schema.PartN: "n", schema.PartFraction: "fraction", schema.PartText: "cell"}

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
	diags.Warn(def.File.Pos, diag.CodeUnchecked, fmt.Sprintf("no recipe gives %s of %s: %s", units.Plural(len(numbers), "number"), def.File.Text, strings.Join(names[:min(3, len(names))], "; ")),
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
