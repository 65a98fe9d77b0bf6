package audit

import (
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/measure"
)

// mayBeOwnID rules out by its first values the id of a whole run. An attempt's may be there twice, and so a third of
// them are enough to differ.
func mayBeOwnID(field attempts.Sampled) bool {
	return guess.IsOwnID(field.Path) && 3*field.Distinct > field.Values()
}

// findRepeatedIDs looks for an attempt's own id on two rows. The rows of a group may well share one.
func findRepeatedIDs(a *auditor, l *layout) (found bool) {
	if l.data.def.Group != nil {
		return false
	}
	for _, field := range l.data.fieldsLike(mayBeOwnID) {
		if field == l.repeat || slices.Contains(l.cellFields(), field) {
			continue
		}
		rows := l.rowsWith([]string{field})
		if len(rows) < 2 {
			continue
		}
		repeated := l.sharing(rows, field)
		if len(repeated.groups) == 0 {
			a.examined("No two of %s share %s.", rowCount(len(rows)), quoted(field))
		} else if l.namesAttempts(field, rows, repeated) {
			reportSurplus(a, l, repeated, "the same "+quoted(field)+" as an earlier one")
			return true
		}
	}
	return false
}

// namesAttempts reports whether a field that repeats is yet an attempt's own id, and not that of a task or a run.
func (l *layout) namesAttempts(field string, rows []int32, repeated surplus) bool {
	isVague := fieldname.Plain(field) == "id" || fieldname.Plain(field) == "uid"
	if isVague && l.task == "" {
		return false
	}
	if l.followsTask(field) && (isVague || l.repeat != "" || len(l.setup) > 0) {
		return false
	}

	const rowsPerRepeatedID = 5
	_, again := repeated.ends()
	if len(again)*rowsPerRepeatedID <= len(rows) {
		return true
	}

	// Many are repeated, as when a file is read twice. Then both rows of each must be alike in their design.
	if isVague || 2*len(again) > len(rows) {
		return false
	}
	fields := append(l.cellFields(), field)
	if l.repeat != "" {
		fields = append(fields, l.repeat)
	}
	return measure.CountGroups(rows, l.columns(fields...)...) == len(rows)-len(again)
}
