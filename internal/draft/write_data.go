package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/jsonfile"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/survey"
)

func (doc *document) writeData(p *plan) {
	d := p.data
	doc.line("\ndata:")
	doc.line("  attempts:")
	doc.writeReading(d, p.usedFields())
	if p.time != nil {
		doc.line("    time: %s", word(p.time.Name))
	}
	if p.reruns > 0 {
		doc.line("    # Some attempts occur twice. Choose the last or the first, and then delete `guessed`.")
		doc.line("    dedupe: {by: %s, keep: last, guessed: true}", fieldList(p.key))
	}
	doc.writeExclusions(p)
	if p.key != nil {
		doc.line("    key: %s # one attempt; a second row for it is an error", fieldList(p.key))
	} else if p.repeat != nil && p.depth.hasDesign() {
		doc.line("    key: [] # some rows lack a field of the design, so it cannot tell all attempts apart")
	}
	if entries := designEntries(p); len(entries) > 0 && p.depth.hasDesign() {
		doc.line("    design: %s", mapping(entries...))
	}
	doc.writeDisputes(d)
	doc.line("    publish: fields # just those that figures use; raw adds the files, none withholds all")

	if d.Grades != nil {
		doc.line("  grades:")
		doc.writeReading(d.Grades, d.Grades.Table.Columns)
	}
}

// writeReading writes how a data set's files are read, and defines those of the used fields that need it.
func (doc *document) writeReading(d *survey.DataSet, used []*profile.Column) {
	doc.line("    files: %s", word(d.Pattern()))
	if d.IsHarness() {
		doc.line("    format: %s", word(d.Harness.Name))
	} else if d.HasColumns() {
		doc.line("    format: %s", jsonfile.Columns.Name)
	}
	if d.Score != "" {
		doc.line("    score: %s", word(d.Score))
	}
	if !d.IsHarness() {
		doc.writeRows(d, used)
	}
	if d.CutShort {
		doc.line("    cutShort: skip # a file ends in half a line")
	}
	if d.Grades != nil {
		doc.line("    join: {data: grades, on: [%s]}", lists.Join(d.JoinOn, ", ", word))
	}

	defined := lists.Where(used, func(c *profile.Column) bool { return c.Formula != "" })
	if len(defined) > 0 {
		doc.line("    fields:")
	}
	for _, c := range defined {
		doc.line("      %s: %s", word(c.Name), formulaText(c.Formula))
	}
}

// writeRows writes where the rows are in a plain file, and how a wide table is made long.
func (doc *document) writeRows(d *survey.DataSet, used []*profile.Column) {
	if path := d.RowsPath(used); path != "" {
		doc.line("    rows: %s", word(path))
	}
	if d.HasValues() {
		doc.line("    value: %s", survey.ValueField)
	}
	if d.Stack == nil {
		return
	}
	doc.line("    stack:")
	doc.line("      fields: %s", stackedFields(d.Stack.Columns))
	doc.line("      name: %s", word(d.Stack.Name.Name))
	doc.line("      value: %s", word(d.Stack.Value.Name))
}

// stackedFields lists some columns, with a label for each unless their names serve.
func stackedFields(columns []*profile.Column) string {
	labels := profile.ColumnLabels(columns)
	if slices.Equal(labels, profile.Names(columns)) {
		return fieldList(columns)
	}
	var entries []string
	for i, label := range labels {
		entries = append(entries, fieldEntry(word(label), columns[i]))
	}
	return mapping(entries...)
}

func (doc *document) writeExclusions(p *plan) {
	var rules []exclusion
	if asides := p.data.Asides(); len(asides) > 0 {
		rules = append(rules, exclusion{strings.Join(asides, " || "), "The row is a total or a note"})
	}
	if p.exclusion.when != "" {
		rules = append(rules, p.exclusion)
	}
	if len(rules) > 0 {
		doc.line("    exclude:")
	}
	for _, rule := range rules {
		doc.line("      - {when: %s, reason: %s}", formulaText(rule.when), word(rule.reason))
	}
}

func designEntries(p *plan) (entries []string) {
	condition, within := p.roles()
	within = lists.Except(within, p.ranking.macro) // benchmarks that are averaged are kinds of task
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
	if p.tasksRepeat() && p.fewestRepeats == p.mostRepeats && !p.data.Sampled {
		entries = append(entries, fmt.Sprint("repeats: ", p.mostRepeats))
	}
	return entries
}

// writeDisputes names each of the harness's totals that its rows do not give.
func (doc *document) writeDisputes(d *survey.DataSet) {
	if len(d.Disputes) == 0 {
		return
	}
	doc.line("    disputed: # both values of each are shown; say why they differ")
	names := lists.Map(d.Disputes, func(claim evidence.Claim) string { return claim.Name })
	for _, name := range lists.Distinct(names) {
		doc.line("      %s: %s", expression.Quote(name), expression.Quote(disputeReason(d)))
	}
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
	if macro := p.ranking.macro; macro != nil {
		doc.line("  %s: %s", macroKey, mapping(append(measureEntries(p, measures[0]), fieldEntry("macro", macro))...))
	}
}

const percentScale = "[0, 100]"

func measureEntries(p *plan, q quantity) []string {
	entries := []string{fieldEntry(q.kind.Name, q.field)}
	if q.of != nil {
		entries = append(entries, fieldEntry("of", q.of))
	}

	if !p.hasInterval(q) {
		entries = append(entries, "interval: none")
	} else if p.tasksRepeat() && !p.depth.hasDesign() { // a design implies it
		entries = append(entries, fieldEntry("cluster", p.task))
	}

	if q.kind.Traits.CountsOutcomes && p.missingRule != "" {
		entries = append(entries, "missing: "+p.missingRule)
	} else if q.kind.Traits.CountsOutcomes && q.field.MissingIn(p.rows) > 0 {
		entries = append(entries, "missing: "+recipe.MissingFail)
	}

	if q.scale != "" {
		entries = append(entries, "range: "+q.scale)
	}
	if q.scale == percentScale { // as fine as a share's three places
		entries = append(entries, "decimals: 1")
	}

	if q.isSpent() {
		entries = append(entries, "unit: "+q.unit)
	}
	if q.isBetterLow() {
		return append(entries, "polarity: lower")
	}
	return append(entries, "polarity: higher")
}
