package parquetfile

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/parquetscan"
	"github.com/recount/recount/internal/lists"
)

// Rows are identical only if they agree in every column, so finding them takes reading all. That is done for a data
// set of up to this size, in well under a second. Of a larger one the audit says that it was not checked.
const (
	mostComparedEntries = 2_000_000
	mostComparedBytes   = 64 << 20
)

// Whole rows are for samples, and leave out a column of transcripts or images, where one page can hold gigabytes.
const (
	bulkyColumn = 64 << 20
	bulkyValue  = 32 << 10
)

// table is an open file, and what is to be read of it.
type table struct {
	*parquetscan.File

	fields   []*parquetscan.Field // that are read
	asLines  bool                 // they are members of the rows, to be given as JSON
	isHashed bool                 // they are all that there are
	picks    []pick               // by field, if they are not given as JSON

	isAbandoned atomic.Bool
}

// pick says which of the Job's paths a field holds.
type pick struct {
	paths []int
	inner []string // by path: the rest of it, inside the field; "" for the field itself
}

func (r *reading) open(file *formats.File) (*table, error) {
	opened, err := parquetscan.Open(file.ReaderAt, file.Size)
	if err != nil {
		return nil, err
	}

	t := &table{File: opened, asLines: true}
	switch job := r.job; {
	case job.WholeRows:
		t.fields = t.sampledFields(job)
	case job.RowHashes && t.canBeCompared(float64(file.Size)/float64(r.totalBytes)):
		t.fields = t.Fields
		t.isHashed = true
	case !job.Data.Rows.IsZero() || !job.Data.Value.IsZero():
		t.fields = t.fieldsAroundRows(job)
	default:
		t.asLines = false
		t.pickFields(job)
	}
	return t, t.Admit(t.fields...)
}

// canBeCompared takes the file's share of the data set.
func (t *table) canBeCompared(share float64) bool {
	size := t.SizeOf(t.Fields...)
	isSmall := size.Entries <= share*mostComparedEntries && size.Bytes <= share*mostComparedBytes
	return isSmall && t.Admit(t.Fields...) == nil
}

// sampledFields keeps the fields that are wanted by name, and of the others those that say something at little cost.
func (t *table) sampledFields(job *formats.Job) (fields []*parquetscan.Field) {
	isSampled := func(leaf *parquetscan.Field) bool {
		return !t.isBulky(leaf) && !leaf.IsRowLabel && !leaf.IsVariant
	}
	for i, field := range t.Fields {
		if job.Wants(field.Name) {
			fields = append(fields, field)
		} else {
			fields = append(fields, parquetscan.Keep(t.Fields[i:i+1], isSampled)...)
		}
	}
	return fields
}

// isBulky is false of a column whose size cannot be true, so that the file is refused and not drafted without it.
func (t *table) isBulky(leaf *parquetscan.Field) bool {
	size := t.SizeOf(leaf)
	isLarge := size.Bytes > bulkyColumn && size.Bytes > bulkyValue*size.Entries
	return isLarge && leaf.HoldsBytes() && t.Admit(leaf) == nil
}

// fieldsAroundRows lists those that the `rows` path leads into, and those that may be read from beside them.
func (t *table) fieldsAroundRows(job *formats.Job) []*parquetscan.Field {
	steps := formats.ParseRowsPath(job.Data.Rows.Text)
	if len(steps) == 0 || steps[0].Every {
		return t.Fields
	}
	return lists.Where(t.Fields, func(field *parquetscan.Field) bool {
		mayBeTotal := job.Beside != nil && job.Beside(field.Name)
		return field.Name == steps[0].Key || job.Wants(formats.OuterPrefix+field.Name) || mayBeTotal
	})
}

func (t *table) pickFields(job *formats.Job) {
	for i, path := range job.Paths {
		field, inner := find(t.Fields, path.Name)
		if field == nil {
			continue
		}
		at := slices.Index(t.fields, field)
		if at < 0 {
			at = len(t.fields)
			t.fields = append(t.fields, field)
			t.picks = append(t.picks, pick{})
		}
		t.picks[at].paths = append(t.picks[at].paths, i)
		t.picks[at].inner = append(t.picks[at].inner, inner)
	}
}

// find follows a dotted path as far as structs go, or gives nil. Where "a.b" is both a name and b inside a, the later
// counts, as in JSON.
func find(fields []*parquetscan.Field, path string) (found *parquetscan.Field, inner string) {
	for _, field := range slices.Backward(fields) {
		if field.Name == path {
			return field, ""
		}
		rest, isInside := strings.CutPrefix(path, field.Name+".")
		if !isInside || field.Kind() != parquetscan.Other {
			continue
		}
		if field.Members() == nil {
			return field, rest
		}
		if found, inner := find(field.Members(), rest); found != nil {
			return found, inner
		}
	}
	return nil, ""
}
