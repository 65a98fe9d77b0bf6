package against

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// This file reads what stands after the "=" of a rule.

// allRows stands in the place of a field in count(rows).
const allRows = "rows"

var (
	callPattern = lazy.Compile(`([A-Za-z]+)(\d{0,4})\(([^()]*)\)`)
	callKinds   = []*measure.Kind{
		measure.Mean, measure.Median, measure.Sum, measure.Min, measure.Max,
		measure.Rate, measure.Count, measure.Distinct, measure.PassAt, measure.PassAll,
	}
)

// splitTarget sorts a target, such as "cost, axi", into the groups that it names and the rest.
func (c *catalog) splitTarget(target string) (at address, rest string) {
	if c.namesQuantity(target) {
		return address{}, target
	}
	if whole := c.find(target); whole != nil {
		return whole, ""
	}
	at = address{}
	var others []string
	for _, part := range strings.Split(target, ",") {
		part = strings.TrimSpace(part)
		if group := c.find(part); group != nil && !c.namesQuantity(part) {
			at = at.with(group)
		} else if part != "" {
			others = append(others, part)
		}
	}
	return at, strings.Join(others, ",")
}

func (c *catalog) namesQuantity(name string) bool {
	return len(c.withID(name)) > 0 || slices.Contains(c.numericFields, name)
}

// withID finds what the study calls by a name: a figure by its id or its column's key, or else one of its `measures`.
func (c *catalog) withID(name string) []*quantity {
	found := lists.Where(c.quantities, func(q *quantity) bool { return q.id == name || q.key == name })
	if len(found) > 0 {
		return found
	}
	for _, data := range c.rows.Data() {
		m, unit, isNamed := c.rows.Study.MeasureOn(name, data)
		if !isNamed {
			break
		}
		found = append(found, lists.Where(c.quantities, func(q *quantity) bool {
			return q.isPlain() && q.recipe.Data == data.Name && measureKey(q.recipe.Measure) == measureKey(m)
		})...)
		m.Interval = recipe.NoInterval
		found = append(found, c.workOut(name, m, unit)...)
	}
	return found
}

// fieldsCalled finds a field by its path, or else by the end of it.
func (c *catalog) fieldsCalled(name string) []string {
	var all []string
	for _, data := range c.rows.Data() {
		all = append(all, c.frame(data.Name).Fields()...)
	}
	if slices.Contains(all, name) {
		return []string{name}
	}
	return lists.Distinct(lists.Where(all, func(field string) bool { return strings.HasSuffix(field, "."+name) }))
}

// targeted offers what a target can mean. heading supplies the statistic where the target is a field.
func (c *catalog) targeted(target string, heading phrase) ([]*quantity, *problem) {
	named := c.withID(target)
	if len(named) == 0 && callPattern.MatchString(target) {
		return c.calculated(target, units.Score)
	}
	fields := c.fieldsCalled(target)
	if len(fields) == 1 && (len(named) == 0 || heading.kind != nil) {
		return c.ofNamedField(fields[0], heading), nil
	}
	if len(named) == 0 {
		named = lists.Where(c.quantities, func(q *quantity) bool { return sameName(q.label, target) })
	}
	if len(named) > 0 {
		return named, nil
	}
	field, why := c.fieldMeant(target)
	if why != nil {
		return nil, why
	}
	return c.ofNamedField(field, heading), nil
}

// ofNamedField takes the heading's statistic of a field, or else the study's, or else the mean.
func (c *catalog) ofNamedField(field string, heading phrase) []*quantity {
	fitting := lists.Where(c.measuresOf(field), func(q *quantity) bool { return heading.allows(q.recipe.Measure) })
	if len(fitting) > 0 {
		return fitting
	}
	if heading.kind == nil {
		heading.kind = measure.Mean
	}
	return c.ofField(heading.statistic, field)
}

func (c *catalog) unknownName(name string) *problem {
	keys := lists.Map(c.quantities, func(q *quantity) string { return q.key })
	known := lists.Distinct(slices.Concat(keys, c.numericFields, c.rows.Unread))
	for _, field := range c.fields {
		if nearest := diag.Nearest(name, slices.Sorted(maps.Values(field.labels))); nearest != "" {
			known = append(known, nearest)
		}
	}
	return &problem{reason: fmt.Sprintf("the study has nothing called %q", name), hint: diag.Suggest(name, known)}
}

