package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// lineup is figures that take one measure of several contenders, on what a reader assumes to be the same tasks.
type lineup struct {
	members []*figures.Figure
	fields  []string // those that say which contender a figure is of
}

// contenders says which fields of the figures' filters name contenders.
type contenders struct {
	layout      *layout
	experiments []string        // the fields of the setup that keep unlike things apart, as a benchmark's name does
	known       map[string]bool // by field
}

func newContenders(l *layout) *contenders {
	c := &contenders{layout: l, known: map[string]bool{l.task: false, l.repeat: false}}
	for _, field := range l.data.valueFields() {
		c.known[field] = false
	}
	within := recipe.Texts(l.data.def.Design.Within)
	for _, field := range l.data.entrants {
		c.known[field] = field != l.task // the author ranks them, whatever their name or their part in the design
	}
	for _, field := range lists.Without(l.setup, c.isRanked) {
		sortsTasks := guess.IsCategory(field) || l.followsTask(field)
		separatesExperiments := sortsTasks || slices.Contains(within, field)
		c.known[field] = guess.IsContender(field) || !separatesExperiments
		if !c.known[field] {
			c.experiments = append(c.experiments, field)
		}
	}
	return c
}

func (c *contenders) isRanked(field string) bool {
	return slices.Contains(c.layout.data.entrants, field)
}

// includes takes a field outside the setup for a contender if the setup decides it, as it does a label for the setup.
func (c *contenders) includes(field string) bool {
	if _, isKnown := c.known[field]; !isKnown {
		l := c.layout
		followsSetup := l.count(append(slices.Clip(l.setup), field)...) == l.count(l.setup...)
		c.known[field] = followsSetup || (len(l.setup) == 0 && guess.IsContender(field))
	}
	return c.known[field]
}

// footing is a key that figures share if they differ only in their contenders. ok is false for a figure that is of
// no contender.
func (c *contenders) footing(f *figures.Figure) (footing string, ok bool) {
	r := f.Recipe
	m := r.Measure
	var key strings.Builder
	fmt.Fprintln(&key, m.Kind, m.K, m.Q, recipe.Texts(m.ValueFields()), m.Formula.Text, m.Macro.Text)
	for _, limit := range m.UpTo {
		fmt.Fprintln(&key, limit.Most)
	}

	hasLabel := false
	for _, field := range slices.Sorted(maps.Keys(r.Where)) {
		if c.includes(field) {
			ok = true
			isLabel := !slices.Contains(c.layout.setup, field) && !c.isRanked(field)
			hasLabel = hasLabel || isLabel
		} else {
			fmt.Fprintln(&key, field, keyOf(r.Where[field]))
		}
	}

	// A label such as "Sonnet, GSM8K" stands for an experiment as well.
	if hasLabel {
		frame := c.layout.frame
		for _, field := range c.experiments {
			fmt.Fprintln(&key, field, keyOf(frame.Distinct(frame.Select(r.Where), field)))
		}
	}
	return key.String(), ok
}

// lineups sorts some figures by their footing. Two of one contender, such as a rate and its interval, count as one.
func (c *contenders) lineups(candidates []*figures.Figure) []lineup {
	footings := map[*figures.Figure]string{}
	seen := map[[2]string]bool{}
	var entered []*figures.Figure
	for _, f := range candidates {
		if !c.canLineUp(f) {
			continue
		}
		footing, ok := c.footing(f)
		entry := [2]string{footing, filterKey(f.Recipe.Where)}
		if ok && !seen[entry] {
			seen[entry] = true
			footings[f] = footing
			entered = append(entered, f)
		}
	}

	var lineups []lineup
	for _, members := range lists.GroupBy(entered, func(f *figures.Figure) string { return footings[f] }) {
		if len(members) > 1 {
			lineups = append(lineups, c.newLineup(members...))
		}
	}
	return lineups
}

// canLineUp rules out differences, totals, the figures of one task, and counts of rows or values, which show for
// themselves how much was run.
func (c *contenders) canLineUp(f *figures.Figure) bool {
	r := f.Recipe
	traits := measure.TraitsOf(r.Measure)
	isSize := traits.Tally && (r.Measure.Field.IsZero() || traits.NeedsSeveralRows)
	return r.As == "" && f.Value != nil && len(f.Totalled) == 0 && !isSize && len(r.Where[c.layout.task]) != 1
}

func (c *contenders) newLineup(members ...*figures.Figure) lineup {
	var fields []string
	for _, f := range members {
		for _, field := range slices.Sorted(maps.Keys(f.Recipe.Where)) {
			if c.includes(field) {
				fields = lists.AppendOnce(fields, field)
			}
		}
	}
	return lineup{members: members, fields: fields}
}

func filterKey(filter recipe.Filter) string {
	var key strings.Builder
	for _, field := range slices.Sorted(maps.Keys(filter)) {
		fmt.Fprintln(&key, field, keyOf(filter[field]))
	}
	return key.String()
}

// nameOf is a member's contender: "Sonnet", or "Sonnet with No memory".
func (u lineup) nameOf(data *dataSet, f *figures.Figure) string {
	var parts []string
	for _, field := range u.fields {
		var names []string
		for _, value := range f.Recipe.Where[field] {
			names = append(names, data.name(field, value))
		}
		if len(names) > 0 {
			parts = append(parts, strings.Join(names, " or "))
		}
	}
	return strings.Join(parts, " with ")
}

// chartsFirst is a new list of the figures with the stats last, since a chart's title speaks for a whole lineup.
func (d *dataSet) chartsFirst() []*figures.Figure {
	stats := 0
	for stats < len(d.figures) && d.figures[stats].Place.Kind == evidence.InStat {
		stats++
	}
	return slices.Concat(d.figures[stats:], d.figures[:stats])
}
