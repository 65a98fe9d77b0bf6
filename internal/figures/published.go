package figures

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// mostUncheckedNamed is how many numbers without a recipe a warning names.
const mostUncheckedNamed = 3

var partNames = map[string]string{
	schema.PartValue:    "value",
	schema.PartLo:       "lower bound",
	schema.PartHi:       "upper bound",
	schema.PartN:        "n",
	schema.PartFraction: "fraction",
	schema.PartText:     "cell",
}

// Agreement counts the numbers of a published document by what became of them.
type Agreement struct{ Matched, Disputed, Unchecked int }

// mismatch is a published number that is not what the rows give.
type mismatch struct {
	pos          diag.Pos // in their document
	part         string   // for a reader
	shown        string   // the part of our figure that it is about, such as evidence.PartCI
	ours, theirs string
}

// documentCheck sorts the numbers of a published document by how they stand to our figures.
type documentCheck struct {
	matched    int
	mismatches map[*Figure][]mismatch
	wrongRanks []publishedRank
	unchecked  []schema.Number
}

// CheckPublished sets each number of someone's document against the figure in the same place of ours.
func (r *Result) CheckPublished(def study.Published, theirs *schema.Document) (Agreement, diag.List) {
	check := r.compareDocument(theirs)
	agreement := Agreement{Matched: check.matched, Unchecked: len(check.unchecked)}

	var diags diag.List
	for _, f := range r.Figures {
		var unexplained []mismatch
		for _, m := range check.mismatches[f] {
			if reason := r.reasonFor(f, m, def); reason != "" {
				r.recordDispute(f, m, reason)
				agreement.Disputed++
			} else {
				unexplained = append(unexplained, m)
			}
		}
		if len(unexplained) > 0 {
			refuseMismatches(&diags, f, unexplained)
		}
	}

	for _, rank := range check.wrongRanks {
		if r.settleRank(rank, def, &diags) {
			agreement.Disputed++
		}
	}

	if len(check.unchecked) > 0 {
		r.recordUnchecked(check.unchecked)
		warnOfUnchecked(&diags, def, check.unchecked)
	}
	return agreement, diags
}

func (r *Result) compareDocument(theirs *schema.Document) documentCheck {
	counterparts := newCounterparts(r, theirs)
	displays := map[string]string{} // of their stats, by id
	for _, stat := range theirs.Study.Stats {
		displays[stat.ID] = stat.Display
	}

	check := documentCheck{mismatches: map[*Figure][]mismatch{}}
	for _, number := range append(schema.Numbers(theirs), printedCells(theirs)...) {
		if rank, isRank := r.rankAt(counterparts, number); isRank {
			check.addRank(rank)
			continue
		}
		f := counterparts.find(number)
		ours, result := compareNumber(f, number)

		// A stat's value can be right while its display has the wrong fraction: "50% (1/2)" for 2 of 4.
		isValueOfStat := number.Key.Kind == evidence.InStat && number.Key.Part == schema.PartValue
		if result == agrees && isValueOfStat && hasWrongFraction(displays[number.Key.ID], f) {
			number.Key.Part = schema.PartFraction
			number.Text = displays[number.Key.ID]
			ours, result = compareNumber(f, number)
		}
		if result != differs && r.isLabel(number) {
			continue
		}

		switch {
		case result == differs:
			check.mismatches[f] = append(check.mismatches[f], newMismatch(f, number, ours))
		case result == uncheckable || f.Recipe == nil:
			check.unchecked = append(check.unchecked, number)
		default:
			check.matched++
		}
	}
	return check
}

// printedCells lists the text cells that print a figure or an interval, such as "90%" or "20% to 64%".
// The first column names a row, and fractions are among a document's numbers already.
func printedCells(doc *schema.Document) []schema.Number {
	var numbers []schema.Number
	for entry := range schema.Entries(doc) {
		text, isText := entry.Cell.(string)
		if !isText || entry.ColumnIndex == 0 {
			continue
		}
		printed := readCell(text)
		if len(printed) == 0 || printed[0].HasFraction {
			continue
		}

		table := entry.Table
		place := entry.Place
		heading := table.Rows[place.Row-1][table.Columns[0].Key]
		numbers = append(numbers, schema.Number{
			Key:  schema.Key{Kind: place.Kind, ID: place.ID, Column: place.Column, Part: schema.PartText},
			Name: fmt.Sprintf("%s, %v, %s", place.Subject(), heading, table.Columns[entry.ColumnIndex].Label),
			Row:  place.Row,
			Text: text,
		})
	}
	return numbers
}

