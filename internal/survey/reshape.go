package survey

import (
	"cmp"
	"fmt"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
)

// Stack is how a wide table became a long one.
type Stack struct {
	Columns     []*profile.Column // of the wide table
	Name, Value *profile.Column
}

// Stacked is a copy of the data set with a row for each of some columns of each row.
func (d *DataSet) Stacked(columns []*profile.Column) *DataSet {
	rows := min(d.Table.Len(), max(MostRows/len(columns), 1))
	n := int32(len(columns))
	long := *d
	long.Table = d.Table.Stretch(rows, len(columns), columns)
	long.Sampled = d.Sampled || rows < d.Table.Len()
	long.fileOf = lists.Map(long.Table.Rows, func(row int32) *source { return d.fileOf[row/n] })

	labels := profile.ColumnLabels(columns)
	name := long.addCaptured("column", func(row int32) string { return labels[row%n] })
	value := long.Table.Derive(ValueField, "", func(row int32) scalar.Value { return columns[row%n].At(row / n) })
	long.Stack = &Stack{Columns: columns, Name: name, Value: value}
	return &long
}

// mergeRenamed defines one field for an outcome that some files call by one name, and the others by another.
func (d *DataSet) mergeRenamed() {
	const mostTried = 4
	named := lists.Where(d.Table.ListOutcomes(), func(o *profile.Outcome) bool {
		return o.Points > profile.Unnamed && o.Formula == "" && len(o.Fields) == 1
	})
	named = lists.Ranked(named, func(o *profile.Outcome) float64 { return o.Points })
	for _, pair := range lists.Subsets(lists.First(named, mostTried), 2) {
		if len(pair) < 2 || pair[0].Kind != pair[1].Kind {
			continue
		}
		a, b := pair[0].Fields[0], pair[1].Fields[0]
		hasA, hasB := d.filesWith(a.Has), d.filesWith(b.Has)
		if lists.All(d.files, func(file *source) bool { return hasA[file] != hasB[file] }) {
			d.merge(a, b)
			return
		}
	}
}

// filesWith is the set of files that have a row that fits.
func (d *DataSet) filesWith(fits func(row int32) bool) map[*source]bool {
	return lists.Set(lists.Map(lists.Where(d.Table.Rows, fits), func(row int32) *source { return d.fileOf[row] }))
}

func (d *DataSet) merge(a, b *profile.Column) {
	either := func(row int32) scalar.Value { return cmp.Or(a.At(row), b.At(row)) }
	merged := d.Table.Derive(a.Noun(), a.Expression()+" ?? "+b.Expression(), either, a, b)
	merged.Words = a.Words
	merged.Remark = fmt.Sprintf("Some files have %s and the others %s, which the draft takes for one field.",
		a.Name, b.Name)
	a.Origin, b.Origin = profile.Merged, profile.Merged
}
