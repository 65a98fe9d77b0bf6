package report

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/privacy"
	"github.com/recount/recount/internal/study"
)

// newScreen finds what is private, given the figures and titles that the report already has.
func (r *run) newScreen(def *study.Study, sets map[string]*measure.Set) *privacy.Screen {
	return privacy.NewScreen(privacy.Input{
		Study:   def,
		Sets:    sets,
		Figures: r.report.Evidence.Figures,
		Labels:  r.report.Evidence.Labels,
		Titles:  slices.Collect(maps.Values(titlesOf(r.report.Document))),
	})
}