// calculated reads a measure such as sum(cost), or arithmetic on several: sum(cached) / sum(input).
func (c *catalog) calculated(target, unit string) ([]*quantity, *problem) {
	formula := recipe.Measure{Kind: measure.Formula.Name, Level: usualLevel, Interval: recipe.NoInterval}
	formula.Terms = map[string]recipe.Measure{}
	formula.Formula.Text = target
	for i, call := range callPattern.FindAllStringSubmatch(target, -1) {
		offers, why := c.called(call[1], call[2], strings.TrimSpace(call[3]))
		if why != nil || call[0] == target {
			return offers, why
		}
		if offers[0].ratio != nil {
			return nil, &problem{reason: call[0] + " cannot be a part of arithmetic", hint: "give it alone"}
		}
		term := "term" + strconv.Itoa(i)
		formula.Terms[term] = offers[0].recipe.Measure
		formula.Formula.Text = strings.Replace(formula.Formula.Text, call[0], term, 1)
	}

	offers := c.workOut(target, formula, unit)
	if len(offers) == 0 {
		reason := fmt.Sprintf("%q is not arithmetic on measures of one data set", target)
		return nil, &problem{reason: reason, hint: "write it as sum(a) / sum(b)"}
	}
	return offers, nil
}

// called offers one measure, as in mean(turns), p90(seconds) or passAt5(solved).
func (c *catalog) called(name, digits, argument string) ([]*quantity, *problem) {
	s := readPhrase(name + digits).statistic
	if kind := measure.KindNamed(name); slices.Contains(callKinds, kind) {
		s = statistic{kind: kind}
		s.k, _ = strconv.Atoi(digits) // 0 where there are none
	}
	if s.kind == nil {
		const known = "mean, median, sum, min, max, rate, count, distinct, p90, passAt5 or passAll5"
		return nil, &problem{reason: fmt.Sprintf("%q is not a measure", name+digits), hint: "use " + known}
	}

	if part, whole, isRatio := strings.Cut(argument, "/"); isRatio && s.kind == measure.Mean {
		return c.meanRatio(strings.TrimSpace(part), strings.TrimSpace(whole))
	}

	field := ""
	if s.kind != measure.Count || (argument != allRows && argument != "") {
		meant, why := c.fieldMeant(argument)
		if why != nil {
			return nil, why
		}
		field = meant
	}
	offers := c.ofField(s, field)
	if len(offers) == 0 {
		return nil, &problem{reason: fmt.Sprintf("the rows cannot give %s%s(%s)", name, digits, argument)}
	}
	return offers, nil
}

// fieldMeant finds a field by its name, by a column or a measure of the study, or by some words of its name. So
// sum(cost) is that of total_cost_usd.
func (c *catalog) fieldMeant(name string) (string, *problem) {
	fields := c.fieldsCalled(name)
	if len(fields) == 0 {
		measured := lists.Where(c.withID(name), (*quantity).isPlain)
		fields = lists.Map(measured, func(q *quantity) string { return q.recipe.Measure.Field.Text })
		fields = lists.Except(lists.Distinct(fields), "")
	}
	if words := fieldname.Split(name); len(fields) == 0 && len(words) > 0 {
		fields = lists.Where(c.numericFields, func(field string) bool { return sharedWords(name, field) == len(words) })
	}

	switch len(fields) {
	case 0:
		return "", c.unknownName(name)
	case 1:
		return fields[0], nil
	}
	reason := fmt.Sprintf("%q could be any of %s", name, diag.Enumerate(fields, mostNamed))
	return "", &problem{reason: reason, hint: "give the whole name of one"}
}

// sharedWords is how many words of one name another has.
func sharedWords(name, other string) int {
	words := fieldname.Split(other)
	return lists.Count(fieldname.Split(name), func(word string) bool { return slices.Contains(words, word) })
}

// wantedBy gives a test of whether some texts may speak of a field, so that only such fields are read.
func wantedBy(texts []string) func(field string) bool {
	words := map[string]bool{}
	for _, text := range texts {
		for _, w := range fieldname.Split(text) {
			words[singular(w)] = true
		}
		for _, w := range plainSubject(readPhrase(text).subject) {
			words[w] = true
		}
	}
	return func(field string) bool {
		names := slices.Concat(fieldname.Last(field), plainSubject(readFieldName(field)[0]))
		return slices.ContainsFunc(names, func(w string) bool {
			return words[singular(w)] || words[strings.TrimSuffix(w, "d")] // "Cache" may speak of cached tokens
		})
	}
}
