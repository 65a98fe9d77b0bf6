package caption

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// Findings words those that concern a chart or comparison, under the numbers that they have on its page.
func Findings(e *evidence.Evidence, id string, figures []*evidence.Figure) []string {
	return lists.Map(FindingsOn(e, id, figures), func(i int) string {
		return fmt.Sprintf("Finding %d: %s", i+1, e.Findings[i].Message)
	})
}

// FindingsOn gives the indexes of those that concern a stat, table, chart or comparison. One concerns it by naming any
// of its figures, or by naming no figure and being about it or about the rows behind it.
func FindingsOn(e *evidence.Evidence, id string, figures []*evidence.Figure) (indexes []int) {
	if len(e.Findings) == 0 {
		return nil
	}
	isOwn := make(map[string]bool, len(figures))
	isSubject := map[string]bool{id: true}
	for _, f := range figures {
		isOwn[f.ID] = true
		if f.Recipe != nil {
			isSubject[f.Recipe.Data] = true
		}
	}

	for i, finding := range e.Findings {
		namesFigure := slices.ContainsFunc(finding.Figures, func(figure string) bool { return isOwn[figure] })
		isAboutRows := len(finding.Figures) == 0 && isSubject[finding.Subject]
		hasNotice := finding.Code == diag.CodeUnconfirmed
		if (namesFigure || isAboutRows) && !hasNotice {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Corrections quotes each erratum that changed the chart or table at a place, and counts the study's others. A record
// cannot always tell what an erratum changed, so those may concern it too.
func Corrections(history evidence.Corrections, whole evidence.Place) []string {
	changesIt := func(changes []evidence.Change) bool {
		return slices.ContainsFunc(changes, func(change evidence.Change) bool { return change.Whole == whole })
	}
	shared := lists.Where(history.Shared, func(s evidence.SharedChanges) bool { return changesIt(s.Changes) })

	var told []string
	for i, erratum := range history.Errata {
		hasIt := func(s evidence.SharedChanges) bool { return slices.Contains(s.Errata, i) }
		if changesIt(erratum.Changes) || slices.ContainsFunc(shared, hasIt) {
			told = append(told, Sentence("Corrected on "+erratum.Date+": "+erratum.Note))
		}
	}

	noun := "correction"
	if len(told) > 0 {
		noun = "other correction"
	}
	if others := len(history.Errata) + len(history.Withdrawn) - len(told); others > 0 {
		told = append(told, "The study's page lists "+units.Plural(others, noun)+".")
	}
	return told
}
