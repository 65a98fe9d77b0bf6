package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

const (
	mostHeadlines     = 3
	mostComparisons   = 2 // each fills a screen, above the charts
	fewestForHeadline = 3
	mostTasksListed   = 30
	mostK             = 10
	mostCharted       = 3 // measures; the table has them all
)

// headline is the main measure for the attempts of one setup.
type headline struct {
	id, name, measure, where string
}

func where(row int, columns ...*column) string {
	return "{" + strings.Join(mapped(columns, func(c *column) string { return word(c.name) + ": " + literal(c.at(row)) }), ", ") + "}"
}

// cells are the rows of each setup that a `where` can name and that has something to measure.
func (w *writer) cells(m quantity) [][]int {
	return slices.DeleteFunc(split(w.rows, w.factors...), func(rows []int) bool {
		return (missing(m.column, rows) == len(rows) && w.missingRule != recipe.MissingFail) || slices.ContainsFunc(w.factors, func(c *column) bool { return c.code(rows[0]) == 0 })
	})
}

// chooseHeadline takes every setup where they are few, and else the two ends of their range. Setups that ran
// different tasks have no range, so of those it takes the largest.
func (w *writer) chooseHeadline() {
	main, ok := w.mainMeasure()
	if !ok {
		return
	}
	if w.isWide() {
		for i := 0; i < len(w.shares) && len(w.shares) <= mostHeadlines; i++ {
			w.headline = append(w.headline, headline{id: w.shares[i].key, name: w.shares[i].title, measure: w.shares[i].key})
		}
		return
	}
	cells := w.cells(main)
	if sound := slices.DeleteFunc(slices.Clone(cells), func(rows []int) bool { return len(rows) < fewestForHeadline && main.of == nil }); len(sound) > 0 {
		cells = sound
	}
	if len(cells) > mostHeadlines && w.tasksDiffer() {
		slices.SortStableFunc(cells, func(a, b []int) int { return len(b) - len(a) })
		cells = cells[:2]
	} else if len(cells) > mostHeadlines {
		cells = w.extremes(main, cells)
	}
	for _, rows := range cells {
		h := headline{name: w.cellName(rows[0]), measure: main.key}
		if h.id = w.id(main.key, h.name); len(w.factors) > 0 {
			h.where = ", where: " + where(rows[0], w.factors...)
		}
		w.headline = append(w.headline, h)
	}
}

// tasksDiffer reports whether some setup lacks many of the tasks that others ran.
func (w *writer) tasksDiffer() bool {
	if w.task == nil || w.sampled {
		return false
	}
	tasks := append(slices.DeleteFunc(slices.Clone(w.factors), func(c *column) bool { return !c.isBenchmark() }), w.task)
	all := len(split(w.rows, tasks...))
	return slices.ContainsFunc(split(w.rows, w.factors...), func(rows []int) bool { return 4*len(split(rows, tasks...)) < 3*all })
}

// hasTinyCell reports whether some setup has so few tasks that a mean's interval would run off any scale.
func (w *writer) hasTinyCell() bool {
	const fewestForInterval = 5
	return slices.ContainsFunc(split(w.rows, w.factors...), func(rows []int) bool {
		return len(rows) < fewestForInterval || (w.task != nil && len(split(rows, w.task)) < fewestForInterval)
	})
}

func (w *writer) extremes(m quantity, cells [][]int) [][]int {
	mean := func(rows []int) float64 {
		sum, count := 0.0, float64(len(rows))
		for _, row := range rows {
			n, _ := m.at(row).AsNumber()
			if sum += n; m.of != nil {
				whole, _ := m.of.at(row).AsNumber()
				count += whole - 1
			}
		}
		if w.missingRule != recipe.MissingFail {
			count -= float64(missing(m.column, rows))
		}
		return sum / count
	}
	slices.SortStableFunc(cells, func(a, b []int) int { return cmp.Compare(mean(b), mean(a)) })
	return [][]int{cells[0], cells[len(cells)-1]}
}

// answer states the headline figures and ranks nothing, so that it stays true when the rows change.
func (w *writer) answer(main quantity) string {
	subject := "The " + strings.ToLower(main.title)
	if len(w.headline) == 0 || slices.ContainsFunc(w.headline, func(h headline) bool { return h.name != "" && !plainPhrase.MatchString(h.name) }) {
		return subject + " of each is charted below."
	}
	if len(w.factors) == 0 && !w.isWide() {
		return subject + " was {{" + w.headline[0].id + "}}."
	}
	parts := mapped(w.headline, func(h headline) string {
		if first, rest, ok := strings.Cut(h.name, ", "); ok && len(w.factors) > 1 {
			h.name = first + " (" + rest + ")"
		}
		return "{{" + h.id + "}} for " + h.name
	})
	text := subject + " was " + diag.Enumerate(parts, mostHeadlines) + "."
	if !w.isWide() && len(split(w.rows, w.factors...)) > len(w.headline) {
		text += " The chart has the others."
	}
	return text
}

