package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formula"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// progress is how far a formula is from having a measure for each of its names.
type progress int

const (
	unlinked progress = iota
	linking           // so a formula that names it is in a cycle
	linked
	unlinkable
)

// link gives a formula the measures that it names, and reports whether it is then sound. Any other measure is.
// path has the names of the formulas that led to it.
func (p *parser) link(def *measureDef, path []string) bool {
	if def == nil {
		return false
	}
	if !def.kind.Traits.HasTerms {
		return true
	}

	switch def.progress {
	case linking:
		p.reportCycle(def, path)
	case unlinked:
		def.progress = linking
		isSound := p.linkTerms(def, append(path, def.name))
		def.progress = unlinkable
		if isSound {
			def.progress = linked
		}
	}
	return def.progress == linked
}

func (p *parser) linkTerms(def *measureDef, path []string) bool {
	m := &def.recipe
	parsed, _ := formula.Parse(m.Formula.Text) // which was validated as it was read
	m.Terms = map[string]recipe.Measure{}
	var clusters []recipe.Word
	for _, name := range parsed.Names {
		term := p.term(name, m.Formula)
		if !p.link(term, path) {
			return false
		}
		clusters = append(clusters, recipe.Given(term.recipe.Cluster)...)

		bare := term.recipe // only its value is used
		bare.Cluster, bare.Interval = recipe.Word{}, ""
		m.Terms[name] = bare
	}

	start := p.mark()
	for _, fault := range measure.Validate(*m) {
		if !fault.Incomplete {
			p.diags.Error(m.Formula.Pos, diag.CodeBadMeasure, fault.Message, fault.Hint)
		}
	}
	p.inheritCluster(def, clusters)
	return !p.failedSince(start)
}

// term finds the measure that a formula names. It gives nil for one that is unknown or faulty.
func (p *parser) term(name string, in recipe.Word) *measureDef {
	if def, known := p.measures[name]; known {
		return def
	}

	const format = "a formula is made of measures, not fields: name one under `measures`, as in %s: {mean: %[1]s}"
	hint := fmt.Sprintf(format, name)
	if diag.Nearest(name, p.measureNames) != "" {
		hint = diag.Suggest(name, p.measureNames)
	}
	for _, other := range p.measureNames {
		if !formula.IsName(other) && strings.Contains(other, name) && strings.Contains(in.Text, other) {
			hint = fmt.Sprintf("a name in a formula has only letters, digits and _, so rename the measure %q", other)
		}
	}
	p.diags.Error(in.Pos, diag.CodeUnknownMeasure, fmt.Sprintf("no measure is called %q", name), hint)
	return nil
}

func (p *parser) reportCycle(def *measureDef, path []string) {
	cycle := slices.Concat(path[slices.Index(path, def.name):], []string{def.name})
	message := fmt.Sprintf("the formula %q is defined by itself: %.200s", def.name, strings.Join(cycle, " uses "))
	hint := "a formula can use only measures that do not use it"
	p.diags.Error(def.recipe.Formula.Pos, diag.CodeBadMeasure, message, hint)
}

// inheritCluster gives a formula that says nothing of clusters that of its terms. Rows that are not independent for
// one of those are not for the formula either.
func (p *parser) inheritCluster(def *measureDef, clusters []recipe.Word) {
	m := &def.recipe
	if len(clusters) == 0 || def.choosesCluster() || m.Interval == recipe.NoInterval {
		return
	}

	m.Cluster = clusters[0]
	if fields := lists.Distinct(recipe.Texts(clusters)); len(fields) > 1 {
		message := "the measures of this formula are clustered by " + diag.Enumerate(fields, len(fields))
		p.diags.Error(m.Formula.Pos, diag.CodeBadMeasure, message, "give the formula a `cluster` of its own")
	}
}
