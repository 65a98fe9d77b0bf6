package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

const (
	mostLevels  = 40  // of a field that sets attempts apart
	mostRanked  = 500 // of one that plainly names what is compared, as on a leaderboard
	mostFactors = 4
	mostSeries  = 6
)

// plan is the part that each field plays.
type plan struct {
	*dataSet
	*Draft
	pattern string
	rows    []int // those that will be counted

	passed, score, status *column
	quantities            []quantity
	shares                []quantity // rates that are not one pass or fail for each row
	task, repeat, time    *column
	factors               []*column // the first is the condition, unless it is the benchmark
	by, series            *column   // of a chart; by is set even where every attempt is alike

	areTotals     bool // each row sums up a whole setup
	key           []*column
	reruns        int // rows that dedupe drops
	unattempted   int // SWE-bench instances with no prediction
	missingRule   string
	repeats       int // the usual number of attempts at a task
	fewestRepeats int
}

func guessPlan(data *dataSet, draft *Draft) *plan {
	p := &plan{dataSet: data, Draft: draft, rows: data.table.all()}
	isLogs := p.format == harness.ClaudeCode || p.format == harness.Codex
	p.pattern = p.filePattern(len(p.files) > 1 && (p.format == "" || isLogs))
	if p.format == harness.SWEBench {
		status := p.table.get("status")
		p.rows = slices.DeleteFunc(p.rows, func(row int) bool { return status.at(row).Text == "incomplete" })
		if p.unattempted = p.table.len() - len(p.rows); p.unattempted > 0 {
			p.decide("%s have no prediction and are left out, so rates are of those submitted. Remove `exclude` to count them as failures.", units.Plural(p.unattempted, "instance"))
		}
	}
	p.nameCaptures()
	p.guessOutcome()
	p.guessDesign()
	p.guessQuantities()
	p.mentionStrays()
	p.guessKey()
	p.guessMissingRule()
	p.mentionGaps()
	p.chooseAxes()
	p.Guesses = slices.Insert(p.Guesses, 0, p.describe())
	p.decide("Write the title and the question, and name the source. Only the fields that figures use are published; `site check` lists them.")
	return p
}

// mentionStrays names each field that would have been measured but for a few values of another type.
func (p *plan) mentionStrays() {
	for _, c := range p.table.columns {
		if p.isTaken(c) || (rankName(c.path, outcomeNames) < 0 && !c.says("cost", "usd", "tokens", "seconds", "duration", "latency", "ms")) {
			continue
		}
		strays := slices.DeleteFunc(slices.Clone(p.rows), func(row int) bool { _, ok := c.at(row).AsNumber(); return ok || c.code(row) == 0 })
		if len(strays) > 0 && 2*len(strays) < len(p.rows)-missing(c, p.rows) {
			p.decide("%s is not measured, because it holds text such as %q in %s. Empty those cells, or define a field that is nil there.",
				c.name, c.at(strays[0]).Text, units.Plural(len(strays), "row"))
		}
	}
}

func (p *plan) isTaken(c *column) bool {
	return slices.Contains(append(given(p.passed, p.score, p.status, p.task, p.repeat, p.time), p.factors...), c) ||
		slices.ContainsFunc(p.shares, func(q quantity) bool { return q.column == c || q.of == c })
}

// isComplete reports whether every row has the field. One from the grades need only be in those that have a grade.
func (p *plan) isComplete(c *column) bool {
	return !c.prose && (missing(c, p.rows) == 0 || (p.grades != nil && p.passed != nil && missing(c, p.rows) <= missing(p.passed, p.rows) && !c.says("time", "timestamp")))
}

