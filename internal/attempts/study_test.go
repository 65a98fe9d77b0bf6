package attempts

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/testenv"
)

type files = map[string]string

// study is a test's input: data sets as evidence.json writes them. The first is read for the fields in needs.
type study struct {
	files files
	data  string // the keys of one data set, or a whole array of them; files defaults to raw/*
	needs string
}

func (s study) request(t testing.TB) Request {
	t.Helper()
	source := s.data
	if !strings.HasPrefix(source, "[") {
		source = "[{" + source + "}]"
	}
	req := Request{Dir: testenv.Files(t, s.files), Needs: map[string][]recipe.Word{}, Hash: true}
	if err := json.Unmarshal([]byte(source), &req.Data); err != nil {
		t.Fatal(err)
	}

	req.Data[0].Name = "runs"
	if req.Data[0].Files == nil {
		req.Data[0].Files = []recipe.Word{{Text: "raw/*"}}
	}
	for name := range strings.SplitSeq(s.needs, ",") {
		pos := diag.Pos{File: "study.yaml", Line: 7}
		req.Needs["runs"] = append(req.Needs["runs"], recipe.Word{Text: name, Pos: pos})
	}
	return req
}

// dump gives each row as its values in JSON, with spaces between them and " | " between rows.
func dump(table *Table, needs string) string {
	var rows []string
	for row := range table.Len() {
		var cells []string
		for name := range strings.SplitSeq(needs, ",") {
			text, _ := table.Column(name).Value(row).MarshalJSON()
			cells = append(cells, string(text))
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, " | ")
}

func printed(req Request, faults diag.List) string {
	var out strings.Builder
	_ = faults.Print(&out, false)
	return filepath.ToSlash(strings.ReplaceAll(out.String(), req.Dir+string(filepath.Separator), ""))
}

func (s study) mustLoad(t *testing.T) *Set {
	t.Helper()
	req := s.request(t)
	sets, faults := Load(t.Context(), req)
	if faults.Count(diag.Note) < len(faults) {
		t.Fatal(printed(req, faults))
	}
	return sets["runs"]
}

func one(text string) files { return files{"raw/a": text} }
