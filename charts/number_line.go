package charts

import (
	"cmp"
	"math"
	"slices"
)

// NumberLine sets the categories of a line at their numbers, where they would else be evenly spaced. The other kinds
// leave it out.
type NumberLine struct {
	Title string // what the numbers are, such as "Steps"; may be empty
	Log   bool

	// At is the number of each category, by its label. A category that has none, or that a log axis cannot show, is
	// named under the plot and keeps its place in the list of numbers.
	At map[string]float64
}

// number is false for a category that has no place.
func (n *NumberLine) number(c category) (float64, bool) {
	at, has := n.At[c.label]
	return at, has && checkNumbers(&at) == nil && (at > 0 || !n.Log)
}

// setOn orders the categories by their numbers, with those that have none last. Where none has a place, they stay
// evenly spaced.
func (p *plot) setOn(line *NumberLine) {
	hasPlace := func(c category) bool {
		_, has := line.number(c)
		return has
	}
	if !slices.ContainsFunc(p.categories, hasPlace) {
		return
	}

	key := func(c category) float64 {
		if at, has := line.At[c.label]; has {
			return at
		}
		return math.Inf(1)
	}
	slices.SortStableFunc(p.categories, func(a, b category) int { return cmp.Compare(key(a), key(b)) })
	p.numberLine = line
}

func (n *NumberLine) title() string {
	switch {
	case !n.Log:
		return printable(n.Title)
	case n.Title == "":
		return "Log scale"
	}
	return printable(n.Title) + " (log scale)"
}
