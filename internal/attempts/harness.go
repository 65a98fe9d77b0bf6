package attempts

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/recipe"
)

func isHarness(data *recipe.Data) bool {
	return slices.Contains(recipe.HarnessFormats, data.Format.Text)
}

// detectHarness tells the format from the first file, where the author has said nothing of how to read it.
// As plain JSON, a harness's events or running totals would pass for attempts.
func (l *loading) detectHarness() {
	if !l.data.Format.IsZero() || !l.data.Rows.IsZero() {
		return
	}
	if name := harness.Detect(l.files[0].path, l.headOf(l.files[0])); name != "" {
		data := *l.data
		data.Format = recipe.Word{Text: name, Pos: data.Pos}
		l.data, l.detected = &data, true
		l.note("The files were read in the format %s, as told from their content.", name)
	}
}

// readHarness reads the rows that a harness's reader makes of the files.
func (r *reader) readHarness(files []*source) (harness.Result, diag.List) {
	r.all = r.newBatch()
	w := r.newWorker()
	w.fill(r.all)
	shelf := &shelf{root: r.root}
	defer shelf.close()
	inputs := make([]harness.Input, len(files))
	for i, file := range files {
		inputs[i] = harness.Input{Path: file.path, Display: r.pos(file.path, 0).File, Size: file.size, ReaderAt: shelved{shelf, file}}
	}
	options := harness.Options{Format: r.data.Format.Text, Score: r.data.Score.Text, Pos: r.data.Pos, SkipTorn: r.data.CutShort == "skip",
		Raw: slices.ContainsFunc(r.inputs, func(path string) bool { return path == "raw" || strings.HasPrefix(path, "raw.") })}
	result, faults := harness.Read(r.ctx, options, inputs, func(input, line int, row []byte) {
		if w.file = files[input]; w.stopped {
			return
		}
		if w.scanner.Pick(asText(row), 0) < 0 {
			w.fail(line, 0, diag.CodeBadJSON, "not valid JSON: "+w.scanner.Fault.Message, "")
			return
		}
		w.emitPicked(asText(row), line)
	})
	for _, file := range files {
		if err := r.hashAgain(file); err != nil {
			faults.Error(r.pos(file.path, 0), diag.CodeUnreadableFile, fmt.Sprintf("cannot read the file: %v", diag.Cause(err)), "build again when nothing is writing to it")
		}
	}
	return result, faults
}

// hashAgain hashes a file that a harness's reader took in its own order. Both stop at the size that the file had when found.
func (r *reader) hashAgain(file *source) error {
	if !r.hash {
		r.progress(file.size)
		return nil
	}
	raw, err := r.open(file)
	if err != nil {
		return err
	}
	defer raw.Close()
	return raw.finish()
}

// shelf keeps one file open at a time, however many a harness has.
type shelf struct {
	root   *os.Root
	mutex  sync.Mutex
	source *source
	file   *os.File
}

func (s *shelf) close() {
	if s.file != nil {
		s.file.Close()
	}
	s.source, s.file = nil, nil
}

type shelved struct {
	*shelf
	wanted *source
}

func (s shelved) ReadAt(p []byte, offset int64) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.source != s.wanted {
		s.close()
		file, err := s.root.Open(s.wanted.path)
		if err != nil {
			return 0, err
		}
		s.source, s.file = s.wanted, file
	}
	return io.NewSectionReader(s.file, 0, s.wanted.size).ReadAt(p, offset)
}
