package verify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

// checkFigures goes from rows to evidence.json, and on to data.json. rawRows holds the rows that raw files give,
// where they are not the published ones.
func (r *replay) checkFigures(rows, rawRows frames) {
	doc := indexDocument(r.document)
	unchecked := map[string]int{} // by reason
	for _, figure := range r.evidence.Figures {
		problemsBefore := len(r.outcome.Problems)
		r.checkProvenance(figure)

		reason := r.whyUncheckable(figure, rows)
		if reason == "" {
			if raw := rawRows[figure.Recipe.Data]; raw != nil {
				r.recompute(figure, raw, "the raw files")
			}
			figure = r.recompute(figure, rows[figure.Recipe.Data], "the rows")
		}
		if found := doc.claim(&figure); found != "" {
			r.figureFault(r.documentFile(), figure, found)
		}

		if reason != "" {
			unchecked[reason]++
		} else if len(r.outcome.Problems) == problemsBefore {
			r.outcome.Matched++
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(unchecked)) {
		r.notChecked(units.Plural(unchecked[reason], "number"), reason)
	}

	r.checkListings(doc, rows)
	r.checkCopies(doc, rows)
	r.checkLeaderboards(doc, rows)
	r.checkPlots(doc, rows)
	for _, place := range doc.unclaimed() {
		r.fault(r.documentFile(), diag.CodeNoEvidence, placeName(place)+" is not accounted for in evidence.json", "")
	}
}

func (r *replay) figureFault(file string, figure evidence.Figure, message string) {
	r.fault(file, diag.CodeChangedFigure, fmt.Sprintf("%s (%s): %s", figure.Name, figure.ID, message), "")
}

// checkProvenance reports a figure that is labelled as more checkable than it is.
func (r *replay) checkProvenance(figure evidence.Figure) {
	if figure.Recipe == nil {
		if figure.Provenance != evidence.Reported {
			message := fmt.Sprintf("it is labelled %s, and has no recipe", figure.Provenance)
			r.figureFault(r.evidenceFile(), figure, message)
		}
		return
	}

	set := r.dataSet(figure.Recipe.Data)
	if set == nil {
		r.figureFault(r.evidenceFile(), figure, fmt.Sprintf("there is no data set %q", figure.Recipe.Data))
	} else if set.Rows == nil && figure.Provenance == evidence.Recomputed {
		r.figureFault(r.evidenceFile(), figure, "it is labelled recomputed, and its rows are not published")
	}
}

// whyUncheckable says why a figure cannot be recomputed, or gives "".
func (r *replay) whyUncheckable(figure evidence.Figure, rows frames) string {
	if figure.Recipe == nil {
		return "reported, with no rows"
	}
	set := r.dataSet(figure.Recipe.Data)
	if set != nil && set.Rows == nil {
		return "rows withheld"
	}
	if rows[figure.Recipe.Data] == nil {
		return "rows unreadable"
	}
	return ""
}

// recompute reports how a figure differs from what a frame gives, and returns the figure as it should be.
// source names the frame in messages.
func (r *replay) recompute(figure evidence.Figure, frame *measure.Frame, source string) evidence.Figure {
	estimate, found := frame.Evaluate(figure.Recipe)
	if faults := errorsOf(found); len(faults) > 0 {
		message := fmt.Sprintf("its recipe does not run on %s: %s", source, faults[0].Message)
		r.figureFault(r.evidenceFile(), figure, message)
		return figure
	}

	// A wrong estimate makes a wrong display too, which is not worth saying.
	difference := differences(estimateParts(figure.Estimate), estimateParts(estimate))
	if difference != "" {
		figure.Estimate = estimate
	} else {
		difference = differences(parts{"the display": figure.Display}, parts{"the display": display(&figure)})
	}
	if difference != "" {
		r.figureFault(r.evidenceFile(), figure, fmt.Sprintf("by %s, %s", source, difference))
	}

	figure.Display = display(&figure)
	return figure
}

func estimateParts(estimate evidence.Estimate) parts {
	p := parts{"the method": estimate.Method}
	p.addCount("the number of rows", estimate.Rows)
	p.addCount("the number missing", estimate.Missing)
	p.addNumber("the value", estimate.Value)
	p.addNumber("k", estimate.K)
	p.addNumber("n", estimate.N)
	p.addNumber("the standard error", estimate.SE)
	p.addNumber("p", estimate.P)
	p.addInterval("the", estimate.CI)
	return p
}

// display is the figure's value in print. That of a text cell may be the part that it shows instead.
func display(figure *evidence.Figure) string {
	if figure.Show == "" {
		return figure.Printed()
	}
	if shown, _ := figure.Part(figure.Show); units.SameText(shown, figure.Display) {
		return shown
	}
	return figure.Printed()
}
