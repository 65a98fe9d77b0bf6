package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// plan is the part that each field plays. A part that no field plays is nil.
type plan struct {
	notes
	data  *dataSet
	said  Said
	depth depth

	rows              []int32 // those that will be counted
	exclusion, reason string  // the test for those that will not, and why

	outcomeName   string // as --outcome takes it
	passed, score *column
	scale         string  // of the score
	passes, outOf *column // of rows that each count their passes
	status        *column // how an attempt ended
	spent         []quantity
	missingRule   string // how an attempt with no outcome counts; "" if there is none

	task, repeat, time *column
	factors            []*column // the first is the condition, unless it is the benchmark
	category           *column   // of the task
	areRounds          bool      // each repeat goes on from the one before
	areTotals          bool      // each row sums up a whole setup

	key                        []*column
	reruns                     int // rows that dedupe drops
	fewestRepeats, mostRepeats int // attempts at one task in one setup

	by, series *column // of a chart; by is set even where every attempt is alike
}

// quantity is a measure of one field. One with a unit is something spent.
type quantity struct {
	key, title string
	kind       *measure.Kind
	field      *column
	of         *column // what a rate is out of, where that is not the rows
	unit       string
	scale      string // the range that a mean's values keep to, if that is known
}

// guessPlan decides what the study measures and compares. It adds fields to the data set.
func guessPlan(data *dataSet, said Said) *plan {
	p := &plan{data: data, said: said, depth: everything, rows: data.table.rows}
	p.leaveOutUnmade()
	p.guessDesign()
	wideColumns := p.guessOutcome()
	if wideColumns != nil {
		return p.planStacked(wideColumns)
	}
	p.checkSaid(Score, Task, By, Repeat)
	p.doubtTotals()
	p.doubtRepeats()
	p.nameDesign()
	p.guessKey()
	p.guessSpent()
	p.guessMissingRule()
	p.classifyEndings()
	p.chooseAxes()

	for _, c := range p.usedFields() {
		if c.remark != "" {
			p.advise("%s", c.remark)
		}
	}
	p.advise("Write the title and the question, and name the source. " +
		"Only the fields that figures use are published; `site check` lists them.")
	return p
}

// planStacked plans a wide table as a long one, and keeps any doubt about its being wide.
func (p *plan) planStacked(columns []*column) *plan {
	data := p.data.stacked(columns)
	long := guessPlan(data, p.said.with(Outcome, []string{data.stack.value.name}))
	long.said = p.said
	long.guess("Each of the columns %s is a row of its own", diag.Enumerate(names(columns), mostNamed))
	ofOutcome := lists.Where(p.doubts, func(d doubt) bool { return d.part == Outcome })
	long.doubts = append(ofOutcome, long.doubts...)
	return long
}

// doubtTotals marks rows that are sums already. No figure made of them has been recounted.
func (p *plan) doubtTotals() {
	oneRowEach := len(p.factors) > 0 && p.count(p.factors...) == len(p.rows)
	p.areTotals = !p.data.isHarness() && p.passed == nil && (oneRowEach || len(p.rows) == 1)
	if p.areTotals {
		p.task = nil
		p.advise("There is one row for each setup, so these look like totals, not attempts. " +
			"A row for each attempt would let every figure be recounted, and the sides be paired.")
	}
	if p.areTotals && p.score != nil && p.said[Rows] == nil {
		p.doubt(Rows, "They look like totals, which cannot be recounted.", []answer{p.data.asAnswer()})
	}
}

// leaveOutUnmade leaves out the rows that stand for no attempt: those for which a harness had nothing to run, and the
// empty cells of a wide table.
func (p *plan) leaveOutUnmade() {
	hints := p.data.hints()
	counted, exclusion, reason := p.rows, "", ""
	if hints.UnsubmittedStatus != "" {
		status := p.data.table.get(formats.StatusField)
		counted = lists.Where(p.rows, func(row int32) bool { return status.text(row) != hints.UnsubmittedStatus })
		exclusion = "status == " + quote(hints.UnsubmittedStatus)
		reason = cmp.Or(hints.UnsubmittedReason, "No prediction was submitted")
	} else if p.data.stack != nil {
		counted = lists.Where(p.rows, p.data.stack.value.has)
		exclusion = p.data.stack.value.expression() + " == nil"
		reason = "The cell is empty"
	}
	if left := len(p.rows) - len(counted); left > 0 && len(counted) > 0 {
		p.advise("`exclude` leaves out %s (%s). Remove it if those are failures.",
			units.Plural(left, "row"), strings.ToLower(reason))
		p.rows, p.exclusion, p.reason = counted, exclusion, reason
	}
}

