package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Swap is a figure that has changed names with a neighbour.
type Swap struct {
	Figure *Figure
	Why    string
}

// labelled is a figure with the words that tell it from its neighbours in a chart, a column or a row.
type labelled struct {
	figure     *Figure
	neighbours Place
	words      []string
}

// Swaps finds names that have changed places: "Haiku" on the rows of Sonnet, and "Sonnet" on those of a neighbour.
// A label in the author's own words names no one's rows, and so passes. Only a document has the labels of columns,
// so those are given by ColumnPlace.
func (e *Evidence) Swaps(columnLabels map[Place]string) []Swap {
	return e.swapsWhere(func(Place) bool { return true }, columnLabels)
}

// SwapsInCharts is Swaps without those in tables.
func (e *Evidence) SwapsInCharts() []Swap {
	return e.swapsWhere(func(place Place) bool { return place.Kind == InChart }, nil)
}

func (e *Evidence) swapsWhere(isWanted func(Place) bool, columnLabels map[Place]string) []Swap {
	var all []labelled
	for i := range e.Figures {
		if figure := &e.Figures[i]; figure.Recipe != nil && isWanted(figure.Place) {
			all = append(all, labellings(figure, columnLabels)...)
		}
	}
	return findSwaps(all, e.Names())
}

// labellings sets a point among those of its chart, and a cell among those of its column and of its row.
func labellings(figure *Figure, columnLabels map[Place]string) []labelled {
	place := figure.Place
	switch place.Kind {
	case InChart:
		return []labelled{{figure, place.Whole(), []string{place.Series, place.Label}}}
	case InTable:
		column := ColumnPlace(place.ID, place.Column)
		row := CellPlace(place.ID, place.Row, "")
		headings := slices.Sorted(maps.Values(figure.Headings))
		return []labelled{{figure, column, headings}, {figure, row, namesInHeading(columnLabels[column])}}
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

func findSwaps(all []labelled, names Names) (swaps []Swap) {
	type nameAmong struct {
		neighbours  Place
		field, name string
	}
	lost := map[nameAmong]bool{}  // not on its own rows
	stray := map[nameAmong]bool{} // on rows that lack their own name
	var suspects []mismatch
	for _, each := range all {
		suspect := matchWords(each, names.Selections(each.figure))
		for _, own := range suspect.unnamed {
			lost[nameAmong{each.neighbours, own.Field, own.Name}] = true
			for _, word := range suspect.spareWords {
				stray[nameAmong{each.neighbours, own.Field, word}] = true
			}
		}
		if len(suspect.unnamed) > 0 && len(suspect.spareWords) > 0 {
			suspects = append(suspects, suspect)
		}
	}

	for _, each := range suspects {
		for _, own := range each.unnamed {
			isLost := func(word string) bool { return lost[nameAmong{each.neighbours, own.Field, word}] }
			at := slices.IndexFunc(each.spareWords, isLost)
			if at >= 0 && stray[nameAmong{each.neighbours, own.Field, own.Name}] {
				const wording = "it is labelled %q, and its recipe takes the rows where %s is %q"
				why := fmt.Sprintf(wording, each.spareWords[at], own.Field, own.Name)
				swaps = append(swaps, Swap{Figure: each.figure, Why: why})
			}
		}
	}
	return swaps
}

// mismatch is where the words of a figure and its recipe differ.
type mismatch struct {
	labelled
	spareWords []string    // which name no selection
	unnamed    []Selection // which no word names
}

func matchWords(figure labelled, selections []Selection) mismatch {
	m := mismatch{labelled: figure}
	for _, word := range figure.words {
		if !slices.ContainsFunc(selections, func(selected Selection) bool { return selected.Name == word }) {
			m.spareWords = append(m.spareWords, word)
		}
	}
	for _, selected := range selections {
		if !slices.Contains(figure.words, selected.Name) {
			m.unnamed = append(m.unnamed, selected)
		}
	}
	return m
}
