package attempts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func parquetFixture(name string) string {
	return string(must(os.ReadFile(filepath.Join("..", "formats", "parquetfile", "testdata", name))))
}

func TestColumnsLoadAsTheirRowsDo(t *testing.T) {
	const needs = "task,passed,tokens,score,usage.input,usage.cache.read"
	const dedupe = `"dedupe":{"by":["rep","usage.input"]},` // so that whole rows are not compared
	for name, c := range map[string]struct{ data, needs string }{
		"plain":    {`"files":["raw/*"]`, needs},
		"captured": {`"files":["raw/{model}"]`, needs + ",model"},
		"computed": {
			`"fields":[{"name":"score","expr":"score * rep"},{"name":"n","expr":"count(checks, .passed)"}]`,
			needs + ",n",
		},
		"arithmetic": {
			`"fields":[{"name":"n","expr":"(usage.input + tokens) / rep - 1"},{"name":"m","expr":"n * score"}]`,
			needs + ",n,m",
		},
		"excluded": {`"exclude":[{"when":"rep < 0","reason":"A trial"}]`, needs},
		"verbatim": {`"verbatim":["usage.input"]`, needs},
	} {
		t.Run(name, func(t *testing.T) {
			load := func(file string) *Table {
				return study{files: one(parquetFixture(file)), data: dedupe + c.data, needs: c.needs}.mustLoad(t).Rows
			}
			got, want := load("same/groups.parquet"), load("same.jsonl.gz")
			if dump(got, c.needs) != dump(want, c.needs) {
				t.Errorf("got  %.300s\nwant %.300s", dump(got, c.needs), dump(want, c.needs))
			}
			if last := want.Len() - 1; got.Origin(last) != want.Origin(last) {
				t.Errorf("the last row is from %v, want %v", got.Origin(last), want.Origin(last))
			}
		})
	}
}

func TestAListIsNoSingleValueInAColumn(t *testing.T) {
	req := study{files: one(parquetFixture("same/polars.parquet")), data: `"key":["task"]`, needs: "grid"}.request(t)
	_, faults := Load(t.Context(), req)
	if got := printed(req, faults); !strings.Contains(got, "raw/a:1: ") || !strings.Contains(got, "an array") {
		t.Errorf("got %s", got)
	}
}

func TestOnlyASmallParquetDataSetIsSearchedForIdenticalRows(t *testing.T) {
	small := parquetFixture("same/zstd.parquet")
	set := study{files: files{"raw/a": small, "raw/b": small}, needs: "rep"}.mustLoad(t)
	if set.Compared.Rows != 1200 || len(set.Identical) != 600 {
		t.Errorf("of %d rows, %d are identical to another", set.Compared.Rows, len(set.Identical))
	}

	long := parquetFixture("long.parquet")
	set = study{files: files{"raw/a": long, "raw/b": long, "raw/c": long, "raw/d": long}, needs: "even"}.mustLoad(t)
	if set.Compared != (Compared{IsPartlyRead: true}) || set.Rows.Len() != 4*300_001 {
		t.Errorf("of %d rows, it compared %+v", set.Rows.Len(), set.Compared)
	}
}
