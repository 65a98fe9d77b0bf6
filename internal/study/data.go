package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	dataKeys = []string{
		"files", "format", "score", "cutShort", "delimiter", "decimal", "rows", "join", "fields", "time", "dedupe", "exclude",
		"key", "require", "group", "design", "publish", "source", "disputed",
	}
	joinKeys    = []string{"data", "on"}
	dedupeKeys  = []string{"by", "keep", "within"}
	excludeKeys = []string{"when", "reason"}
	groupKeys   = []string{"by", "fields"}
	designKeys  = []string{"task", "condition", "repeat", "within", "repeats"}
)

// dataSets keeps a faulty set under its name with no Files, so that figures can still name it and nothing reads it.
func (p *parser) dataSets(n *yamldoc.Node) {
	for _, entry := range p.Entries(n, "a data set for each name") {
		if entry.Value.IsNull() {
			continue
		}
		before := len(*p.Diags)
		set := &DataSet{Data: recipe.Data{Name: p.id(entry.Key, "data set"), Pos: entry.Key.Pos}}
		if p.Object(entry.Value, "a data set", dataKeys...) {
			p.reading(entry.Value, set)
			p.steps(entry.Value, set)
		}
		if p.failedSince(before) {
			set.Files = nil
		}
		p.study.Data = append(p.study.Data, set)
	}
	for _, set := range p.study.Data {
		p.checkJoin(set)
	}
}

func (p *parser) reading(n *yamldoc.Node, set *DataSet) {
	files := p.Required(n, "files", "a data set")
	if set.Files = p.names(files); files.Is(yamldoc.List) && len(files.Items) == 0 {
		p.Mismatch(files, "at least one file", "for example `files: raw/*.jsonl`")
	}
	if format := n.Get("format"); format != nil {
		set.Format = recipe.Word{Text: p.Choice(format, "format", append([]string{"json", "jsonl", "csv"}, recipe.HarnessFormats...)...), Pos: format.Pos}
	}
	set.Score, set.Rows = p.word(n.Get("score")), p.word(n.Get("rows"))
	set.CutShort = p.Choice(n.Get("cutShort"), "rule for a file that was cut short", "skip")
	set.Decimal = p.Choice(n.Get("decimal"), "decimal mark", "point", "comma")
	if set.Delimiter = p.Text(n.Get("delimiter")); set.Delimiter == "tab" {
		set.Delimiter = "\t"
	} else if utf8.RuneCountInString(set.Delimiter) > 1 {
		p.Mismatch(n.Get("delimiter"), "one character", `for example ";" or tab`)
	}
	set.Publish = cmp.Or(p.Choice(n.Get("publish"), "way to publish", recipe.PublishFields, recipe.PublishRaw, recipe.PublishNone), recipe.PublishFields)
	set.Source = p.source(n.Get("source"), p.study.Sources[0].ID)
	set.Disputed = p.Text(n.Get("disputed"))
}

func (p *parser) steps(n *yamldoc.Node, set *DataSet) {
	if join := n.Get("join"); p.Object(join, "a join", joinKeys...) {
		set.Join = &recipe.Join{Data: p.word(p.Required(join, "data", "a join")), On: p.fieldList(join, "on", "a join")}
	}
	for _, entry := range p.Entries(n.Get("fields"), "an expression for each field") {
		if !entry.Value.IsNull() {
			set.Fields = append(set.Fields, recipe.Formula{Name: p.name(entry.Key).Text, Expr: p.name(entry.Value)})
		}
	}
	set.Time = p.name(n.Get("time"))
	set.Dedupe = p.dedupe(n.Get("dedupe"), set)
	set.Exclude = each(p, n.Get("exclude"), func(n *yamldoc.Node) (recipe.Exclusion, bool) {
		const what = "an exclusion"
		if !p.Object(n, what, excludeKeys...) {
			return recipe.Exclusion{}, false
		}
		return recipe.Exclusion{When: p.word(p.Required(n, "when", what)), Reason: p.Text(p.Required(n, "reason", what))}, true
	})
	set.Key, set.Require = p.names(n.Get("key")), p.names(n.Get("require"))
	set.Design = p.design(n.Get("design"))
	if group := n.Get("group"); p.Object(group, "a grouping", groupKeys...) {
		set.Group = &recipe.Group{By: p.fieldList(group, "by", "a grouping")}
		for _, entry := range p.Entries(p.Required(group, "fields", "a grouping"), "a measure for each field") {
			if slices.Contains(recipe.Texts(set.Group.By), entry.Key.Text) {
				p.Diags.Error(entry.Key.Pos, diag.CodeDuplicateID, fmt.Sprintf("%q is both a field of `by` and a measure", entry.Key.Text), "give the measure another name")
			}
			if m := p.measure(entry.Value); m != nil {
				set.Group.Fields = append(set.Group.Fields, recipe.GroupField{Name: entry.Key.Text, Measure: p.bind(m, set)})
			}
		}
		if task := set.Design.Task.Text; !slices.Contains(recipe.Texts(set.Group.By), task) &&
			slices.ContainsFunc(set.Group.Fields, func(f recipe.GroupField) bool { return f.Measure.Task.Text == task }) {
			set.Design.Task = recipe.Word{} // pass@k has averaged over it
		}
		// Grouping folds the repeats into one row, so a design inherited from the ungrouped set has none.
		if !slices.Contains(recipe.Texts(set.Group.By), set.Design.Repeat.Text) {
			set.Design.Repeat, set.Design.Repeats, set.Design.RepeatsBy = recipe.Word{}, 0, nil
		}
	}
	set.use(set.Design.Fields()...)
}

