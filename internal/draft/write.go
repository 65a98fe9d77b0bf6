package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// depth is how much a draft attempts. Each says what it keeps, to follow "this one has".
type depth string

const (
	full  depth = "everything"
	plain depth = "no design, comparisons or costs"
	bare  depth = "only a count of the rows"
)

// writer writes a plan as study.yaml.
type writer struct {
	plan
	document
	depth    depth
	headline []headline
}

func (p *plan) yaml(req Request, depth depth) string {
	w := &writer{plan: *p, depth: depth, document: document{ids: map[string]bool{"attempts": true, "tasks": true}}}
	if depth != full {
		w.quantities, w.time = nil, nil
		if w.reruns == 0 {
			w.key = nil
		} else {
			w.time = p.time
		}
	}
	if depth == bare {
		w.passed, w.score, w.status, w.task, w.repeat, w.time, w.by, w.series = nil, nil, nil, nil, nil, nil, nil, nil
		w.shares = nil
		w.factors, w.key, w.reruns, w.repeats, w.missingRule = nil, nil, 0, 0, ""
	}
	w.chooseHeadline()
	if line := schemaLine(req.Content); line != "" {
		w.line("%s", line)
	}
	w.line("# Drafted by `site new`. Every number comes from the rows; a {{stat}} in the text is filled in at each build.")
	w.line("title: %s", word(study.Heading(req.Slug)))
	w.line("date: %s", req.Date)
	w.writeText()
	w.writeData()
	w.writeMeasures()
	w.writeStats()
	if depth != bare {
		w.writeCharts()
		w.writeTables()
	}
	if depth == full {
		w.writeComparisons()
	}
	return w.String()
}

// rowNoun is what one row is.
func (w *writer) rowNoun() string {
	if w.areTotals || w.isWide() {
		return "row"
	}
	return "attempt"
}

func (p *plan) factorNouns() string {
	return diag.Enumerate(mapped(p.factors, (*column).noun), mostFactors)
}

func (w *writer) writeText() {
	subject := "Results"
	if main, ok := w.mainMeasure(); ok {
		subject = main.title
		question := "What is the " + strings.ToLower(main.title) + "?"
		if w.isWide() {
			question = "How does the " + strings.ToLower(main.title) + " differ?"
		} else if len(w.factors) > 0 {
			subject += " by " + w.factorNouns()
			question = "How does the " + strings.ToLower(main.title) + " differ by " + w.factorNouns() + "?"
		}
		w.line("question: %s", quote(question))
		w.line("answer: %s", quote(w.answer(main)))
	}
	noun := w.rowNoun()
	if len(w.rows) != 1 {
		noun += "s"
	}
	w.line("description: %s", quote(subject+", recounted from {{attempts}} "+noun+"."))
	if len(w.headline) > 0 {
		w.line("hero: [%s]", strings.Join(mapped(w.headline, func(h headline) string { return h.id }), ", "))
	}
	w.writeList("method", w.method())
	w.writeList("caveats", w.caveats())
	w.line("\nsources:")
	w.line("  - {id: runs, kind: run, title: %s} # add its url and license", word(cmp.Or(harnessTitles[w.format], "Benchmark")+" runs"))
}

var harnessTitles = map[string]string{"inspect": "Inspect", "promptfoo": "promptfoo", "lm-eval": "lm-evaluation-harness", "harbor": "Harbor",
	"swebench": "SWE-bench", "claude-code": "Claude Code", "codex": "Codex"}

func (w *writer) disputeReason() string {
	if slices.ContainsFunc(w.disputes, func(claim evidence.Claim) bool { return strings.Contains(claim.Name, "rows are missing") }) {
		return "Rows are missing: the files hold fewer than the harness ran."
	}
	return "The harness reports totals that its rows do not give, for a cause not yet known."
}

func (w *writer) caveats() (caveats []string) {
	if len(w.disputes) > 0 {
		caveats = append(caveats, w.disputeReason()+" The figures here are those of the rows.")
	}
	if w.tasksDiffer() {
		caveats = append(caveats, "The results are on different tasks, so not all of them can be set side by side.")
	}
	return caveats
}

func (w *writer) method() (steps []string) {
	if w.unattempted > 0 {
		steps = append(steps, "Rates are of the instances that had a prediction, not of the whole benchmark.")
	}
	if w.passed != nil && w.score != nil && w.format != "" && w.grades == nil {
		steps = append(steps, "An attempt passes only with a full score. The mean score gives partial credit, over the attempts that have a score.")
	}
	if w.repeats > 1 && (w.passed != nil || w.score != nil) {
		steps = append(steps, "Tasks were attempted more than once. Repeats of a task are not independent, so intervals are clustered by task.")
	}
	if w.reruns > 0 {
		steps = append(steps, "Where an attempt was recorded more than once, the last record counts.")
	}
	switch w.missingRule {
	case recipe.MissingFail:
		steps = append(steps, "An attempt with no outcome counts as a failure.")
	case recipe.MissingSkip:
		steps = append(steps, "An attempt with no grade is left out of the pass rate.")
	}
	return steps
}

