package pages

import (
	"fmt"
	"slices"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/plots"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/schema"
)

// chartDrawings lists a study's charts in the author's order, with those that its document keeps as tables.
func chartDrawings(rep *report.Report) []drawing {
	all := lists.Map(rep.Document.Study.Charts, func(chart schema.Chart) drawing { return chartDrawing(rep, chart) })
	for _, table := range rep.Document.Study.Tables {
		if plot := rep.Evidence.PlotIn(table.ID); plot != nil {
			d := drawing{id: table.ID, title: table.Title, plot: plot, table: table}
			all = slices.Insert(all, plot.Position-1, d)
		}
	}
	return all
}

// plotted is a drawing that is a scatter or a heat map, with its figures.
func (s *studyPages) plotted(d drawing) plots.Plotted {
	return plots.Plotted{Plot: d.plot, Table: d.table, Figures: s.numbers.byPlace}
}

// numberLine is the axis of a line whose categories are numbers. It is nil for any other drawing.
func (s *studyPages) numberLine(d drawing) *charts.NumberLine {
	plot := s.report.Evidence.PlotOf(d.id)
	if plot == nil || plot.Traits().InTable || d.isComparison() {
		return nil
	}
	return &charts.NumberLine{Title: plot.X.Label, Log: plot.X.Scale == evidence.LogScale, At: plot.X.At}
}

// plotRemarks tell what a reader cannot see in a scatter.
func (s *studyPages) plotRemarks(d drawing) []string {
	if d.plot == nil {
		return nil
	}
	remarks := []string{s.frontierDoubt(d)}
	for _, axis := range []evidence.Axis{d.plot.X, d.plot.Y} {
		if axis.Field != "" {
			remarks = append(remarks, "“"+axis.Label+"” is copied from the rows, not recomputed.")
		}
	}
	return lists.Except(remarks, "")
}

// frontierDoubt is "" unless an entrant that ran too little for a rank is on a drawing's frontier. It travels with
// the downloads too.
func (s *studyPages) frontierDoubt(d drawing) string {
	if d.plot == nil {
		return ""
	}
	unranked := s.unrankedOnFrontier(s.plotted(d))
	if len(unranked) == 0 {
		return ""
	}
	const wording = "The frontier may mislead: it includes %s, with too few tasks for a rank on the leaderboard."
	return fmt.Sprintf(wording, diag.Enumerate(unranked, mostListed))
}

// unrankedOnFrontier names the entrants on a scatter's frontier that a leaderboard of the same entrants does not rank.
func (s *studyPages) unrankedOnFrontier(p plots.Plotted) []string {
	isUnranked := map[string]bool{}
	for _, board := range s.report.Evidence.Leaderboards {
		if board.Recipe.Data != p.Plot.Data || board.Recipe.By.Text != p.Plot.By {
			continue
		}
		for _, entrant := range board.Entrants {
			if entrant.Status == evidence.EntrantUnranked && entrant.Tasks < board.Tasks {
				isUnranked[entrant.Name] = true
			}
		}
	}

	var onFrontier []string
	for row := range p.Table.Rows {
		if p.ShowsOnFrontier(row) {
			onFrontier = append(onFrontier, p.Name(row))
		}
	}
	return lists.Where(onFrontier, func(name string) bool { return isUnranked[name] })
}