func (w *writer) writeStats() {
	w.line("\nstats:")
	main, _ := w.mainMeasure()
	for _, h := range w.headline {
		title := main.title
		if h.name != "" {
			title += ": " + h.name
		}
		w.line("  - {id: %s, label: %s, measure: %s%s}", h.id, label("%s", title), h.measure, h.where)
	}
	w.line("  - {id: attempts, label: %ss, measure: {count: rows}}", study.Heading(w.rowNoun()))
	// Two benchmarks can number their tasks alike.
	if w.task != nil && !slices.ContainsFunc(w.factors, (*column).isBenchmark) {
		w.line("  - {id: tasks, label: Tasks, measure: {distinct: %s}}", word(w.task.name))
	}
}

func (w *writer) byFactors() string {
	if len(w.factors) == 0 {
		return ""
	}
	return " by " + w.factorNouns()
}

func (w *writer) writeCharts() {
	axes := "by: " + word(w.by.name)
	if w.series != nil {
		axes += ", series: " + word(w.series.name)
	}
	order := map[bool]string{}
	if w.isRanking() {
		order = map[bool]string{true: ", sort: -value", false: ", sort: value"}
	}
	var charts []string
	all := w.measures()
	if w.isWide() {
		points := mapped(w.shares, func(m quantity) string { return fmt.Sprintf("{label: %s, measure: %s}", label("%s", m.title), m.key) })
		all, charts = nil, []string{fmt.Sprintf("{id: columns, title: %s, kind: dot-range, sort: -value, series: [{name: %[1]s}], points: [%s]}", wideTitle(all[0]), strings.Join(points, ", "))}
	}
	for i, m := range all[:min(len(all), mostCharted)] {
		// One dot says no more than the table does.
		if i == 0 || len(w.factors) > 0 {
			charts = append(charts, fmt.Sprintf("{id: %s, title: %s, kind: %s, measure: %s, %s}", w.id(m.key, "chart"), label("%s%s", m.title, w.byFactors()), w.chartKind(m), m.key, axes+order[m.unit == ""]))
		}
	}
	if w.status != nil && len(split(w.rows, w.status)) > 1 && w.series == nil {
		endings := fmt.Sprintf("{id: endings, title: How the attempts ended, kind: stacked-bar, measure: {count: rows}, by: %s, series: %s}", word(w.by.name), word(w.status.name))
		charts = slices.Insert(charts, min(len(charts), 1), endings)
	}
	if len(charts) == 0 {
		charts = append(charts, fmt.Sprintf("{id: attempts-chart, title: %s, kind: bar, measure: {count: rows}, by: %s}", label("Attempts%s", w.byFactors()), word(w.by.name)))
	}
	w.line("\ncharts:")
	for _, chart := range charts {
		w.line("  - %s", chart)
	}
	if k := w.k(); k > 0 && len(w.factors) == 0 {
		w.line("  - id: reliability\n    title: Chance that every one of several attempts at a task passes\n    kind: dot-range\n    series: [{name: All pass}]\n    points:")
		for i := 1; i <= k; i++ {
			w.line("      - {label: pass^%d, measure: {passAll: %s, k: %d%s}}", i, word(w.passed.name), i, w.missingOption())
		}
	}
}

// isRanking reports whether the setups are so many, on one footing, that their order should be by result.
func (w *writer) isRanking() bool {
	return len(w.factors) == 1 && len(w.by.values()) > mostHeadlines && !w.by.isNumber()
}

func (w *writer) chartKind(m quantity) string {
	switch {
	case m.unit == "":
		return schema.DotRange
	case w.series != nil:
		return schema.GroupedBar
	}
	return schema.Bar
}

// k is the number of attempts that every task has, for pass@k and pass^k; 0 where those do not apply.
func (w *writer) k() int {
	if w.depth != full || w.passed == nil || w.fewestRepeats < 2 || w.missingRule == recipe.MissingSkip {
		return 0
	}
	return min(w.fewestRepeats, mostK)
}

