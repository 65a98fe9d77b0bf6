package main

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// headline is a figure that an author can hold against what they expected.
type headline struct {
	name   string
	figure *evidence.Figure
}

func (h headline) value() string {
	value, _ := h.figure.Part(evidence.PartValue)
	return value
}

// basis is "38/50" for a rate, "n=50" for a mean, and "" for a count of rows.
func (h headline) basis() string {
	if fraction, ok := h.figure.Part(evidence.PartFraction); ok && h.figure.Unit == units.Rate {
		return fraction
	}
	if n, ok := h.figure.Part(evidence.PartN); ok && h.figure.Unit != units.Count {
		return "n=" + n
	}
	return ""
}

type figuresByPlace map[evidence.Place]*evidence.Figure

func figuresOf(rep *report.Report) figuresByPlace {
	figures := figuresByPlace{}
	for i, f := range rep.Evidence.Figures {
		figures[f.Place] = &rep.Evidence.Figures[i]
	}
	return figures
}

// headlinesOf gives the main measure of a drafted study: over all rows where its page leads with that, and else for
// each setup. A study that measures nothing has only its counts.
func headlinesOf(rep *report.Report) (title string, headlines []headline) {
	study := &rep.Document.Study
	figures := figuresOf(rep)

	var stats []headline
	for _, stat := range study.Stats {
		stats = append(stats, headline{stat.Label, figures[evidence.StatPlace(stat.ID)]})
	}
	hero := lists.Where(stats, func(h headline) bool {
		return study.Hero != nil && slices.Contains(study.Hero.StatIDs, h.figure.Place.ID)
	})
	if areOfAllRows(hero) {
		return "Result", hero
	}

	if len(study.Tables) > 0 {
		if label, cells := mainColumnOf(study.Tables[0], figures); len(cells) > 0 {
			return label, cells
		}
	}
	return "Counted", stats
}

func areOfAllRows(headlines []headline) bool {
	isOfSome := func(h headline) bool { return h.figure.Recipe == nil || len(h.figure.Recipe.Where) > 0 }
	return len(headlines) > 0 && !slices.ContainsFunc(headlines, isOfSome)
}

// mainColumnOf gives the first column that measures a field, and so is more than a count of rows.
func mainColumnOf(table schema.Table, figures figuresByPlace) (label string, cells []headline) {
	for _, column := range table.Columns {
		for row := range table.Rows {
			f := figures[evidence.CellPlace(table.ID, row+1, column.Key)]
			if f != nil && f.Recipe != nil && !f.Recipe.Measure.Field.IsZero() {
				cells = append(cells, headline{rowName(table, f), f})
			}
		}
		if len(cells) > 0 {
			return column.Label, cells
		}
	}
	return "", nil
}

func rowName(table schema.Table, cell *evidence.Figure) string {
	var names []string
	for _, column := range table.Columns {
		if name, isHeading := cell.Headings[column.Key]; isHeading {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
