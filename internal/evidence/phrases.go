package evidence

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// What text can say of a leaderboard, as in {{board.first}}.
const (
	PhraseFirst   = "first"   // the entrants of rank 1
	PhraseLeaders = "leaders" // those that could be the best
	PhraseSummary = "summary" // a sentence that says both, and stays sound whoever leads
)

// mostLeadersNamed keeps a sentence readable. More leaders than this are counted.
const mostLeadersNamed = 4

// Phrase puts the entrants' standings into words, for Phrases. A board with no ranked entrant has none.
func (l *Leaderboard) Phrase() map[string]string {
	phrases := map[string]string{}
	first := l.namesWhere(func(e Entrant) bool { return e.Rank == 1 })
	if len(first) == 0 {
		return phrases
	}

	verb := "has"
	if len(first) > 1 {
		verb = "share"
	}
	extreme := "highest"
	if l.Recipe.Polarity == recipe.Lower {
		extreme = "lowest"
	}
	phrases[PhraseFirst] = listNames(first)
	opening := fmt.Sprintf("%s %s the %s score", l.nameOrCount(first), verb, extreme)
	// One that is reported or unranked may show a better score.
	ranked := lists.Count(l.Entrants, func(e Entrant) bool { return e.Status == EntrantRanked })
	if ranked < len(l.Entrants) {
		opening = "Of the ranked " + l.Noun + ", " + opening
	}
	if !l.Recipe.Ranges {
		phrases[PhraseSummary] = opening + "."
		return phrases
	}

	leaders := l.namesWhere(func(e Entrant) bool { return e.BestRank == 1 })
	phrases[PhraseLeaders] = l.nameOrCount(leaders)
	phrases[PhraseSummary] = opening + l.howSure(first, leaders, ranked) + "."
	return phrases
}

// nameOrCount is "A and B", or "19 models".
func (l *Leaderboard) nameOrCount(names []string) string {
	if len(names) > mostLeadersNamed {
		return units.Integer(len(names)) + " " + l.Noun
	}
	return listNames(names)
}

// howSure is the end of the summary.
func (l *Leaderboard) howSure(first, leaders []string, ranked int) string {
	ofAll := fmt.Sprintf("of the %s ranked %s", units.Integer(ranked), l.Noun)

	var who string
	switch {
	case ranked == 1:
		return ""
	case len(leaders) == 1:
		return ", and is clearly ahead of every other ranked entrant"
	case len(leaders) == len(first) && len(first) == 2:
		return ", and either could be the best"
	case len(leaders) == len(first):
		return ", and any of them could be the best"
	case ranked == 2:
		who = "either"
	case len(leaders) == ranked:
		who = "any " + ofAll
	case len(leaders) == 2:
		who = fmt.Sprintf("either %s or %s", leaders[0], leaders[1])
	case len(leaders) <= mostLeadersNamed:
		who = "any of " + listNames(leaders)
	default:
		who = units.Integer(len(leaders)) + " " + ofAll
	}
	return ", but " + who + " could be the best"
}

func (l *Leaderboard) namesWhere(keep func(Entrant) bool) []string {
	return lists.Map(lists.Where(l.Entrants, keep), func(e Entrant) string { return e.Name })
}

// listNames is "A", "A and B" or "A, B and C".
func listNames(names []string) string { return diag.Enumerate(names, len(names)) }
