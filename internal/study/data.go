package study

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

var dataKeys = []string{
	"files", "format", "score", "reading", "cutShort", "delimiter", "decimal", "multiline", "rows", "value",
	"stack", "join", "fields", "time", "dedupe", "exclude", "key", "require", "fill", "group", "design",
	"publish", "source", "disputed",
}

// dataSets keeps a faulty set under its name with no Files, so that figures can still name it and nothing reads it.
func (p *parser) dataSets(n *yamldoc.Node) {
	for _, entry := range p.read.Entries(n, "a data set for each name") {
		if !entry.Value.IsNull() {
			p.study.Data = append(p.study.Data, p.dataSet(entry.Key, entry.Value))
		}
	}
	for _, set := range p.study.Data {
		if !p.canJoin(set) {
			set.Files = nil
		}
	}
}

func (p *parser) dataSet(name, n *yamldoc.Node) *DataSet {
	start := p.mark()
	set := &DataSet{Data: recipe.Data{Name: p.id(name, dataSetIDs), Pos: name.Pos}}
	if p.read.Object(n, "a data set", dataKeys...) {
		p.reading(n, set)
		p.publishing(n, set)
		p.steps(n, set)
	}
	if p.failedSince(start) {
		set.Files = nil
	}
	return set
}

// reading reads the keys that say how files become rows.
func (p *parser) reading(n *yamldoc.Node, set *DataSet) {
	files := p.read.Required(n, "files", "a data set")
	if isEmptyList(files) {
		p.read.Mismatch(files, "at least one file", "for example `files: raw/*.jsonl`")
	}
	set.Files = p.names(files)
	set.Format = p.choice(n.Get("format"), "format", catalog.Names()...)
	set.Score = p.word(n.Get("score"))
	set.Reading = p.harnessReading(n.Get("reading"), set.Format.Text)
	set.Rows = p.word(n.Get("rows"))
	set.Value = p.name(n.Get("value"))
	set.Stack = p.stack(n.Get("stack"))
	set.CutShort = p.read.Choice(n.Get("cutShort"), "rule for a file that was cut short", recipe.CutShortSkip)
	set.Decimal = p.read.Choice(n.Get("decimal"), "decimal mark", recipe.DecimalPoint, recipe.DecimalComma)
	set.Delimiter = p.delimiter(n.Get("delimiter"))
	if multiline := n.Get("multiline"); multiline != nil {
		set.Multiline = new(p.read.Bool(multiline))
	}
}

// harnessReading fills in the edition's default wherever the files may be a harness's, so that the recipe names it.
func (p *parser) harnessReading(n *yamldoc.Node, formatName string) string {
	reading := p.read.Choice(n, "way to read a harness's files", recipe.ReadingSettled, recipe.ReadingLogged)
	format := catalog.Named(formatName)
	if reading == "" && p.study.Rules.SettlesHarnesses && (format == nil || format.Harness) {
		return recipe.ReadingSettled
	}
	return reading
}

func (p *parser) delimiter(n *yamldoc.Node) string {
	delimiter := p.read.Text(n)
	if delimiter == "tab" {
		return "\t"
	}
	if utf8.RuneCountInString(delimiter) > 1 {
		p.read.Mismatch(n, "one character", `for example ";" or tab`)
	}
	return delimiter
}

// publishing reads the keys that say what a site shows of the rows.
func (p *parser) publishing(n *yamldoc.Node, set *DataSet) {
	ways := []string{recipe.PublishFields, recipe.PublishRaw, recipe.PublishNone}
	set.Publish = cmp.Or(p.read.Choice(n.Get("publish"), "way to publish", ways...), recipe.PublishFields)
	set.Source = p.sourceID(n.Get("source"), p.study.Sources[0].ID)
	set.Disputed = p.dispute(n.Get("disputed"))
}

// canJoin reports whether the data set that set is joined to, if any, is there to be read.
func (p *parser) canJoin(set *DataSet) bool {
	if set.Join == nil || set.Join.Data.IsZero() {
		return true
	}

	name := set.Join.Data
	other := p.study.DataSet(name.Text)
	if other == nil {
		message := fmt.Sprintf("no data set is called %q", name.Text)
		p.diags.Error(name.Pos, diag.CodeUnknownData, message, diag.Suggest(name.Text, p.dataNames()))
		return false
	}
	if other.Group != nil {
		message := fmt.Sprintf("%q is grouped, and cannot be joined", name.Text)
		p.diags.Error(name.Pos, diag.CodeBadJoin, message, "join the ungrouped rows, and group afterwards")
		return false
	}
	return other.Files != nil
}

func (p *parser) dataNames() []string {
	names := make([]string, len(p.study.Data))
	for i, set := range p.study.Data {
		names[i] = set.Name
	}
	return names
}

// use records that figures name these fields, so that they are read and published.
func (d *DataSet) use(fields ...recipe.Word) {
	for _, field := range recipe.Given(fields...) {
		if !hasField(d.Named, field.Text) {
			d.Named = append(d.Named, field)
		}
	}
}

// UseOptional adds to Named those of the optional fields that the rows turn out to have.
func (d *DataSet) UseOptional(has func(field string) bool) {
	d.use(lists.Where(d.Optional, func(field recipe.Word) bool { return has(field.Text) })...)
}

func (d *DataSet) useConditions(conditions []Condition) {
	for _, condition := range conditions {
		d.useAsIDs(condition.Field)
	}
}

// useVerbatim is use for fields that hold printed figures, whose last zeros must be kept.
func (d *DataSet) useVerbatim(fields []recipe.Word) {
	d.use(fields...)
	for _, field := range fields {
		d.Verbatim = lists.AppendOnce(d.Verbatim, field.Text)
	}
}

func hasField(fields []recipe.Word, name string) bool {
	return slices.ContainsFunc(fields, func(field recipe.Word) bool { return field.Text == name })
}
