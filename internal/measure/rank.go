package measure

import (
	"fmt"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
)

// coverageNoise lets 19 of 20 tasks meet a coverage of 0.95, however their product is rounded.
const coverageNoise = 1e-9

// IsBoardTask reports whether enough entrants attempted a task for it to count as one of a board's.
func IsBoardTask(attemptedBy, entrants int) bool { return 2*attemptedBy >= entrants }

// Covers reports whether an entrant attempted enough of a board's tasks for a rank.
func Covers(attempted, tasks int, coverage float64) bool {
	return float64(attempted) >= coverage*float64(tasks)-coverageNoise
}

// Ranked is what a ranking gives.
type Ranked struct {
	Tasks     int // those that at least half of the entrants attempted
	Standings map[scalar.Value]evidence.Standing
}

// contender is an entrant that has rows.
type contender struct {
	evidence.Standing
	side      side
	attempted []uint32 // the codes of its tasks
}

func (c *contender) score() *float64 { return c.side.estimate.Value }

// Rank replays a ranking. docs/reference/ranks.md has its rules.
func (f *Frame) Rank(ranking recipe.Ranking) (Ranked, diag.List) {
	contenders, fault := f.contenders(ranking)
	if fault != nil {
		return Ranked{}, diag.List{*fault}
	}

	tasks := countBoardTasks(contenders)
	for _, c := range contenders {
		c.Status = evidence.EntrantUnranked
		if c.score() != nil && Covers(c.Tasks, tasks, ranking.Coverage) {
			c.Status = evidence.EntrantRanked
		}
	}
	isRanked := func(c *contender) bool { return c.Status == evidence.EntrantRanked }
	f.giveRanks(ranking, lists.Where(contenders, isRanked))

	ranked := Ranked{Tasks: tasks, Standings: map[scalar.Value]evidence.Standing{}}
	for _, c := range contenders {
		ranked.Standings[c.Value] = c.Standing
	}
	return ranked, nil
}

// contenders splits the rows by entrant, and scores each.
func (f *Frame) contenders(ranking recipe.Ranking) ([]*contender, *diag.Diagnostic) {
	if fault := f.checkRanking(ranking); fault != nil {
		return nil, fault
	}

	var contenders []*contender
	e := f.estimator(ranking.Measure).atMost(valueOnly)
	for _, group := range f.Split(f.Select(ranking.Where), ranking.By.Text) {
		score, fault := e.estimate(group.Rows)
		if fault != nil {
			return nil, fault
		}
		c := &contender{side: side{rows: group.Rows, estimate: score}}
		c.Value = group.Values[0]
		if !ranking.Task.IsZero() {
			c.attempted = f.distinctCodes(e.counted(group.Rows), ranking.Task.Text)
		}
		contenders = append(contenders, c)
	}
	return contenders, nil
}

// distinctCodes is Distinct for a field of many values, each given by its code in the column.
func (f *Frame) distinctCodes(rows []int32, field string) []uint32 {
	column := f.Column(field)
	codes, _ := column.Levels()
	ids, _ := attempts.NumberGroups(rows, column)
	return lists.Map(firstOfEach(rows, ids), func(row int32) uint32 { return codes[row] })
}

// checkRanking is check for a ranking, which may come from someone else's evidence.
func (f *Frame) checkRanking(ranking recipe.Ranking) *diag.Diagnostic {
	anyScore := ranking.ScoreOf(scalar.Value{})
	anyScore.PairBy = recipe.Texts(recipe.Given(ranking.Task))
	if fault := f.check(&anyScore); fault != nil {
		return fault
	}
	if ranking.Ranges == TraitsOf(ranking.Measure).Testable {
		return nil
	}
	message := fmt.Sprintf("`ranges` cannot be %t for %s", ranking.Ranges, Describe(ranking.Measure))
	return &diag.Diagnostic{Severity: diag.Error, Code: diag.CodeBadRecipe, Message: message}
}

// countBoardTasks counts the tasks that at least half of the contenders attempted, and tells each how many of those
// it did.
func countBoardTasks(contenders []*contender) int {
	var attempts []int // by the code of a task
	for _, c := range contenders {
		for _, task := range c.attempted {
			attempts = lists.Pad(attempts, int(task)+1, 0)
			attempts[task]++
		}
	}

	areEnough := func(count int) bool { return count > 0 && IsBoardTask(count, len(contenders)) }
	for _, c := range contenders {
		c.Tasks = lists.Count(c.attempted, func(task uint32) bool { return areEnough(attempts[task]) })
	}
	return lists.Count(attempts, areEnough)
}

func (f *Frame) giveRanks(ranking recipe.Ranking, ranked []*contender) {
	// With these signs, higher is better.
	scores := lists.Map(ranked, func(c *contender) float64 {
		if ranking.Polarity == recipe.Lower {
			return -*c.score()
		}
		return *c.score()
	})

	ranks := stats.Ranks(scores)
	if ranking.Ranges {
		pairP := f.estimator(ranking.Measure).pairTests(ranking, ranked)
		ranks = stats.RanksWithRanges(scores, pairP, ranking.Measure.Level)
	}
	for i, c := range ranked {
		c.Rank = ranks[i].Place
		c.BestRank = ranks[i].Best
		c.WorstRank = ranks[i].Worst
	}
}