func (w *writer) writeTables() {
	by := w.factors
	if len(by) == 0 {
		by = given(w.by)
	}
	w.line("\ntables:")
	w.line("  - id: summary\n    title: %s\n    by: %s", label("Results%s", w.byFactors()), list(by))
	if main, ok := w.mainMeasure(); ok && w.isRanking() {
		w.line("    sort: -%s", w.columnKey(main.key, by))
	}
	w.line("    columns:")
	for _, c := range by {
		w.fieldColumn(c)
	}
	if !w.areTotals || len(w.measures()) == 0 {
		w.line("      - {key: n-attempts, label: %ss, measure: {count: rows}}", study.Heading(w.rowNoun()))
	}
	for _, m := range w.measures() {
		w.line("      - {key: %s, label: %s, measure: %s}", w.columnKey(m.key, by), label("%s", m.title), m.key)
		if m.kind == recipe.Rate && w.missingRule != "" {
			other := map[string][2]string{recipe.MissingFail: {"Of those with an outcome", recipe.MissingSkip}, recipe.MissingSkip: {"With ungraded as failures", recipe.MissingFail}}[w.missingRule]
			w.line("      - {key: other-reading, label: %s, measure: {rate: %s, missing: %s, interval: none}}", other[0], word(m.name), other[1])
		}
		if k := w.k(); k > 0 && m.kind == recipe.Rate {
			w.line("      - {label: pass@%d (any), measure: {passAt: %s, k: %d%s}}", k, word(m.name), k, w.missingOption())
			w.line("      - {label: pass^%d (all), measure: {passAll: %s, k: %d%s}}", k, word(m.name), k, w.missingOption())
		}
	}
	if w.depth == full && w.passed != nil && w.task != nil {
		w.writeTaskTable()
	}
}

func (w *writer) columnKey(key string, by []*column) string {
	if slices.Contains(names(by), key) {
		return key + "-figure"
	}
	return key
}

// fieldColumn gives a heading to a field whose name would make a poor one. The others get theirs unasked.
func (w *writer) fieldColumn(c *column) {
	if heading := study.Heading(c.noun()); heading != study.Heading(c.name) || len(w.factors) > 1 {
		w.line("      - {label: %s, field: %s}", label("%s", heading), word(c.name))
	}
}

func (w *writer) writeTaskTable() {
	condition, within := w.roles()
	by := append(slices.Clone(within), w.task)
	if count := len(split(w.rows, by...)); count < 2 || count > mostTasksListed || w.repeats < 2 || (condition != nil && len(condition.values()) > mostSeries) {
		return
	}
	w.line("  - id: by-task\n    title: Passes on each task\n    by: %s\n    columns:", list(by))
	for _, c := range by {
		w.fieldColumn(c)
	}
	heading := "key: passes, label: Passes"
	if condition != nil {
		heading = "across: " + word(condition.name)
	}
	w.line("      - {%s, measure: {rate: %s, interval: none%s}, show: fraction}", heading, word(w.passed.name), w.missingOption())
}

// writeComparisons tests each condition against the baseline, where one can be told. It claims nothing.
func (w *writer) writeComparisons() {
	const fewestTasks = 3
	condition, within := w.roles()
	main, _ := w.mainMeasure()
	if condition == nil || w.task == nil || (w.passed == nil && w.score == nil) {
		return
	}
	i := slices.IndexFunc(condition.values(), func(v scalar.Value) bool { return slices.Contains(baselineValues, strings.ToLower(v.String())) })
	if i < 0 && len(condition.values()) != 2 {
		return
	}
	baseline := condition.values()[max(i, 0)]
	tasksShared := w.sharedTaskCounter(condition, baseline, within)
	var lines []string
	for _, rows := range w.cells(main) {
		first := rows[0]
		if condition.at(first) == baseline || tasksShared(rows) < fewestTasks {
			continue
		}
		title := fmt.Sprintf("%s: %s against %s", main.title, condition.at(first), baseline)
		if len(within) > 0 {
			title += " (" + strings.Join(mapped(within, func(c *column) string { return c.at(first).String() }), ", ") + ")"
		}
		lines = append(lines, fmt.Sprintf("  - id: %s\n    title: %s\n    measure: %s\n    where: %s\n    versus: {%s: %s}",
			w.id("versus", w.cellName(first)), label("%s", title), main.key, where(first, w.factors...), word(condition.name), literal(baseline)))
	}
	const heading = "comparisons: # paired over tasks; add `claim: higher` and the build fails unless the data supports it\n"
	if len(lines) > mostComparisons {
		w.line("\n# To test a difference, uncomment this and name the sides that you set out to compare.\n# %s", strings.ReplaceAll(heading+lines[0], "\n", "\n# "))
	} else if len(lines) > 0 {
		w.line("\n%s", heading+strings.Join(lines, "\n"))
	}
}

// sharedTaskCounter gives a function that counts the tasks of some rows that the baseline also ran.
func (w *writer) sharedTaskCounter(condition *column, baseline scalar.Value, within []*column) func(rows []int) int {
	key := keyOf(append(slices.Clone(within), w.task)...)
	inBaseline := map[string]bool{}
	for _, row := range w.rows {
		if condition.at(row) == baseline {
			inBaseline[key(row)] = true
		}
	}
	return func(rows []int) int {
		shared := map[string]bool{}
		for _, row := range rows {
			if task := key(row); inBaseline[task] {
				shared[task] = true
			}
		}
		return len(shared)
	}
}
