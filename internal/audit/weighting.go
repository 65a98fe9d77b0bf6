package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

var weighting = check{
	code:          diag.CodeWeighting,
	title:         "Weighting of categories",
	advisory:      true,
	wants:         isNamedCategory,
	wantsWithTask: mayBeCategory,
	examineRows:   findWeightingFlips,
}

const (
	// A flip counts where the two weightings differ by more than luck would make them, once in so many studies.
	flipChance = 0.005
	// One with a wide lead both ways misleads more, and so needs less.
	wideFlipChance = 0.05
	// On twenty tasks few flips are beyond chance, yet a reader should hear of one that ends in a rout.
	routChance = 0.15

	// Leads, as shares of the top grade. To come out level when averaged is no flip.
	routLead  = 0.2
	wideLead  = 0.05
	leastLead = 0.01

	// A contender is set against at most so many of those that lead it, the nearest first.
	mostPlacesApart = 50
)

// mayBeCategory picks a field by its name, or as short text with a few values. Whether it follows the task is for all
// the rows to say.
func mayBeCategory(field attempts.Sampled) bool {
	const longestName = 80
	if field.Longest > longestName || field.Values() == 0 {
		return false
	}
	if guess.IsCategory(field.Path) {
		return true
	}
	hasOtherPart := guess.IsContender(field.Path) || guess.IsFailure(field.Path)
	return !hasOtherPart && field.Texts > 0 && field.Distinct > 1 && 2*field.Distinct <= field.Values()
}

func isNamedCategory(field attempts.Sampled) bool {
	return guess.IsCategory(field.Path) && mayBeCategory(field)
}

// findWeightingFlips looks for contenders whose order depends on whether tasks or categories weigh the same.
func findWeightingFlips(a *auditor, data *dataSet) {
	l := data.layoutOf(data.set.Frame)
	ranked := data.rankedFigures()
	lineups := newContenders(l).lineups(ranked)
	if len(lineups) == 0 {
		a.notChecked("No figures rank conditions by a pooled rate or score.", "")
		return
	}

	var rankings []*ranking
	pairs := 0
	for _, category := range l.categories() {
		for _, u := range lineups {
			if r := newRanking(l, u, category); len(r.entries) > 1 {
				rankings = append(rankings, r)
				pairs += r.pairs()
			}
		}
	}
	if len(rankings) == 0 {
		a.notChecked("No field sorts the tasks behind a ranking into categories.", "")
		return
	}
	judgeRankings(a, rankings, max(pairs, 1))
	nameUnweighedBoards(a, data, ranked)
}

// nameUnweighedBoards keeps what was found of a board's other columns from being taken to hold of its order.
func nameUnweighedBoards(a *auditor, data *dataSet, ranked []*figures.Figure) {
	for _, board := range data.boards {
		place := evidence.TablePlace(board.Table)
		isScore := func(f *figures.Figure) bool {
			return f.Place.Whole() == place && f.Place.Column == evidence.ScoreColumn
		}
		if !slices.ContainsFunc(ranked, isScore) {
			const reason = "The order of %s was not examined, as it is not by a pooled rate or score."
			a.notChecked(fmt.Sprintf(reason, quoted(a.input.Titles[place])), "")
		}
	}
}

// rankedFigures lists the pooled rates and mean scores. Those such as pass@k, which are slow and follow the plain rate,
// are taken only where there is nothing else.
func (d *dataSet) rankedFigures() []*figures.Figure {
	var plain, overTasks []*figures.Figure
	for _, f := range d.chartsFirst() {
		g, isGrade := gradeOf(f)
		if !g.measure.Macro.IsZero() {
			continue // its author has chosen a weighting
		}
		if isGrade && measure.TraitsOf(g.measure).AveragesTasks {
			overTasks = append(overTasks, f)
		} else if isGrade {
			plain = append(plain, f)
		}
	}
	if len(plain) == 0 {
		return overTasks
	}
	return plain
}

