package pages

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

// provenanceWords are the ways in which a page names a provenance.
type provenanceWords struct {
	kind      evidence.Provenance
	short     string
	predicate string // ends "12 numbers were ..."
}

// provenances go from the most to the least that a reader can check.
var provenances = []provenanceWords{
	{
		kind:      evidence.Recomputed,
		short:     "Recomputed",
		predicate: "recomputed from rows that you can download",
	},
	{
		kind:      evidence.Withheld,
		short:     "Recomputed, rows withheld",
		predicate: "recomputed from rows that are not published",
	},
	{
		kind:      evidence.Reconstruction,
		short:     "Reconstruction",
		predicate: "computed from a reconstruction, not the original rows",
	},
	{
		kind:      evidence.Reported,
		short:     "Reported",
		predicate: "reported by a source, and not recomputed",
	},
}

func wordsFor(kind evidence.Provenance) provenanceWords {
	for _, words := range provenances {
		if words.kind == kind {
			return words
		}
	}
	return provenanceWords{}
}

func shortLabel(kind evidence.Provenance) view.Provenance {
	return view.Provenance{Kind: string(kind), Text: wordsFor(kind).short}
}

func longLabel(kind evidence.Provenance) view.Provenance {
	return view.Provenance{Kind: string(kind), Text: caption.Provenance(kind)}
}

// tally counts figures by their provenance.
type tally map[evidence.Provenance]int

func tallyOf(rep *report.Report) tally {
	counts := tally{}
	for i := range rep.Evidence.Figures {
		counts[rep.Evidence.Figures[i].Provenance]++
	}
	return counts
}

// labels names each provenance that was counted, by shortLabel or longLabel.
func (t tally) labels(label func(evidence.Provenance) view.Provenance) []view.Provenance {
	var labels []view.Provenance
	for _, p := range provenances {
		if t[p.kind] > 0 {
			labels = append(labels, label(p.kind))
		}
	}
	return labels
}

// sentences says how many figures have each provenance.
func (t tally) sentences() string {
	var said []string
	for _, p := range provenances {
		count := t[p.kind]
		switch {
		case count == 1:
			said = append(said, "One number was "+p.predicate+".")
		case count > 1 && len(t) == 1:
			said = append(said, fmt.Sprintf("All %s were %s.", units.Plural(count, "number"), p.predicate))
		case count > 1:
			said = append(said, fmt.Sprintf("%s were %s.", units.Plural(count, "number"), p.predicate))
		}
	}
	return strings.Join(said, " ")
}
