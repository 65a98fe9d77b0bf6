package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
)

// coverage is what one check looked at, and what it could not.
type coverage struct {
	statements []string
	reasons    []string
	remedies   []string
}

// examined tells the reader exactly what a check looked at and found sound, in a full sentence: "No two of 418 rows
// share task, condition and repeat." A check that makes no statement does not pass.
func (a *auditor) examined(format string, args ...any) {
	a.coverage.statements = appendOnce(a.coverage.statements, a.aboutDataSet(fmt.Sprintf(format, args...)))
}

// notChecked tells the reader why a check left something out, in a full sentence. The remedy tells the author what to
// add, as in "add `task` to the design". It is empty where there was nothing to check.
func (a *auditor) notChecked(reason, remedy string) {
	a.coverage.reasons = appendOnce(a.coverage.reasons, a.aboutDataSet(reason))
	if remedy != "" {
		a.coverage.remedies = appendOnce(a.coverage.remedies, remedy)
	}
}

// aboutDataSet adds which data set a sentence is about, where the study has several.
func (a *auditor) aboutDataSet(sentence string) string {
	if a.current == nil || len(a.input.Study.Data) == 1 {
		return sentence
	}
	return fmt.Sprintf("%s (in %s).", strings.TrimSuffix(sentence, "."), a.current.def.Name)
}

// result says how a check went.
func (v coverage) result(c check, hasFindings bool) evidence.Check {
	result := evidence.Check{
		Code:      c.code,
		Title:     c.title,
		Detail:    strings.Join(v.statements, " "),
		Unchecked: strings.Join(v.reasons, " "),
		Remedies:  v.remedies,
	}
	switch {
	case hasFindings:
		result.Status = evidence.Found
	case len(v.statements) > 0:
		result.Status = evidence.Passed
	default:
		result.Status = evidence.NotChecked
		result.Detail = result.Unchecked
	}
	return result
}

func appendOnce(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}