// fieldList reads a required list of at least one field.
func (p *parser) fieldList(n *yamldoc.Node, key, what string) []recipe.Word {
	list := p.Required(n, key, what)
	if list.Is(yamldoc.List) && len(list.Items) == 0 {
		p.Mismatch(list, "at least one field", fmt.Sprintf("for example `%s: [task, repeat]`", key))
	}
	return p.names(list)
}

func (p *parser) dedupe(n *yamldoc.Node, set *DataSet) *recipe.Dedupe {
	if !p.Object(n, "`dedupe`", dedupeKeys...) {
		return nil
	}
	dedupe := &recipe.Dedupe{By: p.fieldList(n, "by", "`dedupe`"), Keep: cmp.Or(p.Choice(n.Get("keep"), "row to keep", "first", "last"), "first")}
	if within := n.Get("within"); within != nil {
		window, err := time.ParseDuration(within.Text)
		if err != nil || window <= 0 {
			p.Mismatch(within, "a length of time", "for example 500ms, 2s, 5m or 1h")
		} else if set.Time.IsZero() {
			p.Diags.Error(within.Pos, diag.CodeMissingKey, "`within` needs to know each row's time", "add `time: <field>` to the data set")
		}
		dedupe.WithinSeconds = window.Seconds()
	}
	return dedupe
}

func (p *parser) design(n *yamldoc.Node) recipe.Design {
	if !p.Object(n, "a design", designKeys...) {
		return recipe.Design{}
	}
	design := recipe.Design{Task: p.name(n.Get("task")), Condition: p.name(n.Get("condition")), Repeat: p.name(n.Get("repeat")), Within: p.names(n.Get("within"))}
	repeats := n.Get("repeats")
	if !repeats.Is(yamldoc.Map) {
		design.Repeats = p.Int(repeats, 1, math.MaxInt32)
		return design
	}
	if len(design.Within) == 0 {
		p.Mismatch(repeats, "a whole number", "to plan repeats for each experiment, name its field first in `within`")
	}
	design.RepeatsBy = map[string]int{}
	for _, entry := range repeats.Entries {
		design.RepeatsBy[entry.Key.Text] = p.Int(entry.Value, 1, math.MaxInt32)
	}
	return design
}

func (p *parser) checkJoin(set *DataSet) {
	if set.Join == nil || set.Join.Data.IsZero() {
		return
	}
	name := set.Join.Data
	switch other := p.study.DataSet(name.Text); {
	case other == nil:
		p.Diags.Error(name.Pos, diag.CodeUnknownData, fmt.Sprintf("no data set is called %q", name.Text), diag.Suggest(name.Text, p.dataNames()))
	case other.Group != nil:
		p.Diags.Error(name.Pos, diag.CodeBadJoin, fmt.Sprintf("%q is grouped, and cannot be joined", name.Text), "join the ungrouped rows, and group afterwards")
	case other.Files != nil:
		return
	}
	set.Files = nil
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
		if !slices.ContainsFunc(d.Named, func(named recipe.Word) bool { return named.Text == field.Text }) {
			d.Named = append(d.Named, field)
		}
	}
}

func (d *DataSet) useConditions(conditions []Condition) {
	for _, condition := range conditions {
		d.use(condition.Field)
	}
}
