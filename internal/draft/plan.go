package draft

import (
	"slices"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

// plan is the part that each field plays. A part that no field plays is nil.
type plan struct {
	data  *dataSet
	draft *Draft // takes the account of each guess
	depth depth

	pattern     filePattern
	rows        []int32 // those that will be counted
	unsubmitted int     // rows that are left out for having no prediction

	passed, score, status *column
	shares                []quantity // outcomes that are not one pass, fail or score for each row
	spent                 []quantity
	missingRule           string // how an attempt with no outcome counts; "" if there is none

	task, repeat, time *column
	factors            []*column // the first is the condition, unless it is the benchmark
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
}

const (
	passRateTitle  = "Pass rate"
	meanScoreTitle = "Mean score"
)

// passRate measures passes out of another field, or out of the rows where that is nil.
func passRate(passes, of *column) quantity {
	return quantity{key: "pass-rate", title: passRateTitle, kind: measure.Rate, field: passes, of: of}
}

func meanScore(score *column) quantity {
	return quantity{key: "score", title: meanScoreTitle, kind: measure.Mean, field: score}
}

// guessPlan decides what the study measures and compares. Each step sees the fields that earlier ones took.
func guessPlan(data *dataSet, draft *Draft) *plan {
	p := &plan{data: data, draft: draft, depth: everything, rows: data.table.rows}
	p.choosePattern()
	p.leaveOutUnsubmitted()
	p.nameCaptures()
	p.guessOutcome()
	p.guessDesign()
	p.guessSpent()
	p.mentionStrayText()
	p.guessKey()
	p.guessMissingRule()
	p.mentionGaps()
	p.chooseAxes()

	draft.Guesses = slices.Insert(draft.Guesses, 0, data.describe())
	draft.advise("Write the title and the question, and name the source. " +
		"Only the fields that figures use are published; `site check` lists them.")
	return p
}

func (p *plan) leaveOutUnsubmitted() {
	unsubmitted := p.data.hints().UnsubmittedStatus
	if unsubmitted == "" {
		return
	}
	status := p.data.table.get(formats.StatusField)
	p.rows = lists.Where(p.rows, func(row int32) bool { return status.at(row).Text != unsubmitted })
	p.unsubmitted = p.data.table.len() - len(p.rows)
	if p.unsubmitted > 0 {
		p.draft.advise("%s have no prediction and are left out, so rates are of those submitted. "+
			"Remove `exclude` to count them as failures.", units.Plural(p.unsubmitted, "instance"))
	}
}

// columns lists the fields that fit, in the order first read.
func (p *plan) columns(fits func(*column) bool) []*column {
	return lists.Where(p.data.table.columns, fits)
}

// count is the number of different combinations that some fields have in the counted rows.
func (p *plan) count(by ...*column) int { return countGroups(p.rows, by...) }

// determines reports whether the fields by leave c no choice of value.
func (p *plan) determines(by []*column, c *column) bool {
	return p.count(by...) == p.count(with(by, c)...)
}

// isTaken reports whether a field has a part already.
func (p *plan) isTaken(c *column) bool {
	isShare := slices.ContainsFunc(p.shares, func(q quantity) bool { return q.field == c || q.of == c })
	return isShare || slices.Contains(with(p.factors, p.passed, p.score, p.status, p.task, p.repeat, p.time), c)
}

// isComplete reports whether every row has the field. One from the grades need only be in those that have a grade.
func (p *plan) isComplete(c *column) bool {
	if c.hasLongText {
		return false
	}
	allowed := 0
	if p.data.grades != nil && p.passed != nil && !c.says("time", "timestamp") {
		allowed = p.passed.missingIn(p.rows)
	}
	return c.missingIn(p.rows) <= allowed
}

// isJudged reports whether each row has a pass or a score of its own.
func (p *plan) isJudged() bool { return p.passed != nil || p.score != nil }

// setups groups the counted rows by their factors.
func (p *plan) setups() [][]int32 { return split(p.rows, p.factors...) }

// measures lists what is measured, the main thing first.
func (p *plan) measures() (all []quantity) {
	if p.passed != nil {
		all = append(all, passRate(p.passed, nil))
	}
	if p.score != nil {
		all = append(all, meanScore(p.score))
	}
	return slices.Concat(all, p.shares, p.spent)
}

// mainMeasure is what the study's question is about, if it measures anything.
func (p *plan) mainMeasure() (main quantity, ok bool) {
	all := p.measures()
	if len(all) == 0 {
		return quantity{}, false
	}
	main = all[0]
	if p.isWide() {
		main.title = p.wideTitle()
	}
	return main, true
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
		return &plan{
			data:        p.data,
			depth:       depth,
			pattern:     p.pattern,
			rows:        p.rows,
			unsubmitted: p.unsubmitted,
			areTotals:   p.areTotals,
		}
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
