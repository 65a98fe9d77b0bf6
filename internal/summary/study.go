package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/export"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// statuses are those of a gate, from the least urgent to the most.
var statuses = []string{
	figures.GatePassed, figures.GateDoubtful, figures.GateIncomplete, figures.GateUntested, figures.GateFailed,
}

// urgency is that of the most urgent gate, and is lowest where there is none.
func urgency(gates []figures.Gate) int {
	most := -1
	for _, gate := range gates {
		most = max(most, slices.Index(statuses, gate.Status))
	}
	return most
}

func gatesOf(rep *report.Report) []figures.Gate {
	var gates []figures.Gate
	for _, c := range rep.Evidence.Comparisons {
		gates = append(gates, rep.Reviews[c.ID].Gates...)
	}
	return gates
}

func (w *writer) study(rep *report.Report) {
	w.add("### %s", plain(rep.Document.Study.Title+" ("+rep.Slug+")"))
	if notice := rep.Evidence.Notice; notice != "" {
		w.add("**%s**", plain(notice))
	}
	if rep.Evidence.IsUnconfirmed() {
		w.add("**%s**", evidence.UnconfirmedNotice)
	}
	if reported := lists.Count(rep.Evidence.Figures, isReported); reported > 0 {
		all := units.Plural(len(rep.Evidence.Figures), "number")
		w.add("Reported, and so not recomputed by this check: %s of %s.", units.Integer(reported), all)
	}

	comparisons := slices.Clone(rep.Evidence.Comparisons)
	slices.SortStableFunc(comparisons, func(a, b evidence.Comparison) int {
		return cmp.Compare(urgency(rep.Reviews[b.ID].Gates), urgency(rep.Reviews[a.ID].Gates))
	})
	for _, c := range comparisons {
		w.comparison(rep, c)
	}
	if len(comparisons) == 0 {
		w.add("%s, and no comparison.", units.Plural(len(rep.Evidence.Figures), "number"))
	}
	w.list("#### Findings", describeFindings(rep.Evidence.Findings))
}

func isReported(f evidence.Figure) bool { return f.Provenance == evidence.Reported }

func (w *writer) comparison(rep *report.Report, c evidence.Comparison) {
	review := rep.Reviews[c.ID]
	w.add("#### %s", plain(c.Title))
	for _, gate := range review.Gates {
		w.add("**%s** `%s`: %s", strings.ToUpper(gate.Status), gate.Rule, plain(gate.Message+"."))
	}

	side, baseline := rep.Sides(c.ID)
	w.add("%s", plain(fmt.Sprintf("%s: %s. %s: %s.", c.Side, flagged(side), c.Baseline, flagged(baseline))))
	w.add("%s", plain(c.Verdict))
	if review.Flips == nil {
		return
	}

	format := side.Format()
	lower, higher := review.Flips.Lower, review.Flips.Higher
	switch c.Polarity {
	case schema.HigherIsBetter:
		w.flips(c, "Worse", lower, format)
		w.flips(c, "Better", higher, format)
	case schema.LowerIsBetter:
		w.flips(c, "Worse", higher, format)
		w.flips(c, "Better", lower, format)
	default:
		w.flips(c, "Lower", lower, format)
		w.flips(c, "Higher", higher, format)
	}
}

// flagged is a figure as the page prints it, with any mark of doubt.
func flagged(f *evidence.Figure) string {
	if flag := f.Flag(evidence.PartDisplay); flag != "" {
		return f.Display + " (" + flag + ")"
	}
	return f.Display
}

// flips says on how many tasks the side moved one way, and folds their names away under that.
func (w *writer) flips(c evidence.Comparison, way string, flips report.FlipList, format units.Format) {
	count := fmt.Sprintf("%s on %s of %s", way, units.Integer(flips.Count), units.Plural(c.Tasks, "task"))
	if flips.Count == 0 {
		w.add("%s.", count)
		return
	}
	if len(flips.Tasks) == 0 {
		w.add("%s, whose names are withheld.", count)
		return
	}

	shown := lists.First(flips.Tasks, w.mostItems)
	text := unlinker.Replace(tableOfFlips(c, shown, format).Markdown())
	if rest := flips.Count - len(shown); rest > 0 {
		text += fmt.Sprintf("\nAnd %s more.\n", units.Integer(rest))
	}
	w.add("<details><summary>%s</summary>\n\n%s\n</details>", count, text)
}

func tableOfFlips(c evidence.Comparison, flips []report.Flip, format units.Format) export.Table {
	rows := lists.Map(flips, func(flip report.Flip) export.Row {
		return export.Row{
			{Text: shortened(flip.Task, longestName)},
			{Text: format.Show(flip.Baseline)},
			{Text: format.Show(flip.Side)},
		}
	})
	return export.Table{
		Columns: []export.Column{
			{Label: "Task"},
			{Label: shortened(c.Baseline, longestName), Numeric: true},
			{Label: shortened(c.Side, longestName), Numeric: true},
		},
		Sections: [][]export.Row{rows},
	}
}
