package report_test

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

const (
	runsFromCSV = "data: {runs: {files: rows.csv}}"
	byModel     = "\ncharts: [{id: c, title: C, kind: bar, by: model, measure: {mean: x}}]"
)

func TestRowsHoldOnlyTheNamedFields(t *testing.T) {
	rep := studytest.Must(t, runsFromCSV+byModel, `model,x,prompt
"=SUM(A1)",-1.5,private
"</script>,""",,private
b,1e-9,private
`)

	const wantLines = `{"_file":"rows.csv","_line":2,"model":"=SUM(A1)","x":-1.5}
{"_file":"rows.csv","_line":3,"model":"\u003c/script\u003e,\"","x":null}
{"_file":"rows.csv","_line":4,"model":"b","x":1e-09}
`
	lines, _ := studytest.File(t, rep, "rows/runs.jsonl")
	if lines != wantLines {
		t.Errorf("got:\n%s", lines)
	}

	wantRecords := [][]string{
		{"_file", "_line", "model", "x"},
		{"rows.csv", "2", "'=SUM(A1)", "-1.5"},
		{"rows.csv", "3", `</script>,"`, ""},
		{"rows.csv", "4", "b", "1e-09"},
	}
	sheet, _ := studytest.File(t, rep, "rows/runs.csv")
	records, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	if err != nil || !reflect.DeepEqual(records, wantRecords) {
		t.Errorf("got %v, %v", records, err)
	}

	download := rep.Evidence.Data[0].Rows.JSONL
	if download.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(lines))) {
		t.Errorf("%+v", download)
	}
	if _, published := studytest.File(t, rep, "/rows.csv"); published {
		t.Error("the raw file is published unasked")
	}
}

func TestLargeRowFilesAreGzipped(t *testing.T) {
	const count = 30_000
	row := strings.Repeat("m", 200) + ",1\n"
	rep := studytest.Must(t, runsFromCSV+byModel, "model,x\n"+strings.Repeat(row, count))

	packed, _ := studytest.File(t, rep, "rows/runs.jsonl.gz")
	reader, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	lines, err := io.ReadAll(reader)
	if err != nil || strings.Count(string(lines), "\n") != count {
		t.Errorf("%d bytes, %v", len(lines), err)
	}
}

func TestTheStrictestWayToPublishApplies(t *testing.T) {
	const sharedFile = `data:
  open: {files: rows.csv, publish: raw}
  closed: {files: '*s.csv', publish: none}`
	const join = `data:
  open: {files: ids.txt, format: csv, join: {data: closed, on: [id]}}
  closed: {files: rows.csv, publish: none}`

	for _, data := range []string{sharedFile, join} {
		rep := studytest.Must(t, data+byModel, "id,model,x\n1,a,1\n", "ids.txt", "id,other\n1,1\n")
		onlyDocuments := len(rep.Files) == 2
		withheld := rep.Evidence.Figures[0].Provenance == evidence.Withheld
		hashed := rep.Evidence.Data[0].Files[0].SHA256 != ""
		if !onlyDocuments || !withheld || !hashed {
			t.Errorf("%s: %+v", data, rep.Files)
		}
	}

	const listing = "data: {runs: {files: rows.csv, publish: none}}\ntables: [{id: t, title: T, columns: [x]}]"
	_, diags := studytest.Run(t, listing, "x,y\n1,2\n")
	studytest.Fails(t, diags, "[withheld-rows]")
}

func TestSecretsStopTheBuildUnprinted(t *testing.T) {
	key := "sk-ant-" + "api03-" + strings.Repeat("aB3dE6gH9jK2mN5pQ8sT", 4)
	inPrompt := "model,x,prompt\na,1,hello\na,2,use " + key + "\n"
	inLabel := "model,x\na,1\n" + key + ",2\n"

	studytest.Must(t, runsFromCSV+byModel, inPrompt)
	for _, c := range []struct{ definition, rows, place string }{
		{"data: {runs: {files: rows.csv, publish: raw}}" + byModel, inPrompt, "rows.csv:3: error"},
		{runsFromCSV + byModel, inLabel, "rows.csv:3: error"},
		{"data: {runs: {files: rows.csv, publish: none}}" + byModel, inLabel, "study.yaml:1: error"},
		{"answer: " + key, "", "study.yaml:3: error"},
	} {
		_, diags := studytest.Run(t, c.definition, c.rows)
		studytest.Fails(t, diags, c.place, "[secret]")
		if strings.Contains(studytest.Text(diags), key[10:40]) {
			t.Errorf("the key is printed: %s", c.definition)
		}
	}
}

func TestLabelsThatDifferOnlyInWhatCannotBeSeen(t *testing.T) {
	twins := []string{`\u001b[32mmy model\u001b[0m`, `my model\u0000`, `my\tmodel`, `my mo\ndel`, `my\u200e model`}
	for _, twin := range twins {
		rows := `{"model": "my model", "x": 1}` + "\n" + `{"model": "` + twin + `", "x": 2}`
		_, diags := studytest.Run(t, "data: {runs: {files: r.jsonl}}"+byModel, "", "r.jsonl", rows)
		if !strings.Contains(studytest.Text(diags), "[similar-labels]") {
			t.Errorf("%s: %s", twin, studytest.Text(diags))
		}
	}
}
