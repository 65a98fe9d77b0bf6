package draft

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

func (doc *document) writeData(p *plan) {
	d := p.data
	doc.line("\ndata:")
	doc.line("  attempts:")
	doc.writeReading(d, p.pattern, p.usedFields())
	if p.time != nil {
		doc.line("    time: %s", word(p.time.name))
	}
	if p.reruns > 0 {
		doc.line("    # Some attempts occur twice. Choose the last or the first, and then delete `guessed`.")
		doc.line("    dedupe: {by: %s, keep: last, guessed: true}", fieldList(p.key))
	}
	doc.writeExclusion(p)
	if p.key != nil {
		doc.line("    key: %s # one attempt; a second row for it is an error", fieldList(p.key))
	}
	if entries := designEntries(p); len(entries) > 0 && p.depth == everything {
		doc.line("    design: %s", mapping(entries...))
	}
	doc.writeDisputes(d)
	doc.line("    publish: fields # just those that figures use; raw adds the files, none withholds all")

	if d.grades != nil {
		doc.line("  grades:")
		doc.writeReading(d.grades, d.grades.pattern(wildcard), d.grades.table.columns)
	}
}

func (p *plan) usedFields() []*column {
	used := with(p.designFields(), p.status, p.time, p.by)
	for _, q := range p.measures() {
		used = with(used, q.field, q.of)
	}
	return used
}

// writeReading writes how a data set's files are read, and defines those of the used fields that need it.
func (doc *document) writeReading(d *dataSet, pattern filePattern, used []*column) {
	doc.line("    files: %s", word(pattern.String()))
	if d.isHarness() {
		doc.line("    format: %s", word(d.harness.Name))
	}
	if d.score != "" {
		doc.line("    score: %s", word(d.score))
	}
	if len(d.rowsPath) > 0 {
		doc.line("    rows: %s", word(d.rowsSetting()))
	}
	if d.cutShort {
		doc.line("    cutShort: skip # a file ends in half a line")
	}
	if d.grades != nil {
		doc.line("    join: {data: grades, on: [%s]}", joined(d.joinOn, ", ", word))
	}

	defined := lists.Where(d.table.columns, func(c *column) bool { return c.formula != "" && slices.Contains(used, c) })
	if len(defined) > 0 {
		doc.line("    fields:")
	}
	for _, c := range defined {
		doc.line("      %s: %s", word(c.name), formulaText(c.formula))
	}
}

func (doc *document) writeExclusion(p *plan) {
	if p.unsubmitted > 0 {
		when := "status" + " == " + quote(p.data.hints().UnsubmittedStatus)
		doc.line("    exclude: # remove this to count them as failures")
		doc.line("      - {when: %s, reason: No prediction was submitted}", formulaText(when))
	} else if len(p.data.totals) > 0 {
		when := strings.Join(p.data.totals, " || ")
		doc.line("    exclude:")
		doc.line("      - {when: %s, reason: The row is a total of the others}", formulaText(when))
	}
}

func designEntries(p *plan) (entries []string) {
	condition, within := p.roles()
	if p.task != nil {
		entries = append(entries, fieldEntry("task", p.task))
	}
	if condition != nil {
		entries = append(entries, fieldEntry("condition", condition))
	}
	if p.repeat != nil {
		entries = append(entries, fieldEntry("repeat", p.repeat))
	}
	if len(within) > 0 {
		entries = append(entries, "within: "+fieldList(within))
	}
	if p.tasksRepeat() && p.fewestRepeats == p.mostRepeats && !p.data.sampled {
		entries = append(entries, fmt.Sprint("repeats: ", p.mostRepeats))
	}
	return entries
}

func (doc *document) writeMeasures(p *plan) {
	measures := p.measures()
	if len(measures) > 0 {
		doc.line("\nmeasures:")
	}
	for _, q := range measures {
		comment := ""
		if q.kind.Traits.CountsOutcomes && p.missingRule != "" {
			comment = " # fail or skip: some attempts have no outcome"
		}
		doc.line("  %s: %s%s", q.key, mapping(measureEntries(p, q)...), comment)
	}
}

func measureEntries(p *plan, q quantity) []string {
	entries := []string{fieldEntry(q.kind.Name, q.field)}
	if q.of != nil {
		entries = append(entries, fieldEntry("of", q.of))
	}

	if !p.hasInterval(q) {
		entries = append(entries, "interval: none")
	} else if p.tasksRepeat() {
		entries = append(entries, fieldEntry("cluster", p.task))
	}

	if q.kind.Traits.CountsOutcomes && p.missingRule != "" {
		entries = append(entries, "missing: "+p.missingRule)
	} else if q.kind.Traits.CountsOutcomes && q.field.missingIn(p.rows) > 0 {
		entries = append(entries, "missing: "+recipe.MissingFail)
	}

	if q.isSpent() {
		return append(entries, "unit: "+q.unit, "polarity: lower")
	}
	return append(entries, "polarity: higher")
}

// hasInterval reports whether a measure's interval would be sound and of use. That of the main mean is always shown.
func (p *plan) hasInterval(q quantity) bool {
	isWhole := func(value scalar.Value) bool { return value.Num == math.Trunc(value.Num) }
	if q.of != nil && (!q.of.every(isWhole) || !q.field.every(isWhole)) {
		return false // part marks are no count of trials
	}
	if p.tasksRepeat() && !q.kind.Takes(measure.Cluster) {
		return false
	}
	isMain := !p.isWide() && q == p.measures()[0]
	return q.kind != measure.Mean || isMain || !p.hasTinySetup()
}

// hasTinySetup reports whether some setup has so few tasks that a mean's interval would run off any scale.
func (p *plan) hasTinySetup() bool {
	const fewestForInterval = 5
	return slices.ContainsFunc(p.setups(), func(rows []int32) bool {
		return len(rows) < fewestForInterval || (p.task != nil && countGroups(rows, p.task) < fewestForInterval)
	})
}

// writeDisputes names each of the harness's totals that its rows do not give.
func (doc *document) writeDisputes(d *dataSet) {
	if len(d.disputes) == 0 {
		return
	}
	doc.line("    disputed: # both values of each are shown; say why they differ")
	written := map[string]bool{}
	for _, claim := range d.disputes {
		if !written[claim.Name] {
			written[claim.Name] = true
			doc.line("      %s: %s", quote(claim.Name), quote(disputeReason(d)))
		}
	}
}
