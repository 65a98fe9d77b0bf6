package parquetfile

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonfile"
	"github.com/recount/recount/internal/formats/stream"
	"github.com/recount/recount/internal/recipe"
)

// newJob asks for some paths of files on disk.
func newJob(t testing.TB, paths []string, names ...string) *formats.Job {
	t.Helper()
	job := &formats.Job{
		Data:   &recipe.Data{},
		Open:   func(file *formats.File) (*os.File, error) { return os.Open(file.Path) },
		Limits: formats.Limits{Threads: 1, Head: formats.HeadSize, Chunk: 4 << 10, Row: 1 << 20},
	}
	for _, path := range paths {
		job.Paths = append(job.Paths, formats.Path{Name: path})
	}
	for _, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			t.Fatal(err)
		}
		job.Files = append(job.Files, &formats.File{Path: name, Size: info.Size(), Locate: filepath.Base})
	}
	return job
}

// record is a row as it was read: its values as JSON with spaces between them, or the whole row.
type record struct {
	line int
	text string
	hash uint64
}

// recorder is a sink for any number of threads.
type recorder struct {
	formats.Visitor
	rows   []record
	parent *recorder
}

func (r *recorder) NewBatch() formats.Batch { return &recorder{parent: r} }

func (r *recorder) Discard() { r.rows, r.Faults = nil, nil }

func (r *recorder) Stopped() bool { return false }

func (r *recorder) Commit(formats.Place, int64) {
	r.parent.rows = append(r.parent.rows, r.rows...)
	r.parent.Faults.Add(r.Faults)
	r.Discard()
}

func (r *recorder) Add(row *formats.Row) {
	var cells []string
	for _, value := range row.Values {
		native := value.Native()
		if value.IsCollection() {
			native = expression.Native(value.Text)
		}
		cells = append(cells, asJSON(native))
	}
	if row.Whole != nil {
		cells = append(cells, asJSON(row.Whole))
	}
	r.rows = append(r.rows, record{line: row.Line, text: strings.Join(cells, " "), hash: row.Hash})
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func (r *recorder) String() string {
	var texts []string
	for _, row := range r.rows {
		texts = append(texts, row.text)
	}
	return strings.Join(texts, " | ")
}

func read(t testing.TB, job *formats.Job) *recorder {
	t.Helper()
	sink := &recorder{}
	_, faults := job.ReadWith(t.Context(), New(jsonfile.Lines), sink)
	sink.Faults.Add(faults)
	return sink
}

func mustRead(t *testing.T, job *formats.Job) *recorder {
	t.Helper()
	sink := read(t, job)
	if len(sink.Faults) > 0 {
		t.Fatal(sink.Faults)
	}
	return sink
}

func readJSON(t *testing.T, job *formats.Job) *recorder {
	t.Helper()
	sink := &recorder{}
	chooser := stream.Chooser{Text: func(*formats.Head) *formats.Format { return jsonfile.Lines }}
	stream.Read(t.Context(), job, sink, chooser)
	if len(sink.Faults) > 0 || len(sink.rows) == 0 {
		t.Fatal("the JSON gives no rows: ", sink.Faults)
	}
	return sink
}

func (r *recorder) wantFault(t *testing.T, code, phrase string) diag.Diagnostic {
	t.Helper()
	if len(r.Faults) != 1 || r.Faults[0].Code != code || !strings.Contains(r.Faults[0].Message, phrase) {
		t.Fatalf("want one %s with %q, got %v", code, phrase, r.Faults)
	}
	return r.Faults[0]
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func save(t testing.TB, data []byte) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "rows")
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}