func hasWrongFraction(display string, f *Figure) bool {
	if display == "" || f.K == nil {
		return false
	}
	printed, err := units.Parse(display)
	return err == nil && printed.HasFraction && !printed.HoldsFraction(*f.K, *f.N)
}

// isLabel reports whether a text cell only looks like a figure, as a repeat's number does.
func (r *Result) isLabel(number schema.Number) bool {
	key := number.Key
	return key.Part == schema.PartText && r.fieldColumns[evidence.ColumnPlace(key.ID, key.Column)]
}

func newMismatch(f *Figure, number schema.Number, ours string) mismatch {
	theirs := number.Text
	if !sameUnit(f.Unit, number.Unit) {
		theirs = fmt.Sprintf("%s in %s, not %s,", number.Text, number.Unit, f.Unit)
	}
	part := number.Key.Part
	return mismatch{pos: number.Pos, part: partNames[part], shown: shownPart(f, part), ours: ours, theirs: theirs}
}

// shownPart is the part of a figure that stands for one part of a document's number.
func shownPart(f *Figure, part string) string {
	switch {
	case part == schema.PartLo || part == schema.PartHi || f.Show == evidence.PartSE:
		return evidence.PartCI
	case part == schema.PartN:
		return evidence.PartN
	case f.Show == evidence.PartCI || f.Show == evidence.PartP:
		return f.Show
	}
	return evidence.PartValue
}

func refuseMismatches(diags *diag.List, f *Figure, mismatches []mismatch) {
	clauses := make([]string, len(mismatches))
	for i, m := range mismatches {
		clauses[i] = fmt.Sprintf("%s %s by the rows, but %s as published", m.part, m.ours, m.theirs)
	}
	message := f.Subject() + ": " + strings.Join(clauses, "; ")
	published := diag.Related{Pos: mismatches[0].pos, Message: "published here"}
	hint := f.differing().inDocument().MismatchHint() + " under `published`"
	diags.Error(f.Pos, diag.CodeMismatch, message, hint, published)
}

// reasonFor gives the figure's own reason for a mismatch, or else that of `published`, or "".
func (r *Result) reasonFor(f *Figure, m mismatch, def study.Published) string {
	differing := f.differing(m.shown, m.theirs)
	if reason := r.disputes.Reason(differing, f.dispute); reason != "" {
		return reason
	}
	return r.disputes.Reason(differing.inDocument(), def.Disputed)
}

func (r *Result) recordDispute(f *Figure, m mismatch, reason string) {
	f.markDisputed(m.shown)
	r.claims = append(r.claims, pendingClaim{figure: f, part: m.part, claim: evidence.Claim{
		Origin:     evidence.FromPublished,
		Printed:    m.theirs,
		Recomputed: m.ours,
		Status:     evidence.Disputed,
		Reason:     reason,
	}})
}

func (r *Result) recordUnchecked(numbers []schema.Number) {
	for _, number := range numbers {
		r.claims = append(r.claims, pendingClaim{claim: evidence.Claim{
			Origin:  evidence.FromPublished,
			Name:    number.Name,
			Printed: number.Text,
			Status:  evidence.Unchecked,
			Reason:  "This study has no recipe for it.",
		}})
	}
}

func warnOfUnchecked(diags *diag.List, def study.Published, numbers []schema.Number) {
	var names []string
	for _, number := range numbers[:min(len(numbers), mostUncheckedNamed)] {
		names = append(names, number.Name)
	}
	message := fmt.Sprintf("no recipe gives %s of %s: %s",
		units.Plural(len(numbers), "number"), def.File.Text, strings.Join(names, "; "))
	hint := "numbers are matched by id, series and label, and table rows by their first column"
	first := diag.Related{Pos: numbers[0].Pos, Message: "the first of them"}
	diags.Warn(def.File.Pos, diag.CodeUnchecked, message, hint, first)
}