func (p *plan) guessDesign() {
	t := p.table
	p.time = bestNamed(t, timeNames, func(c *column) bool { return p.isComplete(c) && isTime(c) })
	p.task = bestNamed(t, taskNames, func(c *column) bool {
		return !p.isTaken(c) && p.isComplete(c) && !c.says("count", "num", "n", "total", "per") && (rankName(c.path, taskNames) < 2*strongTaskNames || p.couldBeTask(c))
	})
	if p.task == nil {
		p.task = p.capturedTask()
	}
	p.repeat = bestNamed(t, repeatNames, func(c *column) bool {
		return !p.isTaken(c) && p.isComplete(c) && len(c.values()) > 1 && 2*len(c.values()) <= len(p.rows) && (p.format == "" || c.name != "run")
	})
	if p.repeat == nil {
		p.repeat = p.capturedRepeat()
	}
	p.rename(p.task, "task")
	p.rename(p.repeat, "repeat")
	p.guessFactors()
	p.areTotals = p.format == "" && p.task == nil && p.passed == nil && len(p.factors) > 0 && len(split(p.rows, p.factors...)) == len(p.rows)
	for _, role := range []struct {
		name    string
		columns []*column
	}{{"Task", given(p.task)}, {"Compared by", p.factors}, {"Repeat", given(p.repeat)}, {"Order in time", given(p.time)}} {
		if len(role.columns) > 0 {
			p.guess("%s: %s", role.name, strings.Join(mapped(role.columns, func(c *column) string {
				return fmt.Sprintf("%s (%s)", c.name, units.Plural(len(split(p.rows, c)), "value"))
			}), ", "))
		}
	}
	gappy := bestNamed(t, taskNames[:strongTaskNames], func(c *column) bool { return !c.prose && missing(c, p.rows) > 0 })
	if p.areTotals {
		p.decide("There is one row for each %s, so these look like totals, not attempts. A row for each attempt would let every figure be recounted, and the sides be paired.", p.factorNouns())
	} else if p.task == nil && gappy != nil {
		p.decide("%s looks like the task, but is missing in %s, so every attempt counts as independent. If tasks repeat, the intervals are too narrow: mend those rows and draft again.",
			gappy.name, units.Plural(missing(gappy, p.rows), "row"))
	} else if p.task == nil && (p.passed != nil || p.score != nil) {
		p.decide("No field looks like a task, so every attempt counts as independent. If tasks repeat, the intervals are too narrow: set `design.task` and `cluster`.")
	}
}

// couldBeTask judges a field whose name says little, such as "name". Few values, each with many rows, are conditions.
func (p *plan) couldBeTask(c *column) bool {
	count := len(c.values())
	if c.captured || c.formula != "" {
		return !c.captured && count*count > len(p.rows) && p.format == ""
	}
	return count > mostSeries || count*count >= len(p.rows)
}

func (p *plan) guessFactors() {
	rank := func(c *column) int {
		if rank := rankName(c.path, factorNames); rank >= 0 {
			return rank
		}
		if c.captured {
			return 2 * len(factorNames)
		}
		return 2*len(factorNames) + 1
	}
	candidates := slices.Clone(p.table.columns)
	slices.SortStableFunc(candidates, func(a, b *column) int { return rank(a) - rank(b) })
	for _, c := range candidates {
		named := rank(c) <= 2*len(factorNames)
		levels := len(split(p.rows, c))
		switch {
		case p.isTaken(c) || c.prose || len(c.values()) < 2 || levels < 2 || levels > mostRanked || len(p.factors) == mostFactors:
		case levels > mostLevels && !c.says("model", "agent") && (!named || p.task == nil || !p.separates(c)):
		case p.format == "" && !c.says("model", "agent") && (p.isAlias(c, p.task) || (c.captured && p.isAlias(c, p.repeat))):
		case p.format != "" && c.name == "benchmark": // shown even where the model implies it, or unlike results would look alike
			p.factors = append(p.factors, c)
		case c.says(aftermathWords...) || determines(p.rows, p.factors, c):
		case c.captured && levels == len(p.rows) && rankName(c.path, factorNames) < 0:
		case named && (!c.isNumber() || c.says("temperature") || rank(c)%2 == 0) && (missing(c, p.rows) == 0 || rank(c)%2 == 0) && (!c.captured || p.task == nil || p.separates(c) || len(p.factors) == 0):
			p.factors = append(p.factors, c)
		case p.format == "" && !c.isNumber() && p.isComplete(c) && p.separates(c):
			p.factors = append(p.factors, c)
		}
	}
	// Reports of one model can be on different benchmarks, and only their names say so.
	if run := p.table.get("run"); p.format == harness.SWEBench && !determines(p.rows, p.factors, run) {
		p.factors = []*column{run}
	}
}

// isAlias reports whether c is another name for the field, as a task's prompt is for its id.
func (p *plan) isAlias(c, field *column) bool {
	return field != nil && determines(p.rows, given(c), field) && determines(p.rows, given(field), c)
}

