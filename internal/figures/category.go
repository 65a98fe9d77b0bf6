package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// category is one value of a grouping field.
type category struct {
	field string
	value scalar.Value
	name  string
	rank  int
	total bool // it stands for all values of the field, in a table's last row
}

func byRank(a, b category) int { return cmp.Compare(a.rank, b.rank) }

func joinNames(categories []category) string {
	names := make([]string, len(categories))
	for i, c := range categories {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

// Labelled values rank from 0, and these ranks lie beyond any number of labels or values.
const (
	firstUnlabelledRank = 1 << 24
	missingRank         = 1 << 30
)

// fieldOrder orders the values of a field: as labelled, then as first read, and missing last.
type fieldOrder struct {
	labels    *Labels
	field     string
	firstRead map[scalar.Value]int
}

func (l *Labels) orderOf(frame *measure.Frame, field string) fieldOrder {
	_, values := frame.Column(field).Levels()
	firstRead := make(map[scalar.Value]int, len(values))
	for i, value := range values {
		firstRead[value] = i
	}
	return fieldOrder{labels: l, field: field, firstRead: firstRead}
}

func (o fieldOrder) category(value scalar.Value) category {
	return category{field: o.field, value: value, name: o.labels.Name(o.field, value), rank: o.rank(value)}
}

func (o fieldOrder) rank(value scalar.Value) int {
	if label, ok := o.labels.known[fieldValue{o.field, value}]; ok {
		return label.rank
	}
	if value.Kind == scalar.Missing {
		return missingRank
	}
	return firstUnlabelledRank + o.firstRead[value]
}

// categories lists the values that a field has in any of the selections, in order.
// It refuses two values that would be shown under one name.
func (b *builder) categories(field recipe.Word, selections ...selection) ([]category, bool) {
	var all []category
	byName := map[string]category{}
	for _, s := range selections {
		order := b.labels.orderOf(s.frame, field.Text)
		for _, value := range s.frame.Distinct(s.rows(), field.Text) {
			c := order.category(value)
			earlier, seen := byName[c.name]
			if !seen {
				byName[c.name] = c
				all = append(all, c)
			} else if s.valueOf(earlier) != value {
				b.refuseSameName(field, earlier, c)
				return nil, false
			}
		}
	}
	slices.SortStableFunc(all, byRank)
	return all, true
}

func (b *builder) refuseSameName(field recipe.Word, first, second category) {
	message := fmt.Sprintf("the values %q and %q of %q would both be shown as %q",
		first.value, second.value, field.Text, first.name)
	hint := "give them different labels; to count them together, define a field that maps both to one value"
	b.diags.Error(field.Pos, diag.CodeDuplicateLabel, message, hint)
}
