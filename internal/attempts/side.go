package attempts

import (
	"context"
	"maps"
	"slices"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/scalar"
)

// manyRows is where a data set's memory starts to matter.
const manyRows = 500_000

// A side field is one that no figure names, but that the audit reads: an error flag, or a count of tokens beside a
// cost. The first rows of a few files show which there are, and only those that a check wants are loaded.
const (
	sideSampleFiles = 8
	sideSampleRows  = 200     // over all those files
	sideSampleBytes = 1 << 20 // of text in one file's rows, which may be whole transcripts
	sideSampleDepth = 4
	sideSamplePaths = 2000
)

// planSideFields adds to the plan the fields that some test wants.
func (l *loader) planSideFields(ctx context.Context, wants []func(Sampled) bool) {
	if len(wants) == 0 || len(l.files) == 0 {
		return
	}
	for _, path := range l.sideFields(ctx, wants) {
		l.plan.addOptional(path)
	}
}

func (l *loader) sideFields(ctx context.Context, wants []func(Sampled) bool) []string {
	job := sampleJob(l.folder, *l.data, l.files)
	job.Data.CutShort = "" // skipping a torn line takes a pass of its own, and a sample can do without it

	format := catalog.Choose(job)
	if format != nil && format.Harness {
		return format.Fields // they are few, and a harness's files are slow to read
	}

	sample := &rowSample{fields: map[string]*sampler{}}
	totalBytes := job.Size()
	files := spreadOver(l.files, sideSampleFiles)
	for _, file := range files {
		job.Files = []*formats.File{file}
		sample.read(ctx, format, job, sideSampleRows/len(files))
	}
	l.sampledPaths = slices.Collect(maps.Keys(sample.fields))
	choice := sideChoice{fields: sample.fields, named: l.plan.fields, isLarge: sample.rowsIn(totalBytes) > manyRows}
	return choice.choose(wants)
}

// spreadOver picks at most so many files, evenly from the first to the last.
func spreadOver(files []*formats.File, most int) []*formats.File {
	if len(files) <= most {
		return files
	}
	picked := make([]*formats.File, most)
	for i := range picked {
		picked[i] = files[i*(len(files)-1)/(most-1)]
	}
	return picked
}

// rowSample describes the fields of some rows.
type rowSample struct {
	fields map[string]*sampler // by path
	rows   int
	bytes  int // that the values of those rows took in their files, roughly
}

// rowsIn guesses how many rows there are in so many bytes. For JSON it guesses too many, as it leaves keys out.
func (s *rowSample) rowsIn(bytes int64) int64 { return bytes * int64(s.rows) / int64(max(s.bytes, 1)) }

// read adds the first rows of a job. Any fault in them is left for the full reading to report.
func (s *rowSample) read(ctx context.Context, format *formats.Format, job *formats.Job, rows int) {
	start := s.bytes
	sink := &walker{left: rows}
	sink.visit = func(_ Origin, row map[string]any) {
		s.addObject("", row, sideSampleDepth)
		s.rows++
		for _, value := range row {
			s.bytes += textLength(value)
		}
		if s.bytes-start > sideSampleBytes {
			sink.left = 0
		}
	}
	readFiles(ctx, format, job, sink)
}

// addObject adds the fields of an object that lies at prefix, down to so many levels.
func (s *rowSample) addObject(prefix string, object map[string]any, levels int) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		path := prefix + key
		s.addValue(path, object[key])

		inner, isObject := object[key].(map[string]any)
		if isObject && levels > 1 {
			s.addObject(path+".", inner, levels-1)
		}
	}
}

func (s *rowSample) addValue(path string, value any) {
	if s.fields[path] == nil {
		if len(s.fields) == sideSamplePaths {
			return
		}
		s.fields[path] = newSampler(path)
	}
	s.fields[path].add(sideValue(value))
}

// sideValue is what a side field's column would hold of a value.
func sideValue(value any) scalar.Value {
	switch value := value.(type) {
	case string:
		return scalar.OfText(value)
	case float64:
		return scalar.OfNumber(value)
	case bool:
		return scalar.OfBool(value)
	case []any:
		return scalar.OfBool(len(value) > 0)
	case map[string]any:
		return scalar.OfBool(len(value) > 0)
	}
	return scalar.Value{}
}

// textLength is about how many bytes a value took in its file.
func textLength(value any) int {
	const usualNumber = 4 // with the comma after it
	length := usualNumber
	switch value := value.(type) {
	case string:
		length += len(value)
	case []any:
		for _, element := range value {
			length += textLength(element)
		}
	case map[string]any:
		for key, member := range value {
			length += len(key) + textLength(member)
		}
	}
	return length
}
