// Package measure replays recipes: a table of rows and a recipe go in, and an unrounded estimate comes out.
// Building a site and verifying one both go through it.
//
// Each kind of measure is one [Kind], defined in a kind_*.go file and listed in [Kinds]. It names the [Options] that
// it takes, and holds its traits, its description and its estimator. [Validate] checks a measure against that table,
// and [Frame.Evaluate] selects a recipe's rows and hands them to the estimator. Other packages ask [TraitsOf] what a
// measure is like, and do not test its name.
package measure

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// Frame is a table that remembers how it has been grouped, so that figures with one grouping share one pass.
// It is safe for concurrent use. The slices of rows that it returns must not be changed.
type Frame struct {
	*attempts.Table
	dir      string
	filledAt diag.Pos // of the `fill` that added the rows which no file has
	// All lists every row.
	All func() []int32

	mu      sync.Mutex
	indexes map[string]func() *index
	splits  map[string]func() [][]int32
}

// NewFrame wraps a table that was read from the study's folder dir.
func NewFrame(dir string, table *attempts.Table) *Frame {
	return &Frame{
		Table:   table,
		dir:     dir,
		All:     table.All,
		indexes: map[string]func() *index{},
		splits:  map[string]func() [][]int32{},
	}
}

// Pos is where a row was read, or else where it was asked for.
func (f *Frame) Pos(row int32) diag.Pos {
	if f.isFilled(row) {
		return f.filledAt
	}
	origin := f.Origin(int(row))
	return diag.Pos{File: filepath.Join(f.dir, filepath.FromSlash(origin.File)), Line: origin.Line}
}

// isFilled reports whether `fill` added a row.
func (f *Frame) isFilled(row int32) bool {
	return f.filledAt.File != "" && f.Origin(int(row)).IsZero()
}

// Select lists the rows that a filter keeps, in the order read.
func (f *Frame) Select(filter recipe.Filter) []int32 {
	if len(filter) == 0 {
		return f.All()
	}

	fields := filter.Fields()
	const usualFields = 4 // a known capacity keeps the list off the heap
	allowed := make([][]scalar.Value, 0, usualFields)
	for _, field := range fields {
		if f.Column(field) == nil {
			return nil
		}
		allowed = append(allowed, filter[field])
	}

	parts := f.indexOn(fields).collect(allowed, nil)
	if len(parts) == 1 {
		return parts[0]
	}
	rows := slices.Concat(parts...)
	slices.Sort(rows)
	return slices.Compact(rows) // a filter may list a value twice
}

// indexOn groups all the rows by fields, the first time that it is asked to.
func (f *Frame) indexOn(fields []string) *index {
	return remember(&f.mu, f.indexes, fields, func() *index {
		return newIndex(f.SplitAll(fields...), lists.Map(fields, f.Column))
	})
}

// SplitAll is SplitRows of every row, done once for any order of the fields. Each grouping keeps 4 bytes a row.
func (f *Frame) SplitAll(fields ...string) [][]int32 {
	return remember(&f.mu, f.splits, slices.Sorted(slices.Values(fields)), func() [][]int32 {
		return SplitRows(f.All(), lists.Map(fields, f.Column)...)
	})
}

// CountAll is how many groups SplitAll gives. Unless those are wanted already, it only counts, which costs much less.
func (f *Frame) CountAll(fields ...string) int {
	f.mu.Lock()
	split := f.splits[nameOfFields(slices.Sorted(slices.Values(fields)))]
	f.mu.Unlock()
	if split != nil {
		return len(split())
	}
	if rows := f.All(); len(rows) < f.Len() {
		return attempts.CountGroups(rows, lists.Map(fields, f.Column)...)
	}
	return f.CountKeys(fields...)
}

// TellApart reports whether no two rows agree on some fields. It reads no row if those have too few values for that.
func (f *Frame) TellApart(fields ...string) bool {
	combinations := 1.0
	for _, field := range fields {
		_, levels := f.Column(field).Levels()
		combinations *= float64(len(levels))
	}
	rows := len(f.All())
	return combinations >= float64(rows) && f.CountAll(fields...) == rows
}

func nameOfFields(fields []string) string { return strings.Join(fields, "\x00") }

// remember works out what belongs to some fields once. Only those who want the same wait for it.
func remember[T any](mu *sync.Mutex, known map[string]func() T, fields []string, workOut func() T) T {
	name := nameOfFields(fields)
	mu.Lock()
	once := known[name]
	if once == nil {
		once = sync.OnceValue(workOut)
		known[name] = once
	}
	mu.Unlock()
	return once()
}

// index is a tree with a level for each field, and the rows of one group at each leaf.
type index struct {
	children map[scalar.Value]*index
	rows     []int32
}

func newIndex(groups [][]int32, columns []*attempts.Column) *index {
	root := &index{}
	for _, rows := range groups {
		node := root
		for _, column := range columns {
			node = node.child(column.Value(int(rows[0])))
		}
		node.rows = rows
	}
	return root
}

// child finds or adds the node for one value of the next field.
func (x *index) child(value scalar.Value) *index {
	if x.children == nil {
		x.children = map[scalar.Value]*index{}
	}
	if x.children[value] == nil {
		x.children[value] = &index{}
	}
	return x.children[value]
}

// collect appends the rows of each leaf whose path has one of the allowed values at every level.
func (x *index) collect(allowed [][]scalar.Value, parts [][]int32) [][]int32 {
	if len(allowed) == 0 {
		return append(parts, x.rows)
	}
	for _, value := range allowed[0] {
		if child := x.children[value]; child != nil {
			parts = child.collect(allowed[1:], parts)
		}
	}
	return parts
}