// categories lists the fields that have one value for each task, and several tasks to a value. Without a task, only
// the name can tell.
func (l *layout) categories() []string {
	things := l.frame.Len()
	if l.task != "" {
		things = l.count(l.task)
	}

	var fields []string
	for _, field := range l.data.fieldsLike(mayBeCategory) {
		if l.frame.Column(field) == nil || slices.Contains(l.data.valueFields(), field) {
			continue
		}
		values := l.count(field)
		if values < 2 || 2*values > things {
			continue
		}
		if l.followsTask(field) || (l.task == "" && guess.IsCategory(field)) {
			fields = append(fields, field)
		}
	}
	return fields
}

// judgeRankings reports the first ranking with a flip beyond chance. Other categories would mostly tell the same story.
func judgeRankings(a *auditor, rankings []*ranking, pairs int) {
	var kept, unsure []string
	var leaders []*figures.Figure
	for _, r := range rankings {
		flips := r.flips()
		isLuck := func(f flip) bool { return r.chanceOf(f)*float64(pairs) > r.limitFor(f) }
		if sure := lists.Without(flips, isLuck); len(sure) > 0 {
			reportFlips(a, r, sure)
			return
		}
		if len(flips) > 0 {
			unsure = append(unsure, r.category)
		}
		kept = append(kept, r.category)
		leaders = append(leaders, r.entries[0].figure)
	}

	if len(unsure) > 0 {
		a.notChecked(fmt.Sprintf("Some conditions change places if each value of %s weighs the same, "+
			"but the tasks are too few to tell that from chance.", quotedList(unsure)), "")
		return
	}
	a.examined("In %s, no condition clearly overtakes another if each value of %s weighs the same.",
		a.titlesOf(leaders), quotedList(kept))
}

func reportFlips(a *auditor, r *ranking, flips []flip) {
	data := r.layout.data
	slices.SortStableFunc(flips, widestFirst)
	var affected []*figures.Figure
	for _, f := range flips {
		affected = append(affected, f.leader.figure, f.trailer.figure)
	}
	affected = append(affected, data.comparisonsOf(affected)...)

	widest := flips[0]
	message := fmt.Sprintf("The order in %s depends on how the %s of %s are weighted. %s",
		a.titlesOf(affected), units.Plural(r.categories, "value"), quoted(r.category), r.describe(widest))
	const remedy = "Show the results by %q too, and say which weighting the headline uses. " +
		"To weigh them the same, add `macro: %[1]s` to the measure."
	advice := fmt.Sprintf(remedy, r.category)
	found := a.reportIn(data, finding{
		subject: data.def.Name,
		pos:     widest.leader.figure.Pos,
		message: message,
		advice:  advice,
		figures: slices.Compact(affected),
	})
	for _, f := range flips[1:] {
		found.addDetail("%s", r.describe(f))
	}
}

// comparisonsOf lists the tested differences between two of some figures.
func (d *dataSet) comparisonsOf(sides []*figures.Figure) (tested []*figures.Figure) {
	for _, c := range d.comparisons {
		r := c.Tested.Recipe
		hasSide := func(filter recipe.Filter) bool {
			return slices.ContainsFunc(sides, func(f *figures.Figure) bool {
				return f.Recipe.Measure.SameQuantity(r.Measure) && filterKey(f.Recipe.Where) == filterKey(filter)
			})
		}
		if hasSide(r.Where) && hasSide(r.Baseline) {
			tested = append(tested, c.Tested)
		}
	}
	return tested
}

// describe gives both readings: "Pooled, a leads b by 60% to 56%. With each weighing the same, b leads ...".
func (r *ranking) describe(f flip) string {
	leader, trailer := f.leader.figure, f.trailer.figure
	leaderName, trailerName := r.lineup.nameOf(r.layout.data, leader), r.lineup.nameOf(r.layout.data, trailer)

	averaged := units.Format{Unit: leader.Unit, Decimals: leader.Decimals}
	show := averaged.Show
	if leader.Unit == units.Rate {
		show = func(rate float64) string { return units.Fixed(100*rate, 1) + "%" }
	}
	return fmt.Sprintf("Pooled, %s leads %s by %s to %s. With each weighing the same, %s leads by %s to %s.",
		leaderName, trailerName, leader.Format().Show(*leader.Value), trailer.Format().Show(*trailer.Value),
		trailerName, show(f.trailer.averaged), show(f.leader.averaged))
}
