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
// so those are given by ColumnPlace, and may be nil.
func (e *Evidence) Swaps(columnLabels map[Place]string) []Swap {
	var all []labelled
	for i := range e.Figures {
		if figure := &e.Figures[i]; figure.Recipe != nil {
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
	for _, each := range all {
		spareWords, unnamed := matchWords(each.words, names.Selections(each.figure))
		for _, own := range unnamed {
			lost[nameAmong{each.neighbours, own.Field, own.Name}] = true
			for _, word := range spareWords {
				stray[nameAmong{each.neighbours, own.Field, word}] = true
			}
		}
	}

	for _, each := range all {
		spareWords, unnamed := matchWords(each.words, names.Selections(each.figure))
		for _, own := range unnamed {
			isLost := func(word string) bool { return lost[nameAmong{each.neighbours, own.Field, word}] }
			at := slices.IndexFunc(spareWords, isLost)
			if at >= 0 && stray[nameAmong{each.neighbours, own.Field, own.Name}] {
				const wording = "it is labelled %q, and its recipe takes the rows where %s is %q"
				why := fmt.Sprintf(wording, spareWords[at], own.Field, own.Name)
				swaps = append(swaps, Swap{Figure: each.figure, Why: why})
			}
		}
	}
	return swaps
}

// matchWords gives the words that name no selection, and the selections that no word names.
func matchWords(words []string, selections []Selection) (spareWords []string, unnamed []Selection) {
	spareWords = slices.Clone(words)
	for _, selected := range selections {
		spareWords = slices.DeleteFunc(spareWords, func(word string) bool { return word == selected.Name })
		if !slices.Contains(words, selected.Name) {
			unnamed = append(unnamed, selected)
		}
	}
	return spareWords, unnamed
}
