package privacy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// role says what rests on a formula under `fields`, directly or through others.
type role struct{ exclusion, requirement, figure bool }

// isRule is true of a formula that only chooses rows, so that a reader needs none of its literals.
func (r role) isRule() bool { return (r.exclusion || r.requirement) && !r.figure }

// formulaRoles gives the role of each formula that has one.
func formulaRoles(s *study.Study) map[recipe.Formula]role {
	roles := map[recipe.Formula]role{}
	for _, data := range s.Data {
		var formulas []recipe.Formula
		for _, source := range withJoined(s, data) {
			formulas = append(formulas, source.Fields...)
		}
		mark := func(names []string, add func(*role)) {
			for _, formula := range behind(names, formulas) {
				r := roles[formula]
				add(&r)
				roles[formula] = r
			}
		}
		mark(namesIn(exclusions(data)...), func(r *role) { r.exclusion = true })
		mark(namesIn(data.Require...), func(r *role) { r.requirement = true })
		mark(recipe.Texts(figureFields(data)), func(r *role) { r.figure = true })
	}
	return roles
}

func exclusions(data *study.DataSet) []recipe.Word {
	var all []recipe.Word
	for _, exclusion := range data.Exclude {
		all = append(all, exclusion.When)
	}
	return all
}

func figureFields(data *study.DataSet) []recipe.Word {
	fields := slices.Clone(data.Named)
	if data.Group != nil {
		for _, field := range data.Group.Fields {
			fields = append(fields, field.Measure.Fields()...)
		}
	}
	return fields
}

func namesIn(sources ...recipe.Word) []string {
	var names []string
	for _, source := range sources {
		for _, token := range expression.Tokens(source.Text) {
			if token.Kind == expression.NameToken {
				names = append(names, token.Value)
			}
		}
	}
	return names
}

// behind lists the formulas that some names may lead to. It goes by the first part of a dotted name.
func behind(names []string, formulas []recipe.Formula) []recipe.Formula {
	firstPart := func(name string) string {
		first, _, _ := strings.Cut(name, ".")
		return first
	}
	var found []recipe.Formula
	for i := 0; i < len(names); i++ {
		for _, formula := range formulas {
			if firstPart(formula.Name) == firstPart(names[i]) && !slices.Contains(found, formula) {
				found = append(found, formula)
				names = append(names, namesIn(formula.Expr)...)
			}
		}
	}
	return found
}

// addLiterals hides the texts by which a data set chooses its rows.
func (s *Screen) addLiterals(data *study.DataSet, roles map[recipe.Formula]role) {
	sources := append(exclusions(data), data.Require...)
	for _, formula := range data.Fields {
		if roles[formula].exclusion || roles[formula].isRule() {
			sources = append(sources, formula.Expr)
		}
	}

	for _, source := range sources {
		for _, token := range expression.Tokens(source.Text) {
			if token.Kind != expression.TextToken {
				continue
			}
			literal := term{reach: reachOf(token.Value), shownAs: withheld}
			if literal.reach == inNames {
				literal.reach = inQuotes // `status == "error"` is no cause to hide a file called error.log
			}
			s.lexicon.hide(token.Value, literal)
		}
	}
}

// addExpressions rewrites each of a data set's expressions that has something private.
func (s *Screen) addExpressions(data *study.DataSet, roles map[recipe.Formula]role) {
	for _, formula := range data.Fields {
		source := formula.Expr.Text
		s.addExpression(source, roles[formula].isRule())
		if roles[formula].figure && s.expression(source) != source {
			s.quotable = append(s.quotable, source)
		}
	}
	for _, rule := range append(exclusions(data), data.Require...) {
		s.addExpression(rule.Text, true)
	}
}

func (s *Screen) addExpression(source string, isRule bool) {
	var out strings.Builder
	for _, token := range expression.Tokens(source) {
		out.WriteString(s.token(token, isRule))
	}
	shown := out.String()
	if shown == source || (!isRule && s.expressions[source] != "") {
		return
	}

	s.expressions[source] = shown
	s.lexicon.hide(source, term{reach: reachOf(source), shownAs: shown})
}

// tellsNothing lists the literals that even a rule may show.
var tellsNothing = []string{"", "0", "1"}

// token is what the evidence has for one token, so that the whole is still an expression.
func (s *Screen) token(token expression.Token, isRule bool) string {
	isLiteral := token.Kind == expression.TextToken || token.Kind == expression.NumberToken
	isPrivate := s.lexicon.isPrivate(token.Value) || s.lexicon.inProse(token.Value) != token.Value
	switch {
	case isLiteral && isRule && !slices.Contains(tellsNothing, token.Value):
		return strconv.Quote(withheld)
	case token.Kind == expression.TextToken && isPrivate:
		return strconv.Quote(withheld)
	case token.Kind == expression.NameToken && s.identifier(token.Value) != token.Value:
		return strings.Replace(token.Source, token.Value, s.identifier(token.Value), 1)
	case token.Kind == expression.CommentToken && (isRule || isPrivate):
		return " "
	}
	return token.Source
}

// identifier is what stands for the name of a field, which may be that of an excluded condition.
func (s *Screen) identifier(name string) string {
	if s.lexicon.inProse(name) == name {
		return name
	}
	return strings.Trim(withheld, "()")
}

func (s *Screen) expression(source string) string { return cmp.Or(s.expressions[source], source) }

// accounts screens the formulas that figures quote. All else in an account is public.
func (s *Screen) accounts(figures []evidence.Figure) {
	if len(s.quotable) == 0 {
		return
	}
	slices.SortStableFunc(s.quotable, func(a, b string) int { return len(b) - len(a) }) // one may hold another
	var pairs []string
	for _, source := range s.quotable {
		pairs = append(pairs, source, s.expressions[source])
	}

	replacer := strings.NewReplacer(pairs...)
	for i := range figures {
		figures[i].Account = replacer.Replace(figures[i].Account)
	}
}
