package audit

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
)

// coverage is what one check looked at, and what it could not.
type coverage struct {
	statements []sentence
	reasons    []sentence
	remedies   []string
	cannotPass bool // it saw what may be a fault, and reported none
}

// sentence is something that a check said of a data set, or with none, of the study.
type sentence struct {
	text string
	data *dataSet
}

// examined tells the reader exactly what a check looked at and found sound, in a full sentence: "No two of 418 rows
// share task, condition and repeat." A check that makes no statement does not pass, and one that has a finding is
// left with no statement.
func (a *auditor) examined(format string, args ...any) {
	statement := sentence{text: fmt.Sprintf(format, args...), data: a.current}
	a.coverage.statements = lists.AppendOnce(a.coverage.statements, statement)
}

// notChecked tells the reader why a check left something out, in a full sentence. The remedy tells the author what to
// add, as in "add `task` to the design". It is empty where there was nothing to check.
func (a *auditor) notChecked(reason, remedy string) {
	a.coverage.reasons = lists.AppendOnce(a.coverage.reasons, sentence{text: reason, data: a.current})
	if remedy != "" {
		a.coverage.remedies = lists.AppendOnce(a.coverage.remedies, remedy)
	}
}

// cannotTell is for a check that saw what may be its fault. It does not pass, whatever else it found sound.
func (a *auditor) cannotTell(format string, args ...any) {
	a.coverage.cannotPass = true
	a.notChecked(fmt.Sprintf(format, args...), "")
}

// result says how a check went, given the number of data sets in the study.
func (v coverage) result(c check, hasFindings bool, dataSets int) evidence.Check {
	result := evidence.Check{
		Code:      c.code,
		Title:     c.title,
		Unchecked: paragraph(v.reasons, func(sets int) bool { return sets < dataSets }),
		Remedies:  v.remedies,
	}
	switch {
	case hasFindings:
		result.Status = evidence.Found
	case len(v.statements) > 0 && !v.cannotPass:
		result.Status = evidence.Passed
		result.Detail = paragraph(v.statements, func(int) bool { return dataSets > 1 })
	default:
		result.Status = evidence.NotChecked
		result.Detail = result.Unchecked
	}
	return result
}

// paragraph says each sentence once. namesSets is told how many data sets one is about, and decides if they are named.
func paragraph(sentences []sentence, namesSets func(sets int) bool) string {
	var texts []string
	for _, same := range lists.GroupBy(sentences, func(s sentence) string { return s.text }) {
		text := same[0].text
		var names []string
		for _, s := range same {
			if s.data != nil {
				names = append(names, s.data.def.Name)
			}
		}
		if len(names) > 0 && namesSets(len(names)) {
			text = fmt.Sprintf("%s (in %s).", strings.TrimSuffix(text, "."), quotedList(names))
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " ")
}