// columns lists the fields that fit, in the order first read.
func (p *plan) columns(fits func(*column) bool) []*column {
	return lists.Where(p.data.table.columns, fits)
}

// count is the number of different combinations that some fields have in the counted rows.
func (p *plan) count(by ...*column) int { return countGroups(p.rows, by...) }

// determines reports whether the fields by leave the others no choice of value.
func (p *plan) determines(by []*column, others ...*column) bool {
	return p.count(by...) == p.count(with(by, others...)...)
}

// isTaken reports whether a field has a part already.
func (p *plan) isTaken(c *column) bool {
	return slices.Contains(with(p.designFields(), p.passed, p.score, p.passes, p.outOf, p.status, p.time), c)
}

// isComplete reports whether every row has the field. One from the grades need only be in those that have a grade.
func (p *plan) isComplete(c *column) bool {
	allowed := 0
	if p.data.grades != nil {
		allowed = p.data.ungraded
	}
	return c.missingIn(p.rows) <= allowed
}

// isJudged reports whether the rows say how well they did.
func (p *plan) isJudged() bool { return p.passed != nil || p.score != nil || p.passes != nil }

// setups groups the counted rows by their factors.
func (p *plan) setups() [][]int32 { return split(p.rows, p.factors...) }

// measures lists what is measured, the main thing first.
func (p *plan) measures() (all []quantity) {
	rate := quantity{key: "pass-rate", title: "Pass rate", kind: measure.Rate, field: p.passed}
	if p.passed != nil {
		all = append(all, rate)
		rate.key, rate.title = "tests", "Share of tests passed"
	}
	if p.passes != nil {
		rate.field, rate.of = p.passes, p.outOf
		all = append(all, rate)
	}
	if p.score != nil {
		all = append(all, quantity{key: "score", title: "Mean " + p.score.scoreNoun(), kind: measure.Mean, field: p.score, scale: p.scale})
	}
	return append(all, p.spent...)
}

// mainMeasure is what the study's question is about, if it measures anything.
func (p *plan) mainMeasure() (main quantity, ok bool) {
	all := p.measures()
	if len(all) == 0 {
		return quantity{}, false
	}
	return all[0], true
}

// total adds up a measure over some rows, by the plan's rule for those that lack it.
func (p *plan) total(q quantity, rows []int32) (sum, count float64) {
	for _, row := range rows {
		sum += q.field.number(row)
		if q.of != nil {
			count += q.of.number(row)
		} else if q.field.has(row) || p.missingRule == recipe.MissingFail {
			count++
		}
	}
	return sum, count
}

// preview gives the main figure of the first setups among some rows, such as "a 8/10, b 3/10".
func (p *plan) preview(rows []int32) string {
	main, ok := p.mainMeasure()
	if !ok || !p.isJudged() {
		return "no figure"
	}
	return diag.Enumerate(lists.Map(split(rows, p.factors...), func(rows []int32) string {
		sum, count := p.total(main, rows)
		figure := fmt.Sprintf("%.4g", sum/count)
		if main.kind.Traits.CountsOutcomes {
			figure = fmt.Sprintf("%s/%s", scalar.OfNumber(sum), scalar.OfNumber(count))
		}
		return strings.TrimSpace(p.spokenName(rows[0]) + " " + figure)
	}), mostHeadlines)
}

func (p *plan) previewTasks() string {
	if p.task == nil {
		return "every attempt counts as independent"
	}
	return fmt.Sprintf("%s, and up to %s at each", units.Plural(p.count(p.task), "task"), units.Plural(p.mostRepeats, "attempt"))
}

// depth is how much a draft attempts. Each says what it keeps, to follow "this one has".
type depth string

const (
	everything   depth = "everything"
	outcomesOnly depth = "no design, comparisons or costs"
	countOnly    depth = "only a count of the rows"
)

// reducedTo is a copy of the plan without the parts that a draft of that depth leaves out.
func (p *plan) reducedTo(depth depth) *plan {
	if depth == countOnly {
		return &plan{notes: p.notes, data: p.data, depth: depth, rows: p.rows, exclusion: p.exclusion, reason: p.reason}
	}
	reduced := *p
	reduced.depth = depth
	if depth == outcomesOnly {
		reduced.spent = nil
		if p.reruns == 0 { // otherwise dedupe needs both
			reduced.key = nil
			reduced.time = nil
		}
	}
	return &reduced
}
