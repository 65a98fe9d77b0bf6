package parquetfile

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/format"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/jsonfile"
)

var samePaths = strings.Fields("task passed rep tokens score usage usage.input usage.cache.read checks " +
	"checks.1.passed grid grid.1.0 absent usage.absent task.absent")

func TestEachWriterGivesTheRowsOfTheJSON(t *testing.T) {
	ways := map[string]func(job *formats.Job){
		"by column":   func(*formats.Job) {},
		"in parallel": func(job *formats.Job) { job.Limits.Threads = 4 },
		"compared":    func(job *formats.Job) { job.RowHashes = true },
		"whole":       func(job *formats.Job) { job.WholeRows = true },
		"inner rows": func(job *formats.Job) {
			job.Data.Rows.Text = "checks.{place}"
			job.Paths = []formats.Path{{Name: "passed"}, {Name: "outer.task"}, {Name: "outer.usage.input"}}
		},
		"as spelt": func(job *formats.Job) { job.Paths[2].Verbatim = true },
	}
	names, _ := filepath.Glob("testdata/same/*")
	if len(names) == 0 {
		t.Fatal("no files")
	}

	for way, prepare := range ways {
		job := newJob(t, samePaths, "testdata/same.jsonl.gz")
		prepare(job)
		want := readJSON(t, job).rows
		for _, name := range names {
			t.Run(way+"/"+filepath.Base(name), func(t *testing.T) {
				job := newJob(t, samePaths, name)
				prepare(job)
				wantRows(t, mustRead(t, job).rows, want)
			})
		}
	}
}

func wantRows(t *testing.T, got, want []record) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d rows, want %d", len(got), len(want))
	}
	for i, row := range got {
		if row.line != want[i].line || row.text != want[i].text {
			t.Fatalf("got  %v\nwant %v", row, want[i])
		}
	}
}

func TestTypes(t *testing.T) {
	for _, c := range []struct{ file, path, want string }{
		{"types", "int8", `-128 | 127`},
		{"types", "uint32", `4294967295 | 1`},
		{"types", "uint64", `"18446744073709551615" | 2`},
		{"types", "int64", `"9007199254740993" | 9007199254740991`},
		{"types", "double", `1000000000000000000 | null`},
		{"types", "float", `0.1 | null`},
		{"types", "half", `0.1 | -65504`},
		{"types", "decimal", `-0.05 | 12`},
		{"types", "wide", `-1.5 | "123456789012345678901234567890"`},
		{"types", "date", `"2026-03-01" | "1969-12-31"`},
		{"types", "millis", `"2026-03-01T12:30:05.25Z" | "1969-12-31T23:59:59.5Z"`},
		{"types", "nanos", `"2026-03-01T12:30:05.000000001" | null`},
		{"types", "clock", `"12:30:05.25" | "00:00:00"`},
		{"types", "uuid", `"123e4567-e89b-12d3-a456-426614174000" | null`},
		{"types", "binary", `"text" | "0xff00"`},
		{"types", "json", `{"a":[1,2]} | "{torn"`},
		{"types", "json.a.1", `2 | null`},
		{"types", "nothing", `null | null`},
		{"types", "map", `{"a":1,"b c":null} | {}`},
		{"types", "map.a", `1 | null`},
		{"types", "byNumber", `{"1":[0.1]} | null`},
		{"types", "dotted.name", `"a" | ""`},
		{"spark", "int96", `"2026-03-01T12:30:05.25Z" | "1969-12-31T23:59:59.5Z"`},
		{"spark", "decimal", `-0.05 | 12`},
		{"duckdb", "took", `86490.5`},
		{"duckdb", "share", `0.25`},
		{"duckdb", "grade", `"b"`},
		{"fastparquet", "score", `0.5 | null | 1`},
		{"fastparquet", "model", `"a" | "b" | null`},
		{"pandas-range", "task", `10 | 12 | 14`},
		{"pandas-named", "task", `"x" | "y" | "z"`},
		{"pandas-unnamed", "__index_level_0__", `0 | 2 | 1`},
	} {
		for _, asLines := range []bool{false, true} {
			job := newJob(t, []string{c.path}, "testdata/"+c.file+".parquet")
			job.RowHashes = asLines
			if got := mustRead(t, job).String(); got != c.want {
				t.Errorf("%s of %s (as lines: %t) is %s, want %s", c.path, c.file, asLines, got, c.want)
			}
		}
	}
}

