package study

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
	"github.com/recount/recount/schema"
)

var (
	studyKeys = []string{
		"title", "seoTitle", "description", "question", "answer", "date", "updated", "tags", "method", "caveats", "related", "hero",
		"sources", "data", "labels", "measures", "stats", "charts", "tables", "comparisons",
		"published", "acknowledge", "errata", "withdrawn", "planned",
	}
	sourceKeys      = []string{"id", "title", "kind", "date", "url", "license", "note"}
	publishedKeys   = []string{"file", "disputed"}
	acknowledgeKeys = []string{"code", "subject", "reason"}
	erratumKeys     = []string{"date", "note"}
	withdrawnKeys   = []string{"claim", "reason"}

	// An id becomes a file name and part of {{id.part}}.
	idPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$`)
)

type parser struct {
	yamldoc.Reader
	study        *Study
	measures     map[string]*measure
	measureNames []string
	ids          map[string]diag.Pos
}

// Parse reads the text of a study.yaml. After errors it returns what is sound, so that later steps can report
// their faults in the same run; it returns nil only if the YAML itself is broken.
func Parse(file, text string) (*Study, diag.List) {
	var diags diag.List
	root := yamldoc.Parse(file, text, &diags)
	if root == nil {
		return nil, diags
	}
	if root.IsNull() {
		diags.Error(root.Pos, diag.CodeEmptyFile, "the study is empty", "a study needs at least `title` and `date`; `site new` drafts one from raw files")
		return nil, diags
	}
	p := &parser{Reader: yamldoc.Reader{Diags: &diags}, study: &Study{Pos: root.Pos}, measures: map[string]*measure{}, ids: map[string]diag.Pos{}}
	if !p.Object(root, "a study", studyKeys...) {
		return nil, diags
	}
	p.text(root)
	p.sources(root.Get("sources"))
	p.namedMeasures(root.Get("measures"))
	p.dataSets(root.Get("data"))
	p.labels(root.Get("labels"))
	p.study.Stats = each(p, root.Get("stats"), p.stat)
	p.study.Charts = each(p, root.Get("charts"), p.chart)
	p.study.Tables = each(p, root.Get("tables"), p.table)
	p.study.Comparisons = each(p, root.Get("comparisons"), p.comparison)
	p.hero(root)
	p.published(root.Get("published"))
	p.history(root)
	return p.study, diags
}

// each reads the items of a list, and keeps those that are sound.
func each[T any](p *parser, list *yamldoc.Node, read func(*yamldoc.Node) (T, bool)) []T {
	var sound []T
	for _, node := range p.Items(list) {
		before := len(*p.Diags)
		if item, ok := read(node); ok && !p.failedSince(before) {
			sound = append(sound, item)
		}
	}
	return sound
}

func (p *parser) failedSince(count int) bool { return (*p.Diags)[count:].HasErrors() }

func (p *parser) word(n *yamldoc.Node) recipe.Word {
	if n.IsNull() {
		return recipe.Word{}
	}
	return recipe.Word{Text: p.Text(n), Pos: n.Pos}
}

// name reads a field's name, a pattern or an expression, none of which can be empty.
func (p *parser) name(n *yamldoc.Node) recipe.Word {
	if n.Is(yamldoc.Null) || (n.Is(yamldoc.Scalar) && strings.TrimSpace(n.Text) == "") {
		p.Mismatch(n, "a name or an expression", "write one, or remove this")
	}
	return p.word(n)
}

func (p *parser) names(list *yamldoc.Node) []recipe.Word {
	return each(p, list, func(n *yamldoc.Node) (recipe.Word, bool) { return p.name(n), true })
}

func (p *parser) words(list *yamldoc.Node) []recipe.Word {
	return each(p, list, func(n *yamldoc.Node) (recipe.Word, bool) {
		word := p.word(n)
		return word, !word.IsZero()
	})
}

// id reads an identifier that no other in its scope has, even in another case, since file systems ignore case.
func (p *parser) id(n *yamldoc.Node, scope string) string {
	id := p.Text(n)
	if !n.Is(yamldoc.Scalar) {
		return ""
	}
	key := scope + "/" + strings.ToLower(id)
	if first, repeated := p.ids[key]; repeated {
		p.Diags.Error(n.Pos, diag.CodeDuplicateID, fmt.Sprintf("the id %q is used twice", id), "give each "+scope+" its own id", diag.Related{Pos: first, Message: "first used here"})
	} else if !idPattern.MatchString(id) {
		p.Diags.Error(n.Pos, diag.CodeBadID, fmt.Sprintf("%q cannot be an id", id), "use up to 100 letters, digits, - and _")
	}
	p.ids[key] = n.Pos
	if scope != "source" && scope != "data set" {
		p.study.Declared = append(p.study.Declared, id)
	}
	return id
}

func (p *parser) text(root *yamldoc.Node) {
	s := p.study
	s.Title = p.word(p.Required(root, "title", "a study"))
	s.SEOTitle, s.Description = p.word(root.Get("seoTitle")), p.word(root.Get("description"))
	s.Question, s.Answer = p.word(root.Get("question")), p.word(root.Get("answer"))
	s.Method, s.Caveats = p.words(root.Get("method")), p.words(root.Get("caveats"))
	s.Tags, s.Related = recipe.Texts(p.words(root.Get("tags"))), recipe.Texts(p.words(root.Get("related")))
	s.Date, s.Updated = p.Date(p.Required(root, "date", "a study")), p.Date(root.Get("updated"))
	if s.Updated != "" && s.Updated < s.Date {
		p.Diags.Error(root.Get("updated").Pos, diag.CodeBadDate, "`updated` is before `date`", "`date` is the day of first publication")
	}
}

func (p *parser) hero(root *yamldoc.Node) {
	var statIDs []string
	for _, stat := range p.Items(root.Get("stats")) {
		if id := stat.Get("id"); id != nil {
			statIDs = append(statIDs, id.Text)
		}
	}
	p.study.Hero = each(p, root.Get("hero"), func(n *yamldoc.Node) (recipe.Word, bool) {
		id := p.name(n)
		if !id.IsZero() && !slices.Contains(statIDs, id.Text) {
			p.Diags.Error(n.Pos, diag.CodeUnknownStat, fmt.Sprintf("no stat has the id %q", id.Text), diag.Suggest(id.Text, statIDs))
		}
		return id, true
	})
}

func (p *parser) sources(list *yamldoc.Node) {
	for _, n := range p.Items(list) {
		if !p.Object(n, "a source", sourceKeys...) {
			continue
		}
		source := schema.Source{
			ID: p.id(p.Required(n, "id", "a source"), "source"), Title: p.Text(p.Required(n, "title", "a source")),
			Kind: p.Choice(n.Get("kind"), "kind of source", "run", "reconstruction", "citation"),
			Date: p.Date(n.Get("date")), URL: p.Text(n.Get("url")), License: p.Text(n.Get("license")), Note: p.Text(n.Get("note")),
		}
		if address, err := url.Parse(source.URL); source.URL != "" && (err != nil || address.Host == "" || (address.Scheme != "https" && address.Scheme != "http")) {
			p.Mismatch(n.Get("url"), "a web address", "start it with https://")
		}
		if source.Kind == "" {
			source.Kind = "run"
		}
		p.study.Sources = append(p.study.Sources, source)
	}
	if len(p.study.Sources) == 0 {
		p.study.Sources = []schema.Source{{ID: "run", Title: "This study's own attempts", Kind: "run", Date: p.study.Date}}
	}
}

// source reads the id of a source, or gives fallback where there is none.
func (p *parser) source(n *yamldoc.Node, fallback string) string {
	if n.IsNull() {
		return fallback
	}
	ids := make([]string, len(p.study.Sources))
	for i, source := range p.study.Sources {
		ids[i] = source.ID
	}
	return p.Choice(n, "source", ids...)
}

func (p *parser) labels(n *yamldoc.Node) {
	for _, field := range p.Entries(n, "labels for each field") {
		labels := FieldLabels{Field: p.word(field.Key)}
		for _, entry := range p.Entries(field.Value, "a label for each value") {
			if entry.Value.IsNull() {
				p.Diags.Error(entry.Key.Pos, diag.CodeWrongType, fmt.Sprintf("the value %q has no label", entry.Key.Text), "write `value: Label`; inside { }, put a label that holds a comma in quotes")
				continue
			}
			labels.Values = append(labels.Values, literal(entry.Key))
			labels.Names = append(labels.Names, p.name(entry.Value).Text)
		}
		p.study.Labels = append(p.study.Labels, labels)
	}
}

func literal(n *yamldoc.Node) Literal { return Literal{Text: n.Text, Value: n.Value, Pos: n.Pos} }

func (p *parser) published(n *yamldoc.Node) {
	if n.Is(yamldoc.Map) && p.Object(n, "`published`", publishedKeys...) {
		p.study.Published = Published{File: p.word(p.Required(n, "file", "`published`")), Disputed: p.Text(n.Get("disputed"))}
		return
	}
	p.study.Published.File = p.word(n)
}

func (p *parser) history(root *yamldoc.Node) {
	s := p.study
	s.Planned = p.words(root.Get("planned"))
	s.Acknowledged = each(p, root.Get("acknowledge"), func(n *yamldoc.Node) (Acknowledgement, bool) {
		const what = "an acknowledgement"
		if !p.Object(n, what, acknowledgeKeys...) {
			return Acknowledgement{}, false
		}
		return Acknowledgement{Code: p.word(p.Required(n, "code", what)), Subject: p.Text(n.Get("subject")), Reason: p.Text(p.Required(n, "reason", what))}, true
	})
	s.Errata = each(p, root.Get("errata"), func(n *yamldoc.Node) (Erratum, bool) {
		const what = "an erratum"
		if !p.Object(n, what, erratumKeys...) {
			return Erratum{}, false
		}
		return Erratum{Date: p.Date(p.Required(n, "date", what)), Note: p.word(p.Required(n, "note", what))}, true
	})
	s.Withdrawn = each(p, root.Get("withdrawn"), func(n *yamldoc.Node) (Withdrawal, bool) {
		const what = "a withdrawn claim"
		if !p.Object(n, what, withdrawnKeys...) {
			return Withdrawal{}, false
		}
		return Withdrawal{Claim: p.word(p.Required(n, "claim", what)), Reason: p.word(p.Required(n, "reason", what))}, true
	})
}
