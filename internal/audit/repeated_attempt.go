package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

var repeatedAttempt = check{
	code:          diag.CodeRepeatedAttempt,
	title:         "Repeated attempts",
	advisory:      true,
	wants:         mayBeOwnID,
	wantsWithTask: mayNumberRepeats,
	examineRows:   findRepeatedAttempts,
}

func mayNumberRepeats(field attempts.Sampled) bool {
	return guess.IsRepeat(field.Path) || guess.IsBatch(field.Path)
}

// findRepeatedAttempts looks for an attempt that has two rows. It tries the surest signs first, and stops at the first
// that shows.
func findRepeatedAttempts(a *auditor, data *dataSet) {
	if findGuessedDedupe(a, data) {
		return
	}
	l := data.layoutOf(data.withoutFilled())
	if l.task == "" {
		if !findRepeatedIDs(a, l) {
			examineKey(a, data)
		}
		return
	}

	numbering := l.numbering()
	if len(numbering) > 0 && findRepeatedNumbers(a, l, numbering) {
		return
	}
	if findRepeatedIDs(a, l) {
		return
	}
	if len(numbering) == 0 {
		findOverfullCells(a, l)
	}
}

// examineKey says what reading made sure of, for a data set with no task.
func examineKey(a *auditor, data *dataSet) {
	key := recipe.Texts(data.def.Key)
	if len(key) == 0 {
		a.lacksTask()
		return
	}
	l := data.layoutOf(data.set.Attempts)
	stateDistinct(a, l, l.frame.Len(), key)
}

// numbering lists the fields that tell apart the attempts in a cell: the design's repeat, or else those that look it.
func (l *layout) numbering() []string {
	if l.repeat != "" {
		return []string{l.repeat}
	}

	var fields []string
	cells := l.cellCount
	for _, field := range append(l.data.fieldsLike(mayNumberRepeats), recipe.Texts(l.data.def.Key)...) {
		if cells == l.frame.Len() || l.frame.Column(field) == nil {
			continue
		}
		if cells > 1 && 2*l.count(field) > l.frame.Len() { // an id of each row would tell any two apart
			continue
		}
		finer := l.count(slices.Concat(l.cellFields(), fields, []string{field})...)
		numbersAll := finer == l.frame.Len() && guess.IsRepeat(field)
		numbersMost := 2*finer > 3*cells // it splits more than half of the cells, and so is no rerun of a few
		if numbersAll || numbersMost || l.callsAllTheFirstTrial(field) {
			fields = append(fields, field)
			cells = finer
		}
	}
	return fields
}

// callsAllTheFirstTrial holds for `trial: 0` on every row, as where one run was written twice.
func (l *layout) callsAllTheFirstTrial(field string) bool {
	if !guess.IsTrial(field) || l.count(field) > 1 {
		return false
	}
	number, isNumber := l.frame.Column(field).Value(0).AsNumber()
	return isNumber && number <= 1
}

// findRepeatedNumbers looks for rows that share their cell and their number in it.
func findRepeatedNumbers(a *auditor, l *layout, numbering []string) (found bool) {
	fields := append(l.cellFields(), numbering...)
	rows := l.rowsWith(append([]string{l.task}, numbering...))
	if lacking := l.frame.Len() - len(rows); lacking > 0 {
		a.notChecked(fmt.Sprintf("%s no task or no repeat.", units.PluralAs(lacking, "row has", "rows have")), "")
	}
	repeated := l.sharing(rows, fields...)
	if len(repeated.groups) > 0 {
		reportSurplus(a, l, repeated, "the same "+l.roles(fields)+" as an earlier one")
		return true
	}
	if len(rows) > 0 {
		stateDistinct(a, l, len(rows), fields)
	}
	return false
}

// rowsWith lists the rows that have a value in each of some fields.
func (l *layout) rowsWith(fields []string) []int32 {
	isBlank := func(value scalar.Value) bool { return value.Kind == scalar.Missing || value == scalar.OfText("") }
	rows := l.frame.All()
	for _, column := range l.columns(fields...) {
		lacks := func(row int32) bool { return isBlank(column.Value(int(row))) }
		_, levels := column.Levels()
		if slices.ContainsFunc(levels, isBlank) && slices.ContainsFunc(rows, lacks) {
			rows = lists.Without(rows, lacks)
		}
	}
	return rows
}

// sharing finds those of some rows that agree with another on fields.
func (l *layout) sharing(rows []int32, fields ...string) (repeated surplus) {
	columns := l.columns(fields...)
	if l.count(fields...) == l.frame.Len() || measure.CountGroups(rows, columns...) == len(rows) {
		return repeated
	}
	for _, group := range measure.SplitRows(rows, columns...) {
		repeated.add(group, 1)
	}
	return repeated
}

func stateDistinct(a *auditor, l *layout, rows int, fields []string) {
	if rows < 2 {
		a.lacksSecondRow()
		return
	}
	removed := ""
	if count := countDeduped(l.data); count > 0 {
		removed = ", after the removal of " + units.Plural(count, "duplicate")
	}
	a.examined("No two of %s share %s%s.", rowCount(rows), l.roles(fields), removed)
	if reading := readByReplaced(l.data); reading != "" {
		a.examined("%s", reading)
	}
}

// findOverfullCells is for attempts that nothing numbers. Where nearly every task has three rows or more, and most
// have just three, a fourth is one of them again. Exact copies and retries of failures have findings of their own.
func findOverfullCells(a *auditor, l *layout) {
	if l.cellCount == l.frame.Len() {
		stateDistinct(a, l, l.frame.Len(), l.cellFields())
		return
	}

	extra := l.overfullCells()
	_, latest := extra.ends()
	if len(latest) <= len(l.data.set.Identical) || len(l.retriesOfFailures()) > 0 {
		a.notChecked("Some tasks have several rows and nothing numbers them, "+
			"so a row that was written twice cannot be told from a repeat.", "add `repeat` to `design`")
		return
	}
	reportSurplus(a, l, extra, "the same "+l.roles(l.cellFields())+" as others, beyond the usual number of attempts")
}

func (l *layout) overfullCells() (extra surplus) {
	all := l.split(l.cellFields()...)
	usual := commonestLength(all)
	isUsualAPlan := mostlyKeepTo(all, usual)
	for _, cells := range l.bySetup(all) {
		planned := l.plannedLength(cells)
		isStated := l.data.def.Design.Repeats > 0
		if !isStated && planned < usual && countShorter(cells, usual+1) == len(cells) {
			continue // it stopped early, and its longer cells are those that are complete
		}
		if !isStated && !mostlyKeepTo(cells, planned) {
			// Where most of a setup's rows are there twice, the rest still have the length that other setups have.
			shortest := slices.MinFunc(cells, func(a, b []int32) int { return len(a) - len(b) })
			if !isUsualAPlan || len(shortest) != usual || planned != 2*usual {
				continue
			}
			planned = usual
		}
		for _, rows := range cells {
			extra.add(rows, planned)
		}
	}
	return extra
}