func TestWholeRowsLeaveOutWhatSaysNothing(t *testing.T) {
	for file, want := range map[string]string{
		"pandas-unnamed": `{"model":"a","score":0.5}`,
		"pandas-range":   `{"model":"a","score":0.5,"task":10}`,
		"duckdb":         `{"grade":"b","share":0.25,"took":86490.5}`,
	} {
		job := newJob(t, nil, "testdata/"+file+".parquet")
		job.WholeRows = true
		if got := mustRead(t, job).rows[0].text; got != want {
			t.Errorf("the first row of %s is %s, want %s", file, got, want)
		}
	}
}

func TestWholeRowsLeaveOutAColumnOfTranscripts(t *testing.T) {
	for unpacked, want := range map[int64]string{60 << 20: `{"x":""} | {"x":""}`, 70 << 20: `{} | {}`} {
		f := newForgery()
		f.footer.Schema[1].Type.V, f.chunk().Type = format.ByteArray, format.ByteArray
		f.setBody(make([]byte, 8), 8)
		f.chunk().TotalUncompressedSize = unpacked
		job := newJob(t, nil, save(t, f.bytes()))
		job.WholeRows = true
		if got := mustRead(t, job).String(); got != want {
			t.Errorf("with %d bytes, got %s", unpacked, got)
		}
	}
}

func TestAVariantInUseIsRefused(t *testing.T) {
	read(t, newJob(t, []string{"anything.a"}, "testdata/duckdb.parquet")).wantFault(t, diag.CodeBadFormat, "VARIANT")
}

func TestFilesMayDifferInTheirColumns(t *testing.T) {
	job := newJob(t, []string{"task", "decimal"}, "testdata/pandas-named.parquet", "testdata/spark.parquet",
		"testdata/pandas-range.parquet")
	job.Limits.Threads = 3
	const want = `"x" null | "y" null | "z" null | null -0.05 | null 12 | 10 null | 12 null | 14 null`
	if got := mustRead(t, job).String(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestALargeRowGroupIsSharedAmongThreads(t *testing.T) {
	job := newJob(t, []string{"row", "even"}, "testdata/long.parquet")
	job.Limits.Threads = 2
	want := make([]record, 300_001)
	for i := range want {
		want[i] = record{line: i + 1, text: fmt.Sprint(i+1, " ", []string{"true", "null"}[i%2])}
	}
	wantRows(t, mustRead(t, job).rows, want)
}

func TestRowsAreComparedInAllTheirColumnsOrNotAtAll(t *testing.T) {
	job := newJob(t, []string{"passed"}, "testdata/same/polars.parquet", "testdata/same/delta.parquet")
	job.RowHashes = true
	rows := mustRead(t, job).rows
	if rows[1].hash == 0 || rows[1].hash != rows[601].hash {
		t.Error("one row in two files has two hashes")
	}
	if rows[1].text != rows[2].text || rows[1].hash == rows[2].hash {
		t.Error("rows that differ in columns that are not in use have one hash")
	}

	const long = "testdata/long.parquet"
	job = newJob(t, nil, long, long, long, long)
	job.RowHashes = true
	if rows := mustRead(t, job).rows; rows[0].hash != 0 {
		t.Error("a large data set was read in all its columns")
	}
}

func TestParquetIsToldByItsFirstBytes(t *testing.T) {
	for content, want := range map[string]bool{
		string(fixture(t, "types.parquet")):          true,
		"PARE\x2a\x00\x00\x00":                       true,
		"PAR1\x15\x00" + strings.Repeat("a\x00", 40): true, // and not UTF-16
		"PARENT,child\r\n1,2\r\n":                    false,
		"PAR1\tPAR2\n1\t2\n":                         false,
	} {
		head := formats.ReadHead("rows.csv", strings.NewReader(content), int64(len(content)))
		if got := New(jsonfile.Lines).Recognise(head); got != want {
			t.Errorf("%.20q: got %t", content, got)
		}
	}
}
