package endtoend

import (
	"path/filepath"
	"testing"
)

func parquetFixture(t *testing.T, name string) string {
	t.Helper()
	return readFile(t, filepath.Join("..", "formats", "parquetfile", "testdata", name))
}

func TestDraftOfParquet(t *testing.T) {
	d := draftAndBuild(t, filepath.Join("testdata", "cases", "files", "runs.parquet"))
	d.wantFigures([]rightFigure{passes(7, 12, "alpha"), passes(3, 12, "beta")})
}

func TestPublishedParquetIsReplayed(t *testing.T) {
	const yaml = `data: {runs: {files: raw/runs, publish: raw}}
stats: [{id: a, label: Passed, measure: {rate: passed}, where: {model: alpha}}]`
	file := readFile(t, filepath.Join("testdata", "cases", "files", "runs.parquet"))
	buildStudy(t, yaml, "runs", file).built().wantToReplay()
}

func TestAKeyInAPackedColumnIsNotPublished(t *testing.T) {
	const yaml = `data: {runs: {files: raw/runs, publish: raw, fields: {turnCount: len(turns)}}}
stats: [{id: a, label: Turns, measure: {mean: turnCount}}]`
	s := buildStudy(t, yaml, "runs", parquetFixture(t, "secrets/row.parquet"))
	s.wantFailure("runs:2: error: this row would be public", "Anthropic API key")
}
