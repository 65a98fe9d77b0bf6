package attempts

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/units"
)

// reliance is a row that would have been read differently without one of its expressions' assumptions.
type reliance struct {
	row, assumption uint32
	movesRow        bool // it would have been excluded where it was not, or the reverse
}

// testAssumptions evaluates the row again without each assumption that it rested on, and notes the first that matters.
// So `all(checks, .passed) && len(checks) > 0` raises no doubt.
func (s *sink) testAssumptions() {
	if s.secondEnv == nil {
		s.secondEnv = s.plan.program.NewEnv()
	}
	second := s.secondEnv
	second.Inputs = s.env.Inputs
	row := s.batch.len()

	for _, assumption := range s.env.Assumed() {
		second.Deny(assumption)
		s.plan.program.Begin(second)

		wasExcluded := slices.ContainsFunc(s.plan.excludes, func(output int) bool {
			return s.batch.columns[output].code(row) == codeTrue
		})
		isExcluded := slices.ContainsFunc(s.plan.excludes, func(output int) bool {
			return s.plan.outputs[output].expr.Eval(second) == expression.OfBool(true)
		})
		movesRow := wasExcluded != isExcluded
		if movesRow || s.changesField(row) {
			found := reliance{row: uint32(row), assumption: uint32(assumption), movesRow: movesRow}
			s.batch.reliances = append(s.batch.reliances, found)
			return
		}
	}
}

// changesField reports whether the second evaluation gives a row another value of a field that is in use.
func (s *sink) changesField(row int) bool {
	for output, out := range s.plan.outputs {
		if output >= len(s.plan.fields) && !out.keepsCollections {
			continue
		}
		first := s.batch.columns[output].value(row)
		second := out.expr.Eval(s.secondEnv)
		if first != second && (isSingle(first) || isSingle(second)) {
			return true
		}
	}
	return false
}

// checkAssumptions warns of each assumption that changes a counted row, or that made a row be dropped.
func (l *loader) checkAssumptions(dropped selection) {
	assumptions := l.plan.program.Assumptions
	counts := make([]int, len(assumptions))
	firsts := make([]int, len(assumptions))
	for _, found := range slices.Backward(l.read.reliances) {
		row := int(found.row)
		if l.counted.contains(row) || (found.movesRow && dropped.contains(row)) {
			counts[found.assumption]++
			firsts[found.assumption] = row
		}
	}

	for i, assumption := range assumptions {
		if counts[i] > 0 {
			l.warnOfAssumption(assumption, firsts[i], units.Plural(counts[i], "row"))
		}
	}
}

func (l *loader) warnOfAssumption(assumption expression.Assumption, first int, rows string) {
	subject := assumption.Subject
	asked := diag.Related{Pos: assumption.Source.Pos, Message: "tested here"}
	if assumption.Kind == expression.EmptyListPasses {
		message := fmt.Sprintf("%s is empty here, so a test of all its elements passes; that changes %s",
			subject, rows)
		hint := fmt.Sprintf("say what an empty list means: put `len(%[1]s) > 0 &&` before the test to fail such rows, "+
			"or `len(%[1]s) == 0 ||` to pass them", subject)
		l.problems.Advise(l.rowPos(first), diag.CodeEmptyList, message, hint, asked)
		l.tellReader("In %s a list of checks is empty, and counts as if all of them had passed.", rows)
		return
	}

	message := fmt.Sprintf(`%s is a text such as "null", "N/A" or "" here, and so is not missing; that changes %s`,
		subject, rows)
	hint := fmt.Sprintf(`name such texts in the test, as in (%s ?? "") not in ["", "null", "N/A"]`, subject)
	l.problems.Advise(l.rowPos(first), diag.CodeMissingAsText, message, hint, asked)
	l.tellReader("In %s a text that stands for no value, such as “null” or “N/A”, is taken for a value. "+
		"That changes whether or how they count.", rows)
}
