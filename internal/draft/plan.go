package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/survey"
	"github.com/recount/recount/internal/units"
)

// plan is the part that each field plays. A part that no field plays is nil.
type plan struct {
	survey.Notes
	doubts []doubt
	data   *survey.DataSet
	said   Said
	depth  depth

	rows      []int32   // those that will be counted
	exclusion exclusion // of those that will not

	outcomeName   string // as --outcome takes it
	passed, score *profile.Column
	scale         string          // of the score
	passes, outOf *profile.Column // of rows that each count their passes
	status        *profile.Column // how an attempt ended
	passEnding    string          // the status that means a pass, if just one does
	spent         []quantity
	missingRule   string // how an attempt with no outcome counts; "" if there is none

	task, repeat, time *profile.Column
	factors            []*profile.Column // the first is the condition, unless it is the benchmark
	categories         []*profile.Column // of the task
	areRounds          bool              // each repeat goes on from the one before
	areTotals          bool              // each row sums up a whole setup

	key                        []*profile.Column
	reruns                     int // rows that dedupe drops
	fewestRepeats, mostRepeats int // attempts at one task in one setup

	by, series *profile.Column // of a chart; by is set even where every attempt is alike
	ranking    ranking         // it may have no boards
}

// exclusion is a rule that leaves out rows.
type exclusion struct{ when, reason string }

// makePlan decides the study by what the author has said so far.
func makePlan(files *survey.Survey, said Said) *plan {
	data, notes := files.Open(said[Rows])
	start := plan{Notes: notes, data: data, said: said, depth: everything}
	if said[Rows] == nil {
		if why, choices := files.Doubt(); why != "" {
			start.doubt(Rows, why, lists.Map(choices, rowsAnswer)...)
		}
	}
	p := start
	if wideColumns := p.guessParts(); wideColumns != nil {
		p = p.stacked(start, wideColumns)
	}
	p.Problems.Add(files.Problems)
	return &p
}

// guessParts decides what the study measures and compares, and adds fields to the data set. It stops at a wide table,
// and returns the columns that have to be stacked.
func (p *plan) guessParts() (wideColumns []*profile.Column) {
	p.rows = p.data.Table.Rows
	p.leaveOutUnmade()
	p.guessDesign()
	if columns := p.guessOutcome(); columns != nil {
		return columns
	}
	p.checkSaid(Score, Task, By, Repeat)
	p.doubtTotals()
	p.doubtRepeats()
	p.nameDesign()
	p.guessKey()
	p.guessSpent()
	p.guessMissingRule()
	p.passEnding = p.findPassEnding()
	p.classifyEndings()
	p.planBoards()
	p.chooseAxes()

	for _, c := range p.usedFields() {
		if c.Remark != "" {
			p.Advise("%s", c.Remark)
		}
	}
	p.Advise("Write the title and the question, and name the source. Then run `site check` to see which fields will " +
		"be published: only those that figures use.")
	return nil
}

// stacked plans a wide table from the start as a long one, and keeps any doubt about its being wide.
func (p *plan) stacked(start plan, columns []*profile.Column) plan {
	long := start
	long.data = p.data.Stacked(columns)
	long.said = p.said.with(Outcome, []string{long.data.Stack.Value.Name})
	long.doubts = lists.Where(p.doubts, func(d doubt) bool { return d.part == Rows || d.part == Outcome })
	long.guessParts()
	long.said = p.said
	long.Guess("Each of the columns %s is a row of its own", profile.NameFew(profile.Names(columns)))
	return long
}

// doubtTotals marks rows that are sums already. No figure made of them has been recounted.
func (p *plan) doubtTotals() {
	oneRowEach := len(p.factors) > 0 && p.count(p.factors...) == len(p.rows)
	p.areTotals = !p.data.IsHarness() && p.passed == nil && (oneRowEach || len(p.rows) == 1)
	if p.areTotals {
		p.task = nil
		p.Advise("There is one row for each condition, so these look like totals, not attempts. " +
			"With a row for each attempt, every number could be recounted and conditions compared task by task.")
	}
	if p.areTotals && p.score != nil && p.said[Rows] == nil {
		p.doubt(Rows, "They look like totals, which cannot be recounted.", rowsAnswer(p.data))
	}
}

// leaveOutUnmade leaves out the rows that stand for no attempt: those for which a harness had nothing to run, and the
// empty cells of a wide table.
func (p *plan) leaveOutUnmade() {
	hints := p.data.Hints()
	if hints.UnsubmittedStatus != "" {
		status := p.data.Table.Get(formats.StatusField)
		isMade := func(row int32) bool { return status.Text(row) != hints.UnsubmittedStatus }
		reason := cmp.Or(hints.UnsubmittedReason, "No prediction was submitted")
		p.keepOnly(isMade, exclusion{"status == " + expression.Quote(hints.UnsubmittedStatus), reason})
	} else if stack := p.data.Stack; stack != nil {
		p.keepOnly(stack.Value.Has, exclusion{stack.Value.Expression() + " == nil", "The cell is empty"})
	}
}

// keepOnly excludes the rows that do not count, unless that is all of them or none.
func (p *plan) keepOnly(counts func(row int32) bool, rule exclusion) {
	counted := lists.Where(p.rows, counts)
	if left := len(p.rows) - len(counted); left > 0 && len(counted) > 0 {
		p.Advise("`exclude` leaves out %s (%s). Remove it if those are failures.",
			units.Plural(left, "row"), strings.ToLower(rule.reason))
		p.rows, p.exclusion = counted, rule
	}
}

// usedFields are those that the study names, and those that their formulas read.
func (p *plan) usedFields() []*profile.Column {
	used := with(p.designFields(), p.status, p.time, p.category(), p.ranking.entrant)
	used = slices.Concat(used, p.ranking.filters, p.ranking.breakdown)
	if !p.isAllRanked() || p.chartsEndings() {
		used = with(used, p.by)
	}
	for _, q := range p.measures() {
		used = with(used, q.field, q.of)
	}
	for i := 0; i < len(used); i++ {
		used = append(used, used[i].Reads...)
	}
	// A formula may read a field of the table that this one was copied from.
	return p.columns(func(c *profile.Column) bool { return slices.Contains(profile.Names(used), c.Name) })
}

// unreadFields names the author's fields that the study makes no use of, if there are any.
func (p *plan) unreadFields() []string {
	const mostNamed = 12
	fields := lists.Except(p.columns(isInFiles), p.usedFields()...)
	if len(fields) == 0 || p.data.IsHarness() {
		return nil
	}
	return []string{"Fields: " + diag.Enumerate(profile.Names(fields), mostNamed)}
}
