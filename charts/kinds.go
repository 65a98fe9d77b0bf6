package charts

import "github.com/a-h/templ"

// kinds is every kind of chart, in the order in which messages list them. Each is defined in a kind_*.go file.
var kinds = []*kind{
	dotRangeKind,
	barKind,
	groupedBarKind,
	stackedBarKind,
	lineKind,
}

// kind is all that sets one kind of chart apart from the others.
type kind struct {
	name   string // as in schema.Chart.Kind
	traits Traits

	takesNumberLine bool

	// layOut is given only a plot that has something to draw.
	layOut func(*plot) layout
	// explore gives the axes and series for ECharts.
	explore func(*plot) exploreOptions
}

// layout is a plot as its kind draws it. It holds as many scales as the kind needs.
type layout interface {
	legend() []legendKey
	// onPage is what stands under the legend on a page.
	onPage() templ.Component
	// addTo adds what stands under the legend in a picture.
	addTo(*picture)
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
