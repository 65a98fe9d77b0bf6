package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// selection is the name of the one value that a recipe holds a field to.
type selection struct{ field, name string }

func (n namer) selections(figure *evidence.Figure) []selection {
	var all []selection
	for _, field := range slices.Sorted(maps.Keys(figure.Recipe.Where)) {
		if values := figure.Recipe.Where[field]; len(values) == 1 {
			all = append(all, selection{field, n.name(field, values[0])})
		}
	}
	return all
}

// labelled is a figure with the words that tell it from its neighbours in a chart, a column or a row.
type labelled struct {
	figure     *evidence.Figure
	neighbours evidence.Place
	words      []string
}

// checkLabels holds the words that name each figure against the rows that its recipe selects.
func (r *replay) checkLabels() {
	inDocument := r.documentLabels()

	var all []labelled
	for i := range r.evidence.Figures {
		figure := &r.evidence.Figures[i]
		label := inDocument[columnOf(figure.Place)]
		if !strings.HasSuffix(figure.Name, label) {
			r.figureFault(r.documentFile(), *figure, fmt.Sprintf("it is labelled %q", label))
		}
		if figure.Recipe != nil {
			r.checkAccount(figure)
			all = append(all, labellings(figure, label)...)
		}
	}
	for _, swap := range findSwaps(all, r.names) {
		r.figureFault(r.evidenceFile(), *swap.Figure, swap.Why)
	}
}

// Swap is a figure that has changed names with a neighbour.
type Swap struct {
	Figure *evidence.Figure
	Why    string
}

// SwappedPoints finds the points of charts that a check of the site would refuse for their labels.
func SwappedPoints(e *evidence.Evidence) []Swap {
	var points []labelled
	for i := range e.Figures {
		figure := &e.Figures[i]
		if figure.Recipe != nil && figure.Place.Kind == evidence.InChart {
			points = append(points, labellings(figure, figure.Place.Label)...)
		}
	}
	return findSwaps(points, newNamer(e.Labels))
}

// documentLabels has the label of each stat, point and column of data.json.
func (r *replay) documentLabels() map[evidence.Place]string {
	labels := map[evidence.Place]string{}
	study := &r.document.Study
	for _, stat := range study.Stats {
		labels[evidence.StatPlace(stat.ID)] = stat.Label
	}
	for _, chart := range study.Charts {
		for _, series := range chart.Series {
			for _, point := range series.Points {
				labels[evidence.PointPlace(chart.ID, series.Name, point.Label)] = point.Label
			}
		}
	}
	for _, table := range study.Tables {
		for _, column := range table.Columns {
			labels[evidence.ColumnPlace(table.ID, column.Key)] = column.Label
		}
	}
	return labels
}

// checkAccount wants a recipe in words to name the rows that the recipe selects.
func (r *replay) checkAccount(figure *evidence.Figure) {
	for _, selected := range r.names.selections(figure) {
		if !strings.Contains(figure.Account, "“"+selected.name+"”") {
			message := fmt.Sprintf("its account does not say that %s is %q", selected.field, selected.name)
			r.figureFault(r.evidenceFile(), *figure, message)
		}
	}
}

// labellings sets a point among those of its chart, and a cell among those of its column and of its row.
func labellings(figure *evidence.Figure, label string) []labelled {
	place := figure.Place
	switch place.Kind {
	case evidence.InChart:
		return []labelled{{figure, place.Whole(), []string{place.Series, place.Label}}}
	case evidence.InTable:
		row := evidence.CellPlace(place.ID, place.Row, "")
		headings := slices.Sorted(maps.Values(figure.Headings))
		return []labelled{{figure, columnOf(place), headings}, {figure, row, namesInHeading(label)}}
	}
	return nil
}

// namesInHeading reads a column's label as a name, or as the author's words and then a name: "Passed: Sonnet".
func namesInHeading(label string) []string {
	var names []string
	for more := true; more; {
		names = append(names, label)
		_, label, more = strings.Cut(label, ": ")
	}
	return names
}

// findSwaps finds names that have changed places: "Haiku" on the rows of Sonnet, and "Sonnet" on those of a
// neighbour. A label in the author's own words names no one's rows, and so passes.
func findSwaps(all []labelled, names namer) (swaps []Swap) {
	type nameAmong struct {
		neighbours  evidence.Place
		field, name string
	}
	lost := map[nameAmong]bool{}  // not on its own rows
	stray := map[nameAmong]bool{} // on rows that lack their own name
	for _, each := range all {
		spareWords, unnamed := matchWords(each.words, names.selections(each.figure))
		for _, own := range unnamed {
			lost[nameAmong{each.neighbours, own.field, own.name}] = true
			for _, word := range spareWords {
				stray[nameAmong{each.neighbours, own.field, word}] = true
			}
		}
	}

	for _, each := range all {
		spareWords, unnamed := matchWords(each.words, names.selections(each.figure))
		for _, own := range unnamed {
			isLost := func(word string) bool { return lost[nameAmong{each.neighbours, own.field, word}] }
			at := slices.IndexFunc(spareWords, isLost)
			if at >= 0 && stray[nameAmong{each.neighbours, own.field, own.name}] {
				const wording = "it is labelled %q, and its recipe takes the rows where %s is %q"
				why := fmt.Sprintf(wording, spareWords[at], own.field, own.name)
				swaps = append(swaps, Swap{Figure: each.figure, Why: why})
			}
		}
	}
	return swaps
}

// matchWords gives the words that name no selection, and the selections that no word names.
func matchWords(words []string, selections []selection) (spareWords []string, unnamed []selection) {
	spareWords = slices.Clone(words)
	for _, selected := range selections {
		spareWords = slices.DeleteFunc(spareWords, func(word string) bool { return word == selected.name })
		if !slices.Contains(words, selected.name) {
			unnamed = append(unnamed, selected)
		}
	}
	return spareWords, unnamed
}

// sideDifference says how the name of a comparison's side departs from the values that set its rows apart from the
// other side's, or gives "".
func (n namer) sideDifference(side string, own, other recipe.Filter) string {
	for _, field := range slices.Sorted(maps.Keys(own)) {
		if len(own[field]) == 0 || slices.Equal(own[field], other[field]) {
			continue
		}
		var names []string
		for _, value := range own[field] {
			names = append(names, n.name(field, value))
		}
		name := strings.Join(names, " or ")
		if !strings.Contains(", "+side+", ", ", "+name+", ") {
			return fmt.Sprintf("the side that it calls %q has the rows where %s is %q", side, field, name)
		}
	}
	return ""
}
