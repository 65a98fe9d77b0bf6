package formats

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// Job asks for the rows of one data set's files. A reader changes nothing in it.
type Job struct {
	Data  *recipe.Data // for its settings, such as Score, Delimiter and Rows; a reader runs none of its steps
	Files []*File

	Paths      []Path // the values that are wanted of each row
	WholeRows  bool   // every value is wanted, in Row.Whole
	RowHashes  bool   // Row.Hash is wanted
	MeetFields bool   // Sink.Meet is to be told of the rows' fields

	// Beside picks the members beside the rows whose numbers Sink.Mark is to be told. Without it there are no marks.
	Beside func(key string) bool

	Open      func(*File) (*os.File, error)
	HashFiles bool              // fill in File.SHA256
	Progress  func(bytes int64) // told of each part of a file that is read, on any thread; may be nil

	Limits Limits
}

// Path is a dotted path that is wanted of each row. "a.b" is b inside a, or a field with a dot in its name.
type Path struct {
	Name     string
	Required bool // some row must have it
	Quiet    bool // it is to cause no diagnostic
	Verbatim bool // a number is wanted as text, spelt as the file spells it
}

// Limits are the bounds of reading. Tests shrink them; no result depends on Threads or Chunk.
type Limits struct {
	Threads int // the most that a reader may use
	Head    int // the bytes that the format of a text file is told from
	Chunk   int // the bytes that a thread takes at a time
	Row     int // the most bytes in a row of text
}

// File is one file of a data set.
type File struct {
	Path     string // inside the study's folder, with slashes
	Size     int64  // when it was found; what is appended later is not read
	Captures []Capture

	// Locate turns Path into the file's place on disk. It is a function so that 100,000 files can share one.
	Locate func(path string) string

	ReaderAt io.ReaderAt // the content, while a Format's Read runs; safe for concurrent use
	SHA256   string      // of the very bytes that were parsed, once the file has been read
}

// Capture is what a {name} in a pattern of files, or in a `rows` path, stood for.
type Capture struct{ Name, Text string }

// OnDisk is the file as the author would type it, and as a diagnostic names it.
func (f *File) OnDisk() string { return f.Locate(f.Path) }

// At is the position of a line of the file.
func (f *File) At(line int) diag.Pos { return diag.Pos{File: f.OnDisk(), Line: line} }

// Fault is an error at a line of the file.
func (f *File) Fault(line int, code, message, hint string) diag.Diagnostic {
	return diag.Diagnostic{Severity: diag.Error, Pos: f.At(line), Code: code, Message: message, Hint: hint}
}

// SkipsTornLine reports whether a last line that is cut short is to be dropped, with a note, and not be an error.
func (j *Job) SkipsTornLine() bool { return j.Data.CutShort == recipe.CutShortSkip }

// Wants reports whether one of Paths is a field, or lies inside it.
func (j *Job) Wants(field string) bool {
	return slices.ContainsFunc(j.Paths, func(path Path) bool {
		return path.Name == field || strings.HasPrefix(path.Name, field+".")
	})
}

// Size is the number of bytes in all the files.
func (j *Job) Size() (bytes int64) {
	for _, file := range j.Files {
		bytes += file.Size
	}
	return bytes
}

// VerbatimPaths lists the indexes in Paths of those that are Verbatim.
func (j *Job) VerbatimPaths() (indexes []int) {
	for i, path := range j.Paths {
		if path.Verbatim {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// PathNames lists the name of each of Paths.
func (j *Job) PathNames() []string {
	names := make([]string, len(j.Paths))
	for i, path := range j.Paths {
		names[i] = path.Name
	}
	return names
}

func (j *Job) advance(bytes int64) {
	if j.Progress != nil {
		j.Progress(bytes)
	}
}
