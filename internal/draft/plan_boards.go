package draft

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/study"
)

const (
	fewestEntrants = 3    // two are a comparison
	mostBoards     = 3    // each fills a screen
	peersShare     = 0.75 // of a board's tasks, and of its own, that an entrant shares if it is on the same footing
	mostMenus      = 3    // of filters, and of breakdowns
)

// ranking is the leaderboards of a draft. They differ only in their rows.
type ranking struct {
	entrant   *profile.Column
	apart     []*profile.Column // each of their combinations has a board of its own
	macro     *profile.Column   // the benchmark, where the score is a mean over those
	boards    []board
	filters   []*profile.Column
	breakdown []*profile.Column
}

type board struct {
	rows     []int32
	isPatchy bool // most entrants lack too many tasks for the default `coverage`
}

// planBoards ranks three or more setups that met the same tasks. No board pools two setups, but for the mean over
// benchmarks, which shows each one beside it.
func (p *plan) planBoards() {
	condition, within := p.roles()
	if condition == nil || p.task == nil || !p.isJudged() {
		return
	}
	benchmarks := lists.Where(within, (*profile.Column).IsBenchmark)
	named := lists.Except(p.factors, benchmarks...) // together they name an entrant

	switch {
	case p.canAverage(named, benchmarks):
		p.rankOverBenchmarks(named, benchmarks[0])
	case len(within) > 0 && p.holdAllRows(p.boardsOf(lists.Given(condition), within)):
		p.rank(lists.Given(condition), within)
	case slices.ContainsFunc(named, func(c *profile.Column) bool { return p.count(c) >= fewestEntrants }):
		p.rank(named, benchmarks)
	}
}

// canAverage reports whether the rows are passes on several benchmarks, each of which most entrants ran.
func (p *plan) canAverage(named, benchmarks []*profile.Column) bool {
	if p.passed == nil || len(benchmarks) != 1 || p.count(benchmarks...) < 2 || !p.isFull(benchmarks[0]) {
		return false
	}
	isCommon := func(rows []int32) bool { return 2*profile.CountGroups(rows, named...) > p.count(named...) }
	_, ok := p.boardOf(p.rows, named, with(benchmarks, p.task))
	return ok && lists.All(profile.Split(p.rows, benchmarks...), isCommon)
}

func (p *plan) rankOverBenchmarks(named []*profile.Column, benchmark *profile.Column) {
	if !p.follows(benchmark, p.task) { // two benchmarks number their tasks alike
		p.task = p.data.Table.DeriveJoined("benchmark_task", "/", benchmark, p.task)
	}
	p.rank(named, nil)
	p.ranking.macro = benchmark
	p.ranking.breakdown = append(lists.Given(benchmark), p.ranking.breakdown...)
}

// rank gives a board to each experiment that can have one.
func (p *plan) rank(named, apart []*profile.Column) {
	boards := p.boardsOf(named, apart)
	if len(boards) == 0 {
		return
	}
	entrant := named[0]
	if len(named) > 1 {
		entrant = p.data.Table.DeriveJoined("setup", " · ", named...) // in a list, "gpt-5, terse" would read as two
	}
	p.ranking = ranking{
		entrant:   entrant,
		apart:     lists.Where(apart, func(c *profile.Column) bool { return p.count(c) > 1 }),
		boards:    boards,
		filters:   lists.First(p.findFilters(entrant, named), mostMenus),
		breakdown: lists.First(p.categories, mostMenus),
	}
}

// boardsOf is empty where there would be too many, or where rows that were not looked at may be of other experiments.
func (p *plan) boardsOf(named, apart []*profile.Column) (boards []board) {
	experiments := profile.Split(p.rows, apart...)
	if !lists.All(apart, p.isFull) || (p.data.Sampled && len(experiments) > 1) {
		return nil
	}
	for _, rows := range experiments {
		if b, ok := p.boardOf(rows, named, lists.Given(p.task)); ok {
			boards = append(boards, b)
		}
	}
	if len(boards) > mostBoards {
		return nil
	}
	return boards
}

// boardOf is false unless most entrants, and at least three, met much the same tasks, and every one met some of them.
// A sample cannot tell, so the check of the draft has to.
func (p *plan) boardOf(rows []int32, named, task []*profile.Column) (b board, ok bool) {
	entrants := profile.CountGroups(rows, named...)
	if entrants < fewestEntrants || !lists.All(named, p.isFull) {
		return board{}, false
	}
	if p.data.Sampled {
		return board{rows: rows}, true
	}

	var peers, ranked int
	attempted, common := p.attemptedTasks(rows, named, task)
	for _, tasks := range attempted {
		shared := float64(lists.Count(tasks, func(task int32) bool { return common[task] }))
		if shared == 0 {
			return board{}, false
		}
		if shared >= peersShare*float64(max(len(common), len(tasks))) {
			peers++
		}
		if shared >= study.DefaultCoverage*float64(len(common)) {
			ranked++
		}
	}
	return board{rows: rows, isPatchy: 2*ranked <= entrants}, peers >= fewestEntrants && 2*peers > entrants
}

// attemptedTasks lists the tasks that count for each entrant that has any, and those that at least half attempted.
func (p *plan) attemptedTasks(rows []int32, named, task []*profile.Column) ([][]int32, map[int32]bool) {
	main, _ := p.mainMeasure()
	taskOf, tasks := profile.NumberGroups(p.data.Table.Rows, task...)
	counted := lists.Where(rows, func(row int32) bool { return p.counts(main, row) })

	var attempted [][]int32
	takers := make([]int, tasks)
	for _, own := range profile.Split(counted, named...) {
		met := lists.Distinct(lists.Map(own, func(row int32) int32 { return taskOf[row] }))
		attempted = append(attempted, met)
		for _, task := range met {
			takers[task]++
		}
	}

	entrants := profile.CountGroups(rows, named...)
	common := map[int32]bool{}
	for task, count := range takers {
		if 2*count >= entrants {
			common[int32(task)] = true
		}
	}
	return attempted, common
}

// holdAllRows reports whether some boards leave no setup to a table.
func (p *plan) holdAllRows(boards []board) bool {
	rows := 0
	for _, b := range boards {
		rows += len(b.rows)
	}
	return len(boards) > 0 && rows == len(p.rows)
}

func (p *plan) isAllRanked() bool { return p.holdAllRows(p.ranking.boards) }

// findFilters lists the fields that sort the entrants into a few kinds. A filter is published, so its name must say
// that it describes an entrant.
func (p *plan) findFilters(entrant *profile.Column, named []*profile.Column) []*profile.Column {
	traits := p.columns(func(c *profile.Column) bool {
		return c.NamesTrait() && !c.IsFreeText() && !c.IsNumber() && !p.isTaken(c) && p.isFull(c)
	})
	return lists.Where(slices.Concat(named, traits), func(c *profile.Column) bool {
		kinds := p.count(c)
		return kinds > 1 && kinds < p.count(entrant) && kinds <= mostCategories && p.follows(c, entrant)
	})
}
