package jsontable

import (
	"slices"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// The first cells of the first columns show what the rest are like.
const (
	sampledCells   = 100
	sampledColumns = 1000
)

// kinds is a set of the types of value. A missing one has none.
type kinds uint8

const (
	truths kinds = 1 << iota
	numbers
	texts
	collections
	records // arrays of objects, which may themselves be the rows
)

func kindOf(value string) kinds {
	switch value[0] {
	case 'n', 'N':
		return 0
	case 't', 'f':
		return truths
	case '"':
		return texts
	case '[', '{':
		if isArray(value) && isObject(firstChild(value)) {
			return records
		}
		return collections
	}
	return numbers
}

// sample is the start of an array or object that may be a column.
type sample struct {
	value         string
	labels, cells []string
	kinds         kinds
	isNumbered    bool // it is an object whose keys are whole numbers
}

func sampleOf(value string) sample {
	s := sample{value: value}
	for c := jsonscan.Children(value); len(s.cells) < sampledCells && c.Next(); {
		s.labels = append(s.labels, c.Key)
		s.cells = append(s.cells, c.Value)
		s.kinds |= kindOf(c.Value)
	}
	s.isNumbered = all(s.labels, isWholeNumber)
	return s
}

func (s sample) hasRepeats() bool {
	return len(slices.Compact(slices.Sorted(slices.Values(s.cells)))) < len(s.cells)
}

// samples are of the members of one object, which are all arrays or all objects.
type samples []sample

func sampleColumns(members []member) (columns samples) {
	for _, m := range members[:min(len(members), sampledColumns)] {
		columns = append(columns, sampleOf(m.value))
	}
	return columns
}

// mayAlign is false of {"usage": {"tokens": 5}, "scores": {"f1": 0.5}}, and of a lone list.
func (c samples) mayAlign() bool {
	if isArray(c[0].value) {
		return len(c) > 1
	}
	return c.areNumbered() || c.shareLabels()
}

func (c samples) areNumbered() bool {
	return c[0].isNumbered && all(c, func(s sample) bool { return s.isNumbered || len(s.cells) == 0 })
}

func (c samples) shareLabels() bool {
	sorted := func(s sample) []string { return slices.Sorted(slices.Values(s.labels)) }
	first := sorted(c[0])
	return len(c) > 1 && len(first) > 0 && all(c, func(s sample) bool { return slices.Equal(sorted(s), first) })
}

// arePlainlyFields reports whether the members line up and hold different things, as the fields of rows do. Those of
// {"gpt": {"t1": true}, "claude": {"t1": false}} are alike, and could be models or tasks.
func (c samples) arePlainlyFields() bool {
	if !c.holdSeveralTypes() && !c.holdUnlikeTexts() {
		return false
	}
	if isArray(c[0].value) {
		length := countChildren(c[0].value)
		return all(c, func(s sample) bool { return countChildren(s.value) == length })
	}
	// In {"t1": {"model": "a", "ok": true}} the members are rows, which shows in their mixing types.
	isOneType := func(s sample) bool { return s.kinds&(s.kinds-1) == 0 && s.kinds != records }
	return c.areNumbered() || (c.shareLabels() && all(c, isOneType))
}

func (c samples) holdSeveralTypes() bool {
	var types, commonest int
	for _, kind := range []kinds{truths, numbers, texts} {
		count := len(c.ofOnly(kind))
		types += min(count, 1)
		commonest = max(commonest, count)
	}
	// Among many tasks with a few repeats each, one whose repeats are all "timeout" is no field.
	isManyAlike := len(c) > len(c[0].cells) && 4*commonest > 3*len(c)
	return types > 1 && !isManyAlike
}

// holdUnlikeTexts knows {"task": ["t1", "t2", "t3"], "grade": ["C", "C", "I"]}: one column repeats itself, and the
// first has none of its words.
func (c samples) holdUnlikeTexts() bool {
	columns := c.ofOnly(texts)
	if len(columns) < 2 || len(c) > len(c[0].cells) {
		return false
	}
	isInFirst := func(cell string) bool { return kindOf(cell) == texts && slices.Contains(columns[0].cells, cell) }
	overlaps := func(s sample) bool { return slices.ContainsFunc(s.cells, isInFirst) }
	return slices.ContainsFunc(columns, sample.hasRepeats) && !slices.ContainsFunc(columns[1:], overlaps)
}

func (c samples) ofOnly(kind kinds) samples {
	return slices.DeleteFunc(slices.Clone(c), func(s sample) bool { return s.kinds != kind })
}
