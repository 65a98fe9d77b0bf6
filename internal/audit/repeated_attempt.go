package audit

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

var repeatedAttempt = check{
	code:        diag.CodeRepeatedAttempt,
	title:       "Repeated attempts",
	advisory:    true,
	wants:       func(field attempts.Sampled) bool { return mayNumberRepeats(field) || mayBeOwnID(field) },
	examineRows: findRepeatedAttempts,
}

// batchName matches a field that names a whole run, which may be one of several repeats, or a rerun of a few tasks.
var batchName = regexp.MustCompile(`^(run|job|batch)(id|name)?$`)

func mayNumberRepeats(field attempts.Sampled) bool {
	name := plainName(field.Path)
	return repeatName.MatchString(name) || batchName.MatchString(name)
}

// surplus is the groups of rows that are larger than they should be.
type surplus struct {
	groups  [][]int32
	allowed []int // by group
}

func (s *surplus) add(rows []int32, allowed int) {
	if len(rows) > allowed {
		s.groups = append(s.groups, rows)
		s.allowed = append(s.allowed, allowed)
	}
}

// ends lists the rows that are too many, if the last of each group count and if the first do.
func (s *surplus) ends() (earliest, latest []int32) {
	for i, rows := range s.groups {
		earliest = append(earliest, rows[:len(rows)-s.allowed[i]]...)
		latest = append(latest, rows[s.allowed[i]:]...)
	}
	return earliest, latest
}

// findRepeatedAttempts looks for an attempt that has two rows. It tries the surest signs first, and stops at the first
// that shows.
func findRepeatedAttempts(a *auditor, data *dataSet) {
	l := data.layoutOf(data.set.Frame)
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
		// An id of each row would tell any two apart.
		if cells == l.frame.Len() || l.frame.Column(field) == nil || 2*l.count(field) > l.frame.Len() {
			continue
		}
		finer := l.count(slices.Concat(l.cellFields(), fields, []string{field})...)
		numbersAll := finer == l.frame.Len() && repeatName.MatchString(plainName(field))
		numbersMost := 2*finer > 3*cells // it splits more than half of the cells, and so is no rerun of a few
		if numbersAll || numbersMost {
			fields = append(fields, field)
			cells = finer
		}
	}
	return fields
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
	rows := l.frame.All()
	for _, column := range l.columns(fields...) {
		lacks := func(row int32) bool {
			value := column.Value(int(row))
			return value.Kind == scalar.Missing || value == scalar.OfText("")
		}
		if slices.ContainsFunc(rows, lacks) {
			rows = slices.DeleteFunc(slices.Clone(rows), lacks)
		}
	}
	return rows
}

// sharing finds those of some rows that agree with another on fields.
func (l *layout) sharing(rows []int32, fields ...string) (repeated surplus) {
	columns := l.columns(fields...)
	if measure.CountGroups(rows, columns...) == len(rows) {
		return repeated
	}
	for _, group := range measure.SplitRows(rows, columns...) {
		repeated.add(group, 1)
	}
	return repeated
}

func stateDistinct(a *auditor, l *layout, rows int, fields []string) {
	removed := ""
	for _, step := range l.data.set.Steps {
		if step.Kind == evidence.StepDedupe && step.Removed > 0 {
			removed = ", after the removal of " + units.Plural(step.Removed, "duplicate")
		}
	}
	a.examined("No two of %s share %s%s.", rowCount(rows), l.roles(fields), removed)
}

// findOverfullCells is for attempts that nothing numbers. Where nearly every task has three rows or more, and most
// have just three, a fourth is one of them again. Exact copies and retries of failures have findings of their own.
func findOverfullCells(a *auditor, l *layout) {
	if l.cellCount == l.frame.Len() {
		stateDistinct(a, l, l.frame.Len(), l.cellFields())
		return
	}

	var extra surplus
	for _, cells := range l.bySetup(l.split(l.cellFields()...)) {
		planned := l.plannedLength(cells)
		if l.data.def.Design.Repeats == 0 && !mostlyKeepTo(cells, planned) {
			continue
		}
		for _, rows := range cells {
			extra.add(rows, planned)
		}
	}

	_, latest := extra.ends()
	if len(latest) <= len(l.data.set.Identical) || len(l.retriesOfFailures()) > 0 {
		a.notChecked("Some tasks have several rows and nothing numbers them, "+
			"so a row that was written twice cannot be told from a repeat.", "add `repeat` to `design`")
		return
	}
	reportSurplus(a, l, extra, "the same "+l.roles(l.cellFields())+" as others, beyond the usual number of attempts")
}

// reportSurplus is given what the surplus rows have: "the same task and repeat as an earlier one".
func reportSurplus(a *auditor, l *layout, repeated surplus, have string) {
	l.sortAsRun(repeated.groups)
	earliest, latest := repeated.ends()
	message := fmt.Sprintf("%s of %s%s %s %s, and all are counted.",
		units.Integer(len(latest)), rowCount(l.frame.Len()), l.data.inSet(), hasOrHave(len(latest)), have)
	changed, readings := readEitherEnd(a, l.data, earliest, latest)
	advice := "If an attempt was logged or run again, say which row counts with `dedupe`. " +
		"If these are separate attempts, name the field that tells them apart in `design`."
	found := a.reportDataSet(l.data, message+readings, advice)
	found.figures = changed

	for i, rows := range repeated.groups[:min(len(repeated.groups), mostDetails)] {
		first, again := rows[0], rows[repeated.allowed[i]]
		found.addRow(l.frame, again, "the same attempt as "+rowName(l.frame, first))
		if l.task != "" {
			found.addDetail("%s: %s and %s",
				l.namesAt(again, l.cellFields()...), rowName(l.frame, first), rowName(l.frame, again))
		}
	}
}

func hasOrHave(count int) string {
	if count == 1 {
		return "has"
	}
	return "have"
}

// readEitherEnd gives a sentence on how one figure reads without the surplus rows, or nothing if none changes.
func readEitherEnd(a *auditor, data *dataSet, earliest, latest []int32) (changed []*figures.Figure, sentence string) {
	f, byFirst := data.firstChanged(data.without(latest))
	if f == nil {
		return nil, ""
	}
	reading := byFirst + " with each counted once"
	if byLast, ok := data.reread(f, data.without(earliest)); ok && byLast != byFirst {
		reading = fmt.Sprintf("%s by the first rows and %s by the last", byFirst, byLast)
	}
	return []*figures.Figure{f}, fmt.Sprintf(" %s is %s, but would be %s.", a.figureName(f), f.Printed(), reading)
}
