//go:build slow

package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A field is entrants of known skill, best first. Each passes a task with the chance 1/(1 + e^(difficulty − skill)),
// and difficulties are normal, so their true order is that of their skills.
type field struct {
	skills         []float64
	tasks, repeats int
}

func evenlyApart(entrants int, gap float64) []float64 {
	skills := make([]float64, entrants)
	for i := range skills {
		skills[i] = gap * (float64(entrants-1)/2 - float64(i))
	}
	return skills
}

// rank draws one study and ranks it.
func (f field) rank(r *rand.Rand) []Rank {
	passed := make([][]float64, len(f.skills))
	for range f.tasks {
		difficulty := 1.5 * r.NormFloat64()
		for entrant, skill := range f.skills {
			passed[entrant] = append(passed[entrant], successes(r, f.repeats, 1/(1+math.Exp(difficulty-skill))))
		}
	}

	attempts := slices.Repeat([]float64{float64(f.repeats)}, f.tasks)
	scores := make([]float64, len(passed))
	omitted := make([]Omitted, len(passed))
	for entrant, byTask := range passed {
		omitted[entrant] = OmitFromQuotient(byTask, attempts)
		scores[entrant] = omitted[entrant].Value
	}
	pairP := func(a, b int) float64 { return LeaveOneOutTest(omitted[a], omitted[b], level).P }
	return RanksWithRanges(scores, pairP, level)
}

// holds reports whether an entrant's range has every rank that it could truly be given. Of ten equals, that is 1 to 10.
func (f field) holds(ranks []Rank, entrant int) bool {
	best, worst := 1, len(f.skills)
	for _, other := range f.skills {
		if other > f.skills[entrant] {
			best++
		} else if other < f.skills[entrant] {
			worst--
		}
	}
	return ranks[entrant].Best <= best && worst <= ranks[entrant].Worst
}

func (f field) coversOne(r *rand.Rand) bool { return f.holds(f.rank(r), r.IntN(len(f.skills))) }

func (f field) coversAll(r *rand.Rand) bool {
	ranks := f.rank(r)
	for entrant := range ranks {
		if !f.holds(ranks, entrant) {
			return false
		}
	}
	return true
}

func (f field) hasOneLeader(r *rand.Rand) bool {
	leaders := slices.DeleteFunc(f.rank(r), func(rank Rank) bool { return rank.Best > 1 })
	return len(leaders) == 1
}

func TestCoverageOfRankRanges(t *testing.T) {
	const one, all = "One entrant's range", "All ranges at once"
	three := field{evenlyApart(3, 0), 30, 1}
	ten := field{evenlyApart(10, 0), 30, 1}
	tiers := field{slices.Concat(slices.Repeat([]float64{1}, 5), slices.Repeat([]float64{-1}, 5)), 100, 1}
	apart := field{evenlyApart(10, 0.2), 100, 1}

	simulate(t, runs, []simulation{
		{one, "3 equal entrants, 30 tasks", 0.93, 0.98, three.coversOne},
		{one, "10 equal entrants, 30 tasks", 0.93, 0.98, ten.coversOne},
		{one, "10 equal entrants, 10 tasks × 5", 0.93, 0.98, field{ten.skills, 10, 5}.coversOne},
		{one, "20 equal entrants, 100 tasks", 0.93, 0.98, field{evenlyApart(20, 0), 100, 1}.coversOne},
		{one, "two tiers of 5 equals, 100 tasks", 0.93, 1, tiers.coversOne},
		{one, "10 entrants 3 to 4 points apart, 100 tasks", 0.95, 1, apart.coversOne},
		{all, "10 equal entrants, 30 tasks", 0.7, 0.9, ten.coversAll},
		{all, "10 entrants 3 to 4 points apart, 100 tasks", 0.95, 1, apart.coversAll},
	})
}

func TestFalseClaimsOfALeader(t *testing.T) {
	const method = "A leaderboard has one leader"
	simulate(t, runs, []simulation{
		{method, "2 equal entrants, 30 tasks", 0.03, 0.07, field{evenlyApart(2, 0), 30, 1}.hasOneLeader},
		{method, "10 equal entrants, 30 tasks", 0, alpha, field{evenlyApart(10, 0), 30, 1}.hasOneLeader},
	})
}
