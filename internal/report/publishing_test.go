package report_test

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

const byModel = "\ncharts: [{id: c, title: C, kind: bar, by: model, measure: {mean: x}}]"

func TestRowsHoldOnlyTheNamedFields(t *testing.T) {
	rep := studytest.Must(t, "data: {runs: {files: rows.csv}}"+byModel, "model,x,prompt\n\"=SUM(A1)\",-1.5,private\n\"</script>,\"\"\",,private\nb,1e-9,private\n")
	lines, _ := studytest.File(t, rep, "rows/runs.jsonl")
	if want := `{"_file":"rows.csv","_line":2,"model":"=SUM(A1)","x":-1.5}
{"_file":"rows.csv","_line":3,"model":"\u003c/script\u003e,\"","x":null}
{"_file":"rows.csv","_line":4,"model":"b","x":1e-09}
`; lines != want {
		t.Errorf("got:\n%s", lines)
	}
	sheet, _ := studytest.File(t, rep, "rows/runs.csv")
	records, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	if want := `[[_file _line model x] [rows.csv 2 '=SUM(A1) -1.5] [rows.csv 3 </script>," ] [rows.csv 4 b 1e-09]]`; err != nil || fmt.Sprint(records) != want {
		t.Errorf("got %v, %v", records, err)
	}
	if download := rep.Evidence.Data[0].Rows.JSONL; download.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(lines))) {
		t.Errorf("%+v", download)
	}
	if _, published := studytest.File(t, rep, "/rows.csv"); published {
		t.Error("the raw file is published unasked")
	}
}

func TestLargeRowFilesAreGzipped(t *testing.T) {
	const count = 30_000
	rep := studytest.Must(t, "data: {runs: {files: rows.csv}}"+byModel, "model,x\n"+strings.Repeat(strings.Repeat("m", 200)+",1\n", count))
	packed, _ := studytest.File(t, rep, "rows/runs.jsonl.gz")
	reader, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if lines, err := io.ReadAll(reader); err != nil || strings.Count(string(lines), "\n") != count {
		t.Errorf("%d bytes, %v", len(lines), err)
	}
}

func TestTheStrictestWayToPublishApplies(t *testing.T) {
	for _, data := range []string{
		"data: {open: {files: rows.csv, publish: raw}, closed: {files: '*s.csv', publish: none}}",
		"data: {open: {files: ids.txt, format: csv, join: {data: closed, on: [id]}}, closed: {files: rows.csv, publish: none}}",
	} {
		rep := studytest.Must(t, data+byModel, "id,model,x\n1,a,1\n", "ids.txt", "id,other\n1,1\n")
		if len(rep.Files) != 2 || rep.Evidence.Figures[0].Provenance != evidence.Withheld || rep.Evidence.Data[0].Files[0].SHA256 == "" {
			t.Errorf("%s: %+v", data, rep.Files)
		}
	}
	_, diags := studytest.Run(t, "data: {runs: {files: rows.csv, publish: none}}\ntables: [{id: t, title: T, columns: [x]}]", "x,y\n1,2\n")
	studytest.Fails(t, diags, "[withheld-rows]")
}

func TestSecretsStopTheBuildUnprinted(t *testing.T) {
	key := "sk-ant-" + "api03-" + strings.Repeat("aB3dE6gH9jK2mN5pQ8sT", 4)
	inPrompt, inLabel := "model,x,prompt\na,1,hello\na,2,use "+key+"\n", "model,x\na,1\n"+key+",2\n"
	studytest.Must(t, "data: {runs: {files: rows.csv}}"+byModel, inPrompt)
	for _, c := range []struct{ definition, rows, place string }{
		{"data: {runs: {files: rows.csv, publish: raw}}" + byModel, inPrompt, "rows.csv:3: error"},
		{"data: {runs: {files: rows.csv}}" + byModel, inLabel, "rows.csv:3: error"},
		{"data: {runs: {files: rows.csv, publish: none}}" + byModel, inLabel, "study.yaml:1: error"},
		{"answer: " + key, "", "study.yaml:3: error"},
	} {
		_, diags := studytest.Run(t, c.definition, c.rows)
		if studytest.Fails(t, diags, c.place, "[secret]"); strings.Contains(studytest.Text(diags), key[10:40]) {
			t.Errorf("the key is printed: %s", c.definition)
		}
	}
}

func TestLabelsThatDifferOnlyInWhatCannotBeSeen(t *testing.T) {
	for _, twin := range []string{`\u001b[32mmy model\u001b[0m`, `my model\u0000`, `my\tmodel`, `my mo\ndel`, `my\u200e model`} {
		_, diags := studytest.Run(t, "data: {runs: {files: r.jsonl}}"+byModel, "", "r.jsonl", `{"model": "my model", "x": 1}`+"\n"+`{"model": "`+twin+`", "x": 2}`)
		if !strings.Contains(studytest.Text(diags), "[similar-labels]") {
			t.Errorf("%s: %s", twin, studytest.Text(diags))
		}
	}
}