func (w *writer) writeList(key string, items []string) {
	if len(items) > 0 {
		w.line("%s:", key)
	}
	for _, item := range items {
		w.line("  - %s", quote(item))
	}
}

func (w *writer) writeReading(name, pattern string, d *dataSet, used []*column) {
	w.line("  %s:", name)
	w.line("    files: %s", word(pattern))
	for _, setting := range [][2]string{{"format", d.format}, {"score", d.score}, {"rows", d.rowsSetting()}} {
		if setting[1] != "" {
			w.line("    %s: %s", setting[0], word(setting[1]))
		}
	}
	if d.torn {
		w.line("    cutShort: skip # a file ends in half a line")
	}
	if d.grades != nil {
		w.line("    join: {data: grades, on: [%s]}", strings.Join(mapped(d.joinOn, word), ", "))
	}
	defined := slices.DeleteFunc(slices.Clone(d.table.columns), func(c *column) bool { return c.formula == "" || !slices.Contains(used, c) })
	if len(defined) > 0 {
		w.line("    fields:")
	}
	for _, c := range defined {
		w.line("      %s: %s", word(c.name), formulaText(c.formula))
	}
}

func (w *writer) writeData() {
	w.line("\ndata:")
	used := append(given(w.passed, w.score, w.status, w.task, w.repeat, w.time, w.by), w.factors...)
	for _, m := range w.measures() {
		used = append(used, m.column, m.of)
	}
	w.writeReading("attempts", w.pattern, w.dataSet, used)
	if w.time != nil {
		w.line("    time: %s", word(w.time.name))
	}
	if w.reruns > 0 {
		w.line("    dedupe: {by: %s, keep: last} # some attempts occur twice; or keep: first", list(w.key))
	}
	if w.unattempted > 0 {
		w.line("    exclude: # remove this to count them as failures")
		w.line(`      - {when: 'status == "incomplete"', reason: No prediction was submitted}`)
	} else if len(w.totals) > 0 {
		w.line("    exclude:\n      - {when: %s, reason: The row is a total of the others}", formulaText(strings.Join(w.totals, " || ")))
	}
	if w.key != nil {
		w.line("    key: %s # one attempt; a second row for it is an error", list(w.key))
	}
	if design := w.design(); len(design) > 0 && w.depth == full {
		w.line("    design: {%s}", strings.Join(design, ", "))
	}
	if len(w.disputes) > 0 {
		w.line("    disputed: %s # both values are shown; say why they differ", quote(w.disputeReason()))
	}
	w.line("    publish: fields # just those that figures use; raw adds the files, none withholds all")
	if w.grades != nil {
		w.writeReading("grades", w.grades.filePattern(false), w.grades, w.grades.table.columns)
	}
}

func (w *writer) design() (parts []string) {
	condition, within := w.roles()
	for _, role := range []struct {
		key string
		*column
	}{{"task", w.task}, {"condition", condition}, {"repeat", w.repeat}} {
		if role.column != nil {
			parts = append(parts, role.key+": "+word(role.name))
		}
	}
	if len(within) > 0 {
		parts = append(parts, "within: "+list(within))
	}
	if w.repeats > 1 && w.repeats == w.fewestRepeats && !w.sampled {
		parts = append(parts, fmt.Sprint("repeats: ", w.repeats))
	}
	return parts
}

// measures lists what is measured, the main thing first.
func (w *writer) measures() (all []quantity) {
	if w.passed != nil {
		all = append(all, quantity{w.passed, nil, "pass-rate", "Pass rate", recipe.Rate, ""})
	}
	if w.score != nil {
		all = append(all, quantity{w.score, nil, "score", "Mean score", recipe.Mean, ""})
	}
	return slices.Concat(all, w.shares, w.quantities)
}

func (w *writer) mainMeasure() (quantity, bool) {
	all := w.measures()
	if len(all) == 0 {
		return quantity{}, false
	}
	main := all[0]
	if w.isWide() {
		main.title = wideTitle(main)
	}
	return main, true
}

func (w *writer) missingOption() string {
	if w.missingRule == "" {
		return ""
	}
	return ", missing: " + w.missingRule
}

func (w *writer) writeMeasures() {
	for i, m := range w.measures() {
		if i == 0 {
			w.line("\nmeasures:")
		}
		options, comment := "", ""
		if m.of != nil {
			options = ", of: " + word(m.of.name)
		}
		// A median has no clustered interval.
		if (m.kind == recipe.Median && w.repeats > 1) || (m.kind == recipe.Mean && (i > 0 || w.isWide()) && w.hasTinyCell()) {
			options += ", interval: none"
		} else if w.repeats > 1 {
			options += ", cluster: " + word(w.task.name)
		}
		if m.kind == recipe.Rate && w.missingRule != "" {
			options, comment = options+w.missingOption(), " # fail or skip: some attempts have no outcome"
		} else if m.kind == recipe.Rate && missing(m.column, w.rows) > 0 {
			options += ", missing: " + recipe.MissingFail
		}
		if m.unit == "" {
			options += ", polarity: higher"
		} else {
			options += ", unit: " + m.unit + ", polarity: lower"
		}
		w.line("  %s: {%s: %s%s}%s", m.key, m.kind, word(m.name), options, comment)
	}
}
