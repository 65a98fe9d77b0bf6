package charts

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/lists"
)

// mostNames is about twice what the largest plot has room for. To try the rest would only take time.
const mostNames = 200

// naming is the choice of a spot for each name.
type naming struct {
	area   *nameArea
	names  []pointName
	spots  [][]*spot // by name, from the best to the worst
	chosen []*spot   // by name; nil where it has none
	placed []int     // the names that have one
}

// place draws as many names as fit, and none loses its place to a later one. Those of higher precedence choose first,
// and among equals those with the fewest spots.
func (a *nameArea) place(names []pointName) (shapes []shape, allNamed bool) {
	n := naming{area: a, names: names, chosen: make([]*spot, len(names))}
	var order []int
	for i, name := range lists.First(names, mostNames) {
		n.spots = append(n.spots, a.spotsFor(name, names))
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(names[j].precedence-names[i].precedence, len(n.spots[i])-len(n.spots[j]))
	})
	for _, i := range order {
		n.tryToPlace(i)
	}

	// A name that made way may have left a better spot to another.
	for _, i := range n.placed {
		n.takeFreeSpot(i, anyCost)
	}
	for _, i := range n.placed {
		shapes = append(shapes, names[i].draw(n.chosen[i])...)
	}
	return shapes, len(n.placed) == len(names)
}

// tryToPlace counts a name as placed while it looks for a spot, so that one which makes way keeps clear of it.
func (n *naming) tryToPlace(name int) {
	n.placed = append(n.placed, name)
	found := n.takeFreeSpot(name, anyCost) || n.takeSpotOfAnother(name)
	if !found {
		n.placed = n.placed[:len(n.placed)-1]
	}
}

// takeFreeSpot gives a name the best of its spots that clashes with no other name, if one costs little enough.
func (n *naming) takeFreeSpot(name int, mostCost float64) bool {
	for _, s := range n.spots[name] {
		if s.cost <= mostCost && !slices.ContainsFunc(n.placed, n.inTheWay(name, s)) {
			n.chosen[name] = s
			return true
		}
	}
	return false
}

// takeSpotOfAnother looks for a spot that only one name is in the way of, and moves that name to another of its own.
func (n *naming) takeSpotOfAnother(name int) bool {
	for _, s := range n.spots[name] {
		n.chosen[name] = s
		others := lists.Where(n.placed, n.inTheWay(name, s))
		if len(others) == 1 && n.takeFreeSpot(others[0], n.mostCostToMakeWay(others[0], name)) {
			return true
		}
	}
	n.chosen[name] = nil
	return false
}

// mostCostToMakeWay lets a stressed name change sides for a plain one, but not move further from its point.
func (n *naming) mostCostToMakeWay(mover, newcomer int) float64 {
	if n.names[mover].isStressed() && !n.names[newcomer].isStressed() {
		return n.chosen[mover].cost + offLevelCost
	}
	return anyCost
}

// inTheWay tests whether another name clashes with a spot of this one.
func (n *naming) inTheWay(name int, s *spot) func(other int) bool {
	return func(other int) bool { return other != name && n.area.clash(s, n.chosen[other]) }
}

// clash says whether the name or pointer of one spot meets that of another.
func (a *nameArea) clash(s, t *spot) bool {
	if !a.meet(s.bounds, t.bounds) {
		return false
	}
	return a.meet(s.text.grown(nameMargin, 0), t.text.grown(nameMargin, 0)) ||
		a.crosses(&s.pointer, t.text) || a.crosses(&t.pointer, s.text) || a.pointersCross(&s.pointer, &t.pointer)
}
