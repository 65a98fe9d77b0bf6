package report

import (
	"context"
	"slices"

	"github.com/recount/recount/internal/audit"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/study"
)

// recompute makes the report from a definition and its rows. It goes as far as it can after a fault, so that one run
// reports as many as possible.
func (r *run) recompute(ctx context.Context, def *study.Study) {
	sets := r.load(ctx, def)
	if ctx.Err() != nil {
		r.diags.Error(r.pos, diag.CodeInterrupted, "the work was interrupted", "")
		return
	}
	r.setAsideFaulty(def, sets)
	wait := audit.Prepare(def, sets)
	defer wait()

	result, diags := figures.Compute(def, sets)
	r.diags.Add(diags)
	r.holdRefusals()
	if r.diags.HasErrors() {
		r.live.Failed = def.Declared
	}
	published := r.checkPublished(def.Published, result)
	r.settleDisputes(def, result, sets)
	r.assemble(def, result)
	if r.diags.HasErrors() {
		r.screenUnfinished(def, sets)
		return
	}

	findings, checks, diags := audit.Run(audit.Input{
		Study:    def,
		Sets:     sets,
		Figures:  result,
		Typed:    r.live.Typed,
		Dir:      r.folder.dir,
		Titles:   titlesOf(r.report.Document),
		Warnings: r.takeDoubts(),
	})
	r.diags.Add(diags)

	e := r.report.Evidence
	r.addTaskFiles(result)
	recordFigures(e, result)
	r.definedAt = positionsOf(result.Figures)
	e.Findings = append(e.Findings, findings...)
	r.reviewComparisons(result)
	screen := r.newScreen(def, sets)
	r.progress.Screen = screen
	e.Claims = append(result.Claims(), screen.Claims(e.Claims)...) // the harnesses' claims came with the rows
	e.Checks = slices.Concat(claimChecks(e.Claims, published), checks)
	screen.Evidence(e)
	r.recordGrowth(def, sets, result.Labels)

	r.finishCaveats()
	r.publishData(def, sets, screen)
	if r.opts.Samples {
		r.sampleData(ctx, def, sets)
	}
	r.validate(def)
}

// takeDoubts removes from the diagnostics the warnings that are for the reader too, and returns them.
func (r *run) takeDoubts() diag.List {
	var doubts, rest diag.List
	for _, d := range r.diags {
		if d.Doubt != nil {
			doubts = append(doubts, d)
		} else {
			rest = append(rest, d)
		}
	}
	r.diags = rest
	return doubts
}

// recordFigures copies into the evidence what stands behind each number.
func recordFigures(e *evidence.Evidence, result *figures.Result) {
	e.Labels = result.Labels.ByField
	e.Listings = result.Listings
	e.Copies = result.Copies
	e.Totals = result.Totals
	e.Plots = result.Plots
	e.Leaderboards = result.Leaderboards
	e.Figures = make([]evidence.Figure, len(result.Figures))
	for i, f := range result.Figures {
		e.Figures[i] = f.Figure
	}
	for _, c := range result.Comparisons {
		e.Comparisons = append(e.Comparisons, c.Comparison)
	}
}

// positionsOf says where the first number of each figure is defined.
func positionsOf(numbers []*figures.Figure) map[evidence.Place]diag.Pos {
	positions := map[evidence.Place]diag.Pos{}
	for i, number := range numbers {
		if i == 0 || number.Place.ID != numbers[i-1].Place.ID || number.Place.Kind != numbers[i-1].Place.Kind {
			positions[number.Place.Whole()] = number.Pos
		}
	}
	return positions
}
