package figures

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// mostPrintedDecimals tells a score that someone rounded from a float that a program wrote out, such as 0.7233333333.
const mostPrintedDecimals = 6

// addReportedScores checks each entrant against the score that was printed for it, and adds those that have no rows.
func (b *builder) addReportedScores(l *board) bool {
	reported := l.def.Reported
	if reported == nil {
		return true
	}
	if b.sets[reported.Data.Name] == nil {
		return false
	}

	l.entries = b.selectEntries(l)
	l.record.Reported = &evidence.ReportedScores{
		Data:  reported.Data.Name,
		Where: l.entries.where,
		Value: reported.Field.Text,
		Scale: reported.Scale,
	}
	if !b.checkEntrantsNamed(l.def, l.entries) {
		return false
	}
	_, namesDiffer := b.categories(l.def.Entrant(), l.attempts, l.entries)
	if !namesDiffer {
		return false
	}

	by := l.def.Entrant().Text
	order := b.labels.orderOf(l.entries.frame, by)
	for _, group := range l.entries.frame.Split(l.entries.rows(), by) {
		if !b.addEntry(l, order.category(group.Values[0]), group) {
			return false
		}
	}
	return true
}

// selectEntries applies the board's `where` to the reported set, as far as that has its fields. Where it lacks one,
// nothing shows that a printed score is for this board, so an entrant whose rows are all elsewhere is left out.
func (b *builder) selectEntries(l *board) selection {
	data := l.def.Reported.Data
	entries := selection{def: &study.Figure{Data: data}, frame: b.frameOf(data), where: recipe.Filter{}}
	appliesWhole := true
	for field, values := range l.attempts.where {
		if !entries.has(field) {
			appliesWhole = false
			continue
		}
		entries.where[field] = lists.Map(values, func(value scalar.Value) scalar.Value {
			return entries.valueOf(category{field: field, value: value})
		})
	}
	if appliesWhole {
		return entries
	}

	by := l.def.Entrant().Text
	isElsewhere := func(value scalar.Value) bool {
		_, hasRows := l.attempts.frame.Column(by).Match(value.String(), value)
		return hasRows && len(l.attempts.within(category{field: by, value: value}).rows()) == 0
	}
	entries.where[by] = slices.DeleteFunc(slices.Clone(entries.frame.Distinct(entries.rows(), by)), isElsewhere)
	return entries
}

// addEntry sees to one entrant's rows of the reported set.
func (b *builder) addEntry(l *board, key category, entry measure.Group) bool {
	frame := l.entries.frame
	if len(entry.Rows) > 1 {
		message := fmt.Sprintf("%q is listed twice among the reported scores of leaderboard %s", key.name, l.def.ID)
		hint := "keep one row for each entrant, with `dedupe` or `exclude`"
		b.diags.Error(frame.Pos(entry.Rows[1]), diag.CodeDuplicateID, message, hint, firstListed(frame, entry))
		return false
	}

	value := l.attempts.valueOf(key)
	e := lists.Find(l.entrants, func(e *entrant) bool { return len(e.rows) > 0 && e.Value == value })
	if e == nil {
		b.warnOfOtherSpelling(l, key, frame.Pos(entry.Rows[0]))
		e = b.reportedEntrant(l, key)
		l.entrants = append(l.entrants, e)
	}
	e.entry = entry.Rows

	expect := &l.def.Reported.Expect
	written := fieldSource{l.entries, e.entry}.value(expect.Field.Text)
	if written.Kind == scalar.Missing {
		return true
	}
	pos := frame.Pos(e.entry[0])
	printed, ok := b.readPrinted(expect, written.String(), pos)
	if !ok {
		return false
	}
	if e.Status == evidence.EntrantReported {
		return b.quoteScore(l, e.score(), printed, pos)
	}
	b.checkExpectation(e.score(), b.rowExpectation(e.score(), expect, printed, pos))
	return true
}

// warnOfOtherSpelling is for an entry that no attempts have. Under another spelling it would be listed twice, and its
// printed score never checked.
func (b *builder) warnOfOtherSpelling(l *board, key category, pos diag.Pos) {
	spelling := plainSpelling(key.value)
	isTwin := func(e *entrant) bool { return len(e.rows) > 0 && plainSpelling(e.Value) == spelling }
	twin := lists.Find(l.entrants, isTwin)
	if twin == nil {
		return
	}

	const wording = "%.60q has no attempts but %.60q does, so leaderboard %s lists both and does not check this score"
	message := fmt.Sprintf(wording, key.value, twin.Value, l.def.ID)
	hint := "if they are one entrant, spell them alike, in the rows or under `fields`"
	other := diag.Related{Pos: l.attempts.frame.Pos(twin.rows[0]), Message: "the other spelling"}
	b.diags.Advise(pos, diag.CodeSimilarLabels, message, hint, other)
	b.diags.TellReader(diag.Doubt{
		Data:    l.def.Reported.Data.Name,
		Message: "A reported entrant is named almost like one that has attempts, yet they count as two.",
		Field:   key.field,
		Details: []string{fmt.Sprintf("“%s” and “%s”", key.value, twin.Value)},
	})
}

// plainSpelling is the same for "GPT 4o" and "gpt-4o". A point or a plus sign can tell two models apart, and stays.
func plainSpelling(name scalar.Value) string {
	isSeparator := func(r rune) bool { return r == '-' || r == '_' || unicode.IsSpace(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name.String()), isSeparator), " ")
}

func firstListed(frame *measure.Frame, entry measure.Group) diag.Related {
	return diag.Related{Pos: frame.Pos(entry.Rows[0]), Message: "first listed here"}
}

// reportedEntrant is one with no rows. Its score has no value yet.
func (b *builder) reportedEntrant(l *board, key category) *entrant {
	column := l.def.Score()
	score := &Figure{
		Figure: evidence.Figure{
			Provenance: evidence.Reported,
			Source:     l.def.Reported.Data.Source,
			Account:    "Listed by its source, with no score and no rows.",
			Unit:       column.Unit,
			Display:    units.NoValue,
		},
		Pos:         l.def.Reported.Pos,
		Coordinates: []string{key.name, column.Label},
		Polarity:    column.Polarity,
	}

	e := newEntrant(key)
	e.Status = evidence.EntrantReported
	e.cells[evidence.ScoreColumn] = cell{figure: score}
	return e
}

// quoteScore gives a reported entrant's score the value that the row at pos prints.
func (b *builder) quoteScore(l *board, score *Figure, written units.Printed, pos diag.Pos) bool {
	printed := l.record.Reported.Score(written)
	isRate := score.Unit == units.Rate
	fitsRange := !isRate || (printed.Value >= 0 && printed.Value <= 1)
	if !printed.Describes(score.Unit) || !fitsRange || (printed.HasFraction && printed.N == 0) {
		field := l.def.Reported.Field
		message := fmt.Sprintf("%q is %s here, "+
			"which is not a score in the unit %s", field.Text, written.Text, score.Unit)
		hint := "correct the row; if a rate is printed as a percentage, add `scale: 100` to `reported`"
		b.diags.Error(pos, diag.CodeOutOfRange, message, hint, namedAt(field))
		return false
	}

	score.quote(&printed)
	score.Value = &printed.Value
	if printed.Decimals > mostPrintedDecimals {
		score.Decimals = nil
		score.Display = score.Format().Show(printed.Value)
	}
	return true
}
