package attempts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/scalar"
)

// mostSystems bounds the names that are compared pair by pair. A field with more holds no models.
const mostSystems = 1000

var (
	namesSystems = lazy.Compile(`(?i)model|llm|agent|system|engine|judge`)

	// A router or cloud stands before a model's name: openrouter/acme/m, acme:m, us.anthropic.m.
	routerPrefix = lazy.Compile(`^(.*/|([a-z_-]+:)+|([a-z]+\.)+)([a-z])`)
	// A tag or a snapshot's date stands after it.
	releaseSuffix = lazy.Compile(`[-:@_](latest|20\d\d-?\d\d-?\d\d)$`)
	separators    = lazy.Compile(`[-_. ]+`)
	wordOrNumber  = lazy.Compile(`\d+|[^-_. \d]+|[-_. ]+$`)
)

// modelName is a label taken apart.
type modelName struct {
	prefix, suffix string
	core           string // with one separator between its words and numbers, so gpt4o meets GPT_4o but not gpt-40
}

func parseModelName(label string) modelName {
	var name modelName
	rest := strings.ToLower(strings.TrimSpace(label))
	name.suffix = releaseSuffix.FindString(rest)
	rest = strings.TrimSuffix(rest, name.suffix)
	match := routerPrefix.FindStringSubmatch(rest)
	// In gpt-4o/cot the model comes first.
	if match != nil && (!hasDigit(match[1]) || hasDigit(rest[len(match[1]):])) {
		name.prefix = separators.ReplaceAllString(match[1], "-")
		rest = rest[len(match[1]):]
	}
	name.core = strings.Join(wordOrNumber.FindAllString(rest, -1), "-")
	return name
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// checkAliases warns of one model or condition under two names.
func (l *loader) checkAliases(field string) {
	column := l.set.Rows.Column(field)
	if column.numeric || len(column.levels) > mostSystems {
		return
	}
	isSystem := l.isID(field) && namesSystems.MatchString(field)
	isCondition := field == l.data.Design.Condition.Text
	if !isSystem && !isCondition {
		return
	}

	coreOf := func(label scalar.Value) string { return parseModelName(label.Text).core }
	coverage := l.newCoverage(column)
	shown := 0
	for _, pair := range pairLevels(column.levels, coreOf) {
		first, second := column.levels[pair[0]], column.levels[pair[1]]
		if shown == mostShown || meaningOf(first) == meaningOf(second) || meaningOf(first).Kind != scalar.Text {
			continue
		}
		a, b := parseModelName(first.Text), parseModelName(second.Text)
		how := "differ only in their separators"
		if a != b {
			how = "look like one model under two names"
			if (!isSystem && !hasDigit(first.Text)) || !coverage.mayBeOneModel(pair, a, b) {
				continue
			}
		}

		shown++
		hint := fmt.Sprintf("if they are one, define under `fields`: %[1]s: '%[1]s == %[2]q ? %[3]q : %[1]s'",
			field, second.Text, first.Text)
		l.warnOfTwins(twins{field: field, first: pair[0], second: pair[1], how: how, hint: hint, isAdvisory: true})
	}
}

// coverage tells which attempts of the design each level of a column made.
type coverage struct {
	column  *Column
	design  []*Column  // the task and the repeat; nil without a task
	byLevel [][]uint32 // in order and each once; made when first needed
}

func (l *loader) newCoverage(column *Column) *coverage {
	c := &coverage{column: column}
	task := l.set.Rows.Column(l.data.Design.Task.Text)
	if task == nil {
		return c
	}
	c.design = []*Column{task}
	if repeat := l.set.Rows.Column(l.data.Design.Repeat.Text); repeat != nil {
		c.design = append(c.design, repeat)
	}
	return c
}

// mayBeOneModel judges two names with one core. If both made the same attempts, they are compared on purpose. Where
// that cannot be told, two providers or two dates are given the benefit of the doubt.
func (c *coverage) mayBeOneModel(pair [2]int, a, b modelName) bool {
	if c.design != nil {
		return !c.overlap(pair[0], pair[1])
	}
	oneExtendsOther := strings.HasSuffix(a.prefix, b.prefix) || strings.HasSuffix(b.prefix, a.prefix)
	return oneExtendsOther && !hasDigit(a.suffix+b.suffix)
}

// overlap reports whether most attempts of the level that made fewer were made by the other too.
func (c *coverage) overlap(first, second int) bool {
	if c.byLevel == nil {
		c.listAttempts()
	}
	a, b := c.byLevel[first], c.byLevel[second]
	shared := 0
	for _, attempt := range a {
		if _, found := slices.BinarySearch(b, attempt); found {
			shared++
		}
	}
	return 2*shared > min(len(a), len(b))
}

func (c *coverage) listAttempts() {
	attempts, _ := identities(c.design)
	c.byLevel = make([][]uint32, len(c.column.levels))
	for row, code := range c.column.codes {
		c.byLevel[code] = append(c.byLevel[code], attempts[row])
	}
	for code, made := range c.byLevel {
		slices.Sort(made)
		c.byLevel[code] = slices.Compact(made)
	}
}
