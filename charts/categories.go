package charts

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

// orderCategories finds one order of categories that keeps the wanted order and then each series' own: "bcd" and "abd"
// give "abcd". Where they disagree or leave it open, the category met first comes first.
// places[s][i] is the index in labels of point i of series s.
func orderCategories(all []schema.Series, wanted []string) (labels []string, places [][]int) {
	if labels, isShared := sharedOrder(all, wanted); isShared {
		inOrder := make([]int, len(labels))
		for i := range inOrder {
			inOrder[i] = i
		}
		return labels, slices.Repeat([][]int{inOrder}, len(all))
	}

	graph := categoryGraph{ids: map[occurrence]int{}}
	graph.add(wantedPoints(all, wanted))
	places = make([][]int, len(all))
	for s, series := range all {
		places[s] = graph.add(series.Points)
	}

	labels = make([]string, len(graph.nodes))
	placeOf := make([]int, len(graph.nodes))
	for place, id := range graph.sort() {
		labels[place] = graph.nodes[id].label
		placeOf[id] = place
	}
	for _, ids := range places {
		for i, id := range ids {
			ids[i] = placeOf[id]
		}
	}
	return labels, places
}

// sharedOrder finds the usual case, in which every series has the same labels, and no other order is wanted.
func sharedOrder(all []schema.Series, wanted []string) (labels []string, isShared bool) {
	if len(all) == 0 {
		return nil, false
	}
	labels = lists.Map(all[0].Points, func(pt schema.Point) string { return pt.Label })
	hasLabel := func(pt schema.Point, label string) bool { return pt.Label == label }
	hasLabels := func(series schema.Series) bool { return slices.EqualFunc(series.Points, labels, hasLabel) }
	isWanted := len(wanted) == 0 || slices.Equal(wanted, labels)
	return labels, isWanted && lists.All(all, hasLabels)
}

// wantedPoints poses an order as the points of one more series. It has each label once, and none that no series has.
func wantedPoints(all []schema.Series, wanted []string) []schema.Point {
	unplaced := map[string]bool{}
	for _, series := range all {
		for _, pt := range series.Points {
			unplaced[pt.Label] = true
		}
	}

	var points []schema.Point
	for _, label := range wanted {
		if unplaced[label] {
			points = append(points, schema.Point{Label: label})
			delete(unplaced, label)
		}
	}
	return points
}

// occurrence names a category. A label that one series repeats is a category each time, so that no point hides another.
type occurrence struct {
	label string
	nth   int
}

// categoryGraph records which categories come straight after which.
type categoryGraph struct {
	ids   map[occurrence]int // indexes into nodes
	nodes []categoryNode     // in the order met
}

type categoryNode struct {
	label     string
	followers []int
	waiting   int // how many of those that it follows are not yet placed
}

// add records the order of one series' points, and returns the id of each one's category.
func (g *categoryGraph) add(points []schema.Point) []int {
	ids := make([]int, len(points))
	seen := map[string]int{}
	for i, pt := range points {
		ids[i] = g.idOf(occurrence{label: pt.Label, nth: seen[pt.Label]})
		seen[pt.Label]++
		if i > 0 {
			previous := &g.nodes[ids[i-1]]
			previous.followers = append(previous.followers, ids[i])
			g.nodes[ids[i]].waiting++
		}
	}
	return ids
}

func (g *categoryGraph) idOf(o occurrence) int {
	id, known := g.ids[o]
	if !known {
		id = len(g.nodes)
		g.ids[o] = id
		g.nodes = append(g.nodes, categoryNode{label: o.label})
	}
	return id
}

// sort lists the ids so that each comes after those that it follows, as far as the series agree.
func (g *categoryGraph) sort() []int {
	unplaced := make([]int, len(g.nodes))
	for id := range unplaced {
		unplaced[id] = id
	}

	sorted := make([]int, 0, len(g.nodes))
	for len(unplaced) > 0 {
		next := slices.IndexFunc(unplaced, func(id int) bool { return g.nodes[id].waiting == 0 })
		if next < 0 {
			next = 0 // the series disagree
		}
		id := unplaced[next]
		unplaced = slices.Delete(unplaced, next, next+1)
		sorted = append(sorted, id)
		for _, follower := range g.nodes[id].followers {
			g.nodes[follower].waiting--
		}
	}
	return sorted
}