// separates reports whether a field with an unknown name is part of the design: it tells apart attempts that
// would otherwise be the same, and about evenly.
func (p *plan) separates(c *column) bool {
	if p.task == nil {
		return len(p.factors) == 0 && 2*len(c.values()) <= len(p.rows) && !c.isTruth()
	}
	known := append(given(p.task, p.repeat), p.factors...)
	return 10*len(split(p.rows, append(slices.Clip(known), c)...)) >= 9*len(split(p.rows, known...))*len(c.values())
}

func (p *plan) guessMissingRule() {
	if p.passed == nil {
		return
	}
	without := slices.DeleteFunc(slices.Clone(p.rows), func(row int) bool { return p.passed.code(row) != 0 })
	if len(without) == 0 {
		return
	}
	lack := fmt.Sprintf("%d of %s have no outcome", len(without), units.Plural(len(p.rows), "attempt"))
	if p.status != nil {
		lack += fmt.Sprintf(" (%s: %s)", p.status.name, diag.Enumerate(mapped(split(without, p.status), func(rows []int) string { return p.status.at(rows[0]).String() }), mostNamed))
	}
	if p.grades != nil {
		p.missingRule = recipe.MissingSkip
		p.decide("%s, for want of a grade. `missing: skip` leaves them out; `missing: fail` would count them as failures. The page shows both readings.", lack)
		return
	}
	p.missingRule = recipe.MissingFail
	p.decide("%s. `missing: fail` counts them as failures; `missing: skip` would leave them out. The page shows both readings.", lack)
}

// mentionGaps says what the means and the wide rates do with an empty cell.
func (p *plan) mentionGaps() {
	for _, m := range append([]quantity{{column: p.score}}, p.shares...) {
		if m.column == nil || p.passed != nil || missing(m.column, p.rows) == 0 {
			continue
		}
		lack := fmt.Sprintf("%s has no value in %d of %s", m.name, missing(m.column, p.rows), units.Plural(len(p.rows), "row"))
		if m.kind == recipe.Rate {
			p.decide("%s. `missing: fail` counts those as failures; `missing: skip` would leave them out.", lack)
		} else {
			p.decide("%s, which its mean leaves out. If those are failures, define a field such as `%s ?? 0`.", lack, m.expression())
		}
	}
}

// chooseAxes lays the factors over a chart's categories and series, so that no chart pools any of them.
func (p *plan) chooseAxes() {
	switch count := len(p.factors); {
	case count == 0:
		p.by = bestNamed(p.table, factorNames, func(c *column) bool {
			return !c.prose && missing(c, p.rows) == 0 && len(c.values()) == 1 && !c.isNumber() && c.name != "prompt"
		})
		if p.by == nil && len(p.files) == 1 && !p.isWide() {
			if p.by = p.table.get("run"); p.format == "" {
				p.pattern = p.filePattern(true)
				p.by = p.table.columns[len(p.table.columns)-1]
			}
		}
		if p.by == nil {
			p.by = p.table.derive("group", `"All attempts"`, func(int) any { return "All attempts" })
		}
	case count == 1:
		p.by = p.factors[0]
	case count == 2 && len(p.factors[1].values()) <= mostSeries && p.isCrossed():
		p.by, p.series = p.factors[0], p.factors[1]
	case count == 2 && len(p.factors[0].values()) <= mostSeries && p.isCrossed():
		p.by, p.series = p.factors[1], p.factors[0]
	default:
		parts := mapped(p.factors, func(c *column) string {
			if missing(c, p.rows) > 0 {
				return "string(" + c.expression() + ` ?? "(missing)")`
			}
			return c.textExpression()
		})
		p.by = p.table.derive("setup", strings.Join(parts, ` + ", " + `), func(row int) any { return p.cellName(row) })
	}
}

// isCrossed reports whether most pairs of the two factors' values occur.
func (p *plan) isCrossed() bool {
	return 3*len(split(p.rows, p.factors...)) >= 2*len(split(p.rows, p.factors[0]))*len(split(p.rows, p.factors[1]))
}

func (p *plan) cellName(row int) string {
	return strings.Join(mapped(p.factors, func(c *column) string { return c.at(row).String() }), ", ")
}

// roles splits the factors into what is compared and what keeps experiments apart.
func (p *plan) roles() (condition *column, within []*column) {
	if len(p.factors) == 0 || p.factors[0].isBenchmark() || (p.task != nil && determines(p.rows, given(p.task), p.factors[0])) {
		return nil, p.factors
	}
	return p.factors[0], p.factors[1:]
}
