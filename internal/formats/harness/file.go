package harness

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// file is one file of a reading.
type file struct {
	reading *reading
	source  *formats.File
	name    string // the path less the folders that all the files share
	run     string // name less its extensions, unless those alone tell it from another
}

func nameFiles(files []*file) {
	if len(files) == 0 {
		return
	}

	prefix := sharedFolder(files) + "/"
	filesOfRun := map[string]int{}
	for _, f := range files {
		f.name = strings.TrimPrefix(f.source.Path, prefix)
		f.run = RunName(f.name)
		filesOfRun[f.run]++
	}
	for _, f := range files {
		if filesOfRun[f.run] > 1 {
			f.run = f.name
		}
	}
}

// sharedFolder is the deepest folder that holds all the files.
func sharedFolder(files []*file) string {
	folder := files[0].folder()
	for _, f := range files {
		for folder != path.Dir(folder) && !strings.HasPrefix(f.source.Path, folder+"/") {
			folder = path.Dir(folder)
		}
	}
	return folder
}

func (f *file) folder() string { return path.Dir(f.source.Path) }

var runExtensions = []string{".gz", ".zst", ".zstd", ".json", ".jsonl", ".ndjson", ".eval", ".txt", ".log", ".xml"}

// RunName is a file's name less its extensions: the "run" of its rows, by which grades can be joined to them.
func RunName(name string) string {
	for {
		extension := path.Ext(name)
		if !slices.Contains(runExtensions, strings.ToLower(extension)) {
			return name
		}
		name = strings.TrimSuffix(name, extension)
	}
}

// fault is what is wrong at one line of the file being read.
type fault struct {
	line    int
	code    string
	message string
	hint    string
	related []diag.Related
}

func (f *fault) Error() string { return f.message }

// report turns the error that reading the file gave, if any, into a diagnostic.
func (f *file) report(err error) {
	if err == nil || f.reading.ctx.Err() != nil {
		return
	}

	known, ok := errors.AsType[*fault](err)
	if !ok {
		known = &fault{
			line:    1,
			code:    diag.CodeUnreadable,
			message: "the file cannot be read: " + err.Error(),
			hint:    "copy it again from where the harness wrote it",
		}
	}
	f.reading.problems.Error(f.source.At(known.line), known.code, known.message, known.hint, known.related...)
}

// wrongFormat is the fault of a file that some other program wrote.
func (f *file) wrongFormat(line int, reason string) error {
	return &fault{
		line:    line,
		code:    diag.CodeWrongFormat,
		message: fmt.Sprintf("this is not %s output: %s", f.reading.formatName, reason),
		hint:    "narrow `files` to the harness's own results, or change `format`",
	}
}

// registerRun refuses a run that an earlier file holds too, as when a harness wrote it in two formats.
func (f *file) registerRun(id string) error {
	if id == "" {
		return nil
	}
	first, known := f.reading.runs[id]
	if known && first != f {
		return &fault{
			line:    1,
			code:    diag.CodeSameRunTwice,
			message: "this file holds the same run as another, so its attempts would count twice",
			hint:    "narrow `files` to one of the two",
			related: []diag.Related{{Pos: first.source.At(1), Message: "the other file"}},
		}
	}
	f.reading.runs[id] = f
	return nil
}
