package charts

import "github.com/recount/recount/schema"

// kinds is every kind of chart, in the order in which messages list them.
var kinds = []*kind{
	{name: schema.DotRange},
	{name: schema.Bar},
	{name: schema.GroupedBar},
	{name: schema.StackedBar, traits: Traits{Stacked: true}},
	{name: schema.Line},
}

type kind struct {
	name   string
	traits Traits
}

// Traits are what the maker of a chart's numbers needs to know of its kind.
type Traits struct {
	// Stacked says that the series of a category are parts of one whole: they add up, and show no intervals.
	Stacked bool
}

// Kinds lists the values of schema.Chart.Kind that can be drawn.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	return names
}

// TraitsOf gives the traits of a kind of chart. One that Kinds does not list has none.
func TraitsOf(kind string) Traits {
	k := kindNamed(kind)
	if k == nil {
		return Traits{}
	}
	return k.traits
}

// kindNamed is nil for an unknown name.
func kindNamed(name string) *kind {
	for _, k := range kinds {
		if k.name == name {
			return k
		}
	}
	return nil
}
