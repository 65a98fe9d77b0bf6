package pages

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

const bestTopic = "best"

// key explains what v shows, and nothing that it does not.
func (b board) key(v *view.Board) []view.KeySentence {
	var key []view.KeySentence
	say := func(topic, text string) { key = append(key, view.KeySentence{Topic: topic, Text: text}) }

	ranked := b.count(evidence.EntrantRanked)
	if b.Recipe.Ranges && ranked > 0 {
		say("ranges", "The range beside each rank shows where the entrant’s true rank could be, with "+
			percentage(b.Recipe.Measure.Level)+" confidence. Any entrant whose range starts at 1 could be the best."+
			b.whyRangesDisagree())
	}
	if !b.Recipe.Ranges && ranked > 1 {
		say("no-ranges", "Ranks have no range, since "+measure.WhyUntestable(b.Recipe.Measure)+
			". Entrants that are close may not really differ.")
	}
	if b.Recipe.Polarity == recipe.Lower {
		say("lower", "Lower scores rank first.")
	}
	if slices.ContainsFunc(v.Entrants, hasBestValue) {
		say(bestTopic, "★ marks the best value in a column, among ranked entrants.")
	}
	if b.count(evidence.EntrantReported) > 0 {
		say("reported", "Reported: the score is as its source printed it, with no rows to recount, "+
			"so it has no rank or interval.")
	}
	if b.count(evidence.EntrantUnranked) > 0 {
		say("unranked", b.unrankedMeaning())
	}
	return key
}

// whyRangesDisagree is for a board whose first can only be first, while another could be the best too.
func (b board) whyRangesDisagree() string {
	isSurelyFirst := func(e evidence.Entrant) bool { return e.WorstRank == 1 }
	leaders := lists.Count(b.Entrants, func(e evidence.Entrant) bool { return e.BestRank == 1 })
	if leaders < 2 || !slices.ContainsFunc(b.Entrants, isSurelyFirst) {
		return ""
	}
	return " Each entrant is tested separately, " +
		"so a narrow lead can be clear in the leader’s range but not in a rival’s."
}

func hasBestValue(e view.Entrant) bool {
	return slices.ContainsFunc(e.Cells, func(cell view.Cell) bool { return cell.Class == bestClass })
}

func (b board) unrankedMeaning() string {
	if b.Tasks == 0 {
		return "Unranked: the entrant has no score."
	}
	return "Unranked: the entrant has no score, or attempted under " + percentage(b.Recipe.Coverage) + " of the tasks."
}

// percentage prints a share that an author chose, such as a level: "95%", "97.5%".
func percentage(share float64) string { return units.Number(100*share) + "%" }
