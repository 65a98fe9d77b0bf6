package attempts

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// mostErrors is where reading gives up on a data set. Of each kind of fault, mostShown are reported.
const (
	mostErrors = 50
	mostShown  = 5
)

// faultLog keeps the first errors of reading, and the first of each warning or note.
type faultLog struct {
	list   diag.List
	errors int
}

func (f *faultLog) add(fault diag.Diagnostic) {
	if f.isFull() {
		return
	}
	isRepeat := func(earlier diag.Diagnostic) bool { return earlier.Message == fault.Message }
	if fault.Severity == diag.Error {
		f.errors++
	} else if slices.ContainsFunc(f.list, isRepeat) {
		return
	}
	f.list = append(f.list, fault)
}

// isFull reports that there have been too many errors to go on.
func (f *faultLog) isFull() bool { return f.errors >= mostErrors }

// giveUp makes the log full, after an error that every later row would have too.
func (f *faultLog) giveUp() { f.errors = mostErrors }

func (f *faultLog) extend(other *faultLog) {
	for _, fault := range other.list {
		f.add(fault)
	}
	if other.isFull() {
		f.giveUp()
	}
}

// shown is the first few faults of each code, and one more that says that the rest are left out.
func (f *faultLog) shown() (faults diag.List) {
	counts := map[string]int{}
	for _, fault := range f.list {
		earlier := counts[fault.Code]
		counts[fault.Code]++
		if earlier == mostShown {
			fault.Message += "; later faults of this kind are not shown"
		}
		if earlier <= mostShown {
			faults = append(faults, fault)
		}
	}
	return faults
}

// tally reports the first few rows that have each fault in a step, and then how many more there are.
type tally struct {
	loader *loader
	word   recipe.Word // that asks for what the rows lack
	byCode []codeCount
}

// codeCount is how many rows have a fault of one code.
type codeCount struct {
	code string
	rows int
}

// rowFault is what is wrong with one row.
type rowFault struct {
	message, hint string
	related       []diag.Related
}

// add counts a row that has the fault, and reports it if it is among the first few. Only then does it call describe.
func (t *tally) add(row int, code string, describe func() rowFault) {
	at := slices.IndexFunc(t.byCode, func(counted codeCount) bool { return counted.code == code })
	if at < 0 {
		at = len(t.byCode)
		t.byCode = append(t.byCode, codeCount{code: code})
	}
	t.byCode[at].rows++
	if t.byCode[at].rows > mostShown {
		return
	}

	fault := describe()
	related := append(fault.related, diag.Related{Pos: t.word.Pos, Message: "asked for here"})
	t.loader.problems.Error(t.loader.rowPos(row), code, fault.message, fault.hint, related...)
}

// close reports the rows that were not shown, and returns whether no row had the fault.
func (t *tally) close() (clean bool) {
	for _, counted := range t.byCode {
		if more := counted.rows - mostShown; more > 0 {
			message := fmt.Sprintf("%s: the same fault is in %s", t.word.Text, units.Plural(more, "more row"))
			t.loader.problems.Error(t.word.Pos, counted.code, message, "mend them as the first few, which are listed")
		}
	}
	return len(t.byCode) == 0
}

// warner gives the method that adds a warning, advisory or not.
func (l *loader) warner(isAdvisory bool) func(pos diag.Pos, code, message, hint string, related ...diag.Related) {
	if isAdvisory {
		return l.problems.Advise
	}
	return l.problems.Warn
}

// tellReader says on the page what the last warning is about.
func (l *loader) tellReader(format string, args ...any) {
	l.problems.TellReader(diag.Doubt{Data: l.data.Name, Message: fmt.Sprintf(format, args...)})
}
