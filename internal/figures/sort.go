package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// sortValue is what a category or a row is sorted by: a number, a text, or nothing.
type sortValue struct {
	number *float64
	text   string
}

func textSortValue(text string) sortValue {
	if number, ok := scalar.ParseNumber(text); ok {
		return sortValue{number: &number}
	}
	return sortValue{text: strings.ToLower(text)}
}

// compare puts numbers before text, and what has no value last in either direction.
func (v sortValue) compare(other sortValue, descending bool) int {
	if order := cmp.Compare(v.class(), other.class()); order != 0 {
		return order
	}
	order := cmp.Compare(v.text, other.text)
	if v.number != nil {
		order = cmp.Compare(*v.number, *other.number)
	}
	if descending {
		return -order
	}
	return order
}

func (v sortValue) class() int {
	switch {
	case v.number != nil:
		return 0
	case v.text != "":
		return 1
	}
	return 2
}

// sortPoints orders the categories by label, or by the value of one series: the first that has one, or a stack's total.
func (b *builder) sortPoints(def *study.Chart, slots []slot) {
	if def.Sort.IsZero() || len(slots) == 0 {
		return
	}
	key, descending := strings.CutPrefix(def.Sort.Text, "-")
	if slices.Contains([]string{"asc", "ascending", "desc", "descending"}, key) {
		key, descending = "value", key[0] == 'd'
	}
	values, choices := map[string]*float64{}, []string{"value", "label"}
	for _, s := range slots {
		if !slices.Contains(choices[2:], s.series) {
			choices = append(choices, s.series)
		}
		if s.figure.Value != nil && (s.series == key || (key == "value" && (def.Kind == schema.StackedBar || values[s.label] == nil))) {
			values[s.label] = new(*s.figure.Value + *cmp.Or(values[s.label], new(0.0)))
		}
	}
	if key == def.By.Text {
		key = "label"
	}
	if !slices.Contains(choices, key) {
		b.diags.Error(def.Sort.Pos, diag.CodeUnknownValue, fmt.Sprintf("cannot sort by %q", key), diag.Suggest(key, choices)+", with - before it for the largest first")
		return
	}
	slices.SortStableFunc(slots, func(x, y slot) int {
		order := sortValue{number: values[x.label]}.compare(sortValue{number: values[y.label]}, descending)
		if key == "label" {
			order = textSortValue(x.label).compare(textSortValue(y.label), descending)
		}
		return cmp.Or(cmp.Compare(slices.Index(choices[2:], x.series), slices.Index(choices[2:], y.series)), order)
	})
}

// sortRows orders a table's rows by the columns that its `sort` names.
func (b *builder) sortRows(def *study.Table, columns []column, rows [][]tableCell) {
	keys := make([]string, len(columns))
	for i, c := range columns {
		keys[i] = c.key
	}
	for _, word := range slices.Backward(def.Sort) {
		key, descending := strings.CutPrefix(word.Text, "-")
		at := slices.Index(keys, key)
		if at < 0 {
			b.diags.Error(word.Pos, diag.CodeUnknownValue, fmt.Sprintf("table %s has no column with the key %q", def.ID, key), diag.Suggest(key, keys))
			continue
		}
		slices.SortStableFunc(rows, func(x, y []tableCell) int { return x[at].sortValue().compare(y[at].sortValue(), descending) })
	}
}

func (c tableCell) sortValue() sortValue {
	if c.figure != nil {
		return sortValue{number: c.figure.Value}
	}
	switch value := c.value.(type) {
	case float64:
		return sortValue{number: &value}
	case string:
		return textSortValue(value)
	}
	return sortValue{}
}
