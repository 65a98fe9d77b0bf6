package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

func (doc *document) writeData(p *plan) {
	d := p.data
	doc.line("\ndata:")
	doc.line("  attempts:")
	doc.writeReading(d, p.usedFields())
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
		d.grades.pattern = d.grades.matchFiles(wildcard)
		doc.writeReading(d.grades, d.grades.table.columns)
	}
}

// usedFields are those that the study names, and those that their formulas read.
func (p *plan) usedFields() []*column {
	used := with(p.designFields(), p.status, p.time, p.by, p.category)
	for _, q := range p.measures() {
		used = with(used, q.field, q.of)
	}
	for i := 0; i < len(used); i++ {
		used = append(used, used[i].reads...)
	}
	// A formula may read a field of the table that this one was copied from.
	return p.columns(func(c *column) bool { return slices.Contains(names(used), c.name) })
}

// writeReading writes how a data set's files are read, and defines those of the used fields that need it.
func (doc *document) writeReading(d *dataSet, used []*column) {
	doc.line("    files: %s", word(d.pattern.write(d.table)))
	if d.isHarness() {
		doc.line("    format: %s", word(d.harness.Name))
	}
	if d.score != "" {
		doc.line("    score: %s", word(d.score))
	}
	if !d.isHarness() {
		doc.writeRows(d, used)
	}
	if d.cutShort {
		doc.line("    cutShort: skip # a file ends in half a line")
	}
	if d.grades != nil {
		doc.line("    join: {data: grades, on: [%s]}", lists.Join(d.joinOn, ", ", word))
	}

	defined := lists.Where(d.table.columns, func(c *column) bool { return c.formula != "" && slices.Contains(used, c) })
	if len(defined) > 0 {
		doc.line("    fields:")
	}
	for _, c := range defined {
		doc.line("      %s: %s", word(c.name), formulaText(c.formula))
	}
}

// writeRows writes where the rows are in a plain file, and how a wide table is made long.
func (doc *document) writeRows(d *dataSet, used []*column) {
	path := d.reading.path.write(func(s step) string {
		c := d.table.get(s.capture)
		if c == nil || (s.isList && !slices.Contains(used, c)) {
			return ""
		}
		return c.name
	})
	if path != "" && d.files[0].isList {
		path = "*." + path
	}
	path = cmp.Or(d.files[0].rows, path)
	if path != "" {
		doc.line("    rows: %s", word(path))
	}
	if d.reading.hasValues {
		doc.line("    value: %s", valueField)
	}
	if d.stack == nil {
		return
	}
	var fields []string
	for i, label := range columnLabels(d.stack.columns) {
		fields = append(fields, word(label)+": "+word(d.stack.columns[i].name))
	}
	doc.line("    stack:")
	doc.line("      fields: %s", mapping(fields...))
	doc.line("      name: %s", word(d.stack.name.name))
	doc.line("      value: %s", word(d.stack.value.name))
}

func (doc *document) writeExclusion(p *plan) {
	asides := slices.Clone(p.data.totals)
	for _, s := range p.data.reading.path {
		for _, key := range s.asides {
			asides = append(asides, "string("+p.data.table.get(s.capture).expression()+") == "+quote(key))
		}
	}
	const rule = "      - {when: %s, reason: %s}"
	if len(asides) > 0 || p.exclusion != "" {
		doc.line("    exclude:")
	}
	if len(asides) > 0 {
		doc.line(rule, formulaText(strings.Join(asides, " || ")), "The row is a total or a note")
	}
	if p.exclusion != "" {
		doc.line(rule, formulaText(p.exclusion), word(p.reason))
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

	if q.scale != "" {
		entries = append(entries, "range: "+q.scale)
	}

	if q.isSpent() {
		return append(entries, "unit: "+q.unit, "polarity: lower")
	}
	return append(entries, "polarity: higher")
}

// hasInterval reports whether a measure's interval would be sound and of use. That of the main mean is always shown.
func (p *plan) hasInterval(q quantity) bool {
	if p.areTotals && q.of == nil {
		return false
	}
	if q.of != nil && (!q.of.isWhole() || !q.field.isWhole()) {
		return false // part marks are no count of trials
	}
	if p.tasksRepeat() && !q.kind.Takes(measure.Cluster) {
		return false
	}
	isMain := q == p.measures()[0]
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
