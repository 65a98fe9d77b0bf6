// Package privacy keeps what a study leaves out from being named in what it publishes: values that only excluded or
// withheld rows have, the literals of `exclude` and `require`, and the names of withheld files.
//
// Earlier steps work with the true names, which the author's terminal shows. A [Screen] is the one place where they
// are replaced. It changes only text that Recount wrote; what the author wrote for the reader is public by choice.
package privacy

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// withheld stands in the place of what is private.
const withheld = "(withheld)"

// Input is a computed study.
type Input struct {
	Study   *study.Study
	Sets    map[string]*measure.Set
	Figures []evidence.Figure
	Labels  map[string][]evidence.Label
	Titles  []string // of its stats, charts and tables
}

// Screen knows what is private in one study.
type Screen struct {
	lexicon     lexicon
	knowsPublic bool
	files       map[string]string // what stands for each withheld path
	expressions map[string]string // what stands for each expression that has something private
	quotable    []string          // those of them that a figure's account may quote
}

// NewScreen finds what is private. A data set that is published raw has nothing to hide.
func NewScreen(in Input) *Screen {
	s := &Screen{files: map[string]string{}, expressions: map[string]string{}}
	var closed []*study.DataSet
	for _, data := range in.Study.Data {
		if data.Publish != recipe.PublishRaw {
			closed = append(closed, data)
		}
	}
	roles := formulaRoles(in.Study)

	for _, data := range closed {
		s.addExcludedValues(data, in.Sets[data.Name])
		s.addLiterals(data, roles)
	}
	s.keepPublic(in)
	s.addFiles(in)

	for _, data := range closed {
		s.addWithheldValues(data, in.Sets[data.Name])
		s.addEntries(data, in.Sets[data.Name])
	}
	s.keepPublic(in)
	for _, data := range closed {
		s.addExpressions(data, roles)
	}
	return s
}

// File is what the site calls a raw file.
func (s *Screen) File(path string) string {
	if name, isWithheld := s.files[path]; isWithheld {
		return name
	}
	return path
}

// Evidence screens all but the data sets and the claims.
func (s *Screen) Evidence(e *evidence.Evidence) {
	for i := range e.Findings {
		s.finding(&e.Findings[i])
	}
	for i := range e.Checks {
		check := &e.Checks[i]
		check.Detail = s.lexicon.inProse(check.Detail)
		check.Unchecked = s.lexicon.inProse(check.Unchecked)
		check.Remedies = s.eachInProse(check.Remedies)
	}
	s.accounts(e.Figures)
}

func (s *Screen) finding(f *evidence.Finding) {
	f.Subject = s.lexicon.inProse(f.Subject)
	f.Message = s.lexicon.inProse(f.Message)
	f.Advice = s.lexicon.inProse(f.Advice)
	f.Details = s.eachInProse(f.Details)
	for i := range f.Rows {
		f.Rows[i].File = s.File(f.Rows[i].File)
	}
}

func (s *Screen) eachInProse(texts []string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = s.lexicon.inProse(text)
	}
	return texts
}

// Claims screens a harness's own totals. Those of an excluded run are its results, and are left out, unless they are
// disputed.
func (s *Screen) Claims(claims []evidence.Claim) []evidence.Claim {
	screened := make([]evidence.Claim, 0, len(claims))
	for _, claim := range claims {
		if claim.Status != evidence.Disputed && s.lexicon.namesExcluded(claim.Name) {
			continue
		}
		claim.Name = s.lexicon.inName(claim.Name)
		claim.Reason = s.lexicon.inProse(claim.Reason)
		screened = append(screened, claim)
	}
	return screened
}

// DataSet screens the description of a data set.
func (s *Screen) DataSet(data *evidence.DataSet) {
	if data.Recipe.Publish == recipe.PublishRaw {
		return
	}

	data.Notes = s.eachInProse(data.Notes)
	s.dataFiles(data)
	s.dataRecipe(&data.Recipe)
}

// dataRecipe copies what it changes, since the definition shares it.
func (s *Screen) dataRecipe(data *recipe.Data) {
	data.Exclude = slices.Clone(data.Exclude)
	for i, exclusion := range data.Exclude {
		data.Exclude[i].When.Text = s.expression(exclusion.When.Text)
	}
	data.Require = slices.Clone(data.Require)
	for i, requirement := range data.Require {
		data.Require[i].Text = s.expression(requirement.Text)
	}
	data.Fields = slices.Clone(data.Fields)
	for i, formula := range data.Fields {
		data.Fields[i].Name = s.identifier(formula.Name)
		data.Fields[i].Expr.Text = s.expression(formula.Expr.Text)
	}

	if data.Stack != nil {
		data.Stack = s.stack(*data.Stack)
	}

	data.Design = s.design(data.Design)
	if data.Fill != nil {
		data.Fill = &recipe.Fill{Design: s.design(data.Fill.Design), Outcomes: data.Fill.Outcomes}
	}
}

func (s *Screen) design(design recipe.Design) recipe.Design {
	design.RepeatsBy = maps.Clone(design.RepeatsBy)
	maps.DeleteFunc(design.RepeatsBy, func(value string, _ int) bool { return s.lexicon.isPrivate(value) })
	return design
}

// stack hides a label that is private as a value of the rows, and the field that it stands for, whose name is often
// the same or tells as much.
func (s *Screen) stack(stack recipe.Stack) *recipe.Stack {
	stack.Fields = slices.Clone(stack.Fields)
	for i, field := range stack.Fields {
		if s.lexicon.isPrivate(field.Label) || s.lexicon.isPrivate(field.Field.Text) {
			stack.Fields[i] = recipe.StackedField{Label: withheld, Field: recipe.Word{Text: withheld}}
		}
	}
	return &stack
}
