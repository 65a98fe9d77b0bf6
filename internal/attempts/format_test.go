package attempts

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
)

// A file of the test's own format is gridMagic, then a byte for each row of each column in turn, then the number
// of rows. So, like Parquet, it is not text, is read from its end, and lets a column go unread.
const gridMagic = "GRID\x00\x00\x00\x00"

var gridColumns = []string{"task", "score", "cost"}

// addGrid puts that format in the catalog for one test. The slice that it returns lists the columns that get read.
func addGrid(t *testing.T) *[]string {
	var columnsRead []string
	grid := &formats.Format{
		Name:      "grid",
		Recognise: func(head *formats.Head) bool { return bytes.HasPrefix(head.Bytes, []byte(gridMagic)) },
		Read: func(_ context.Context, job *formats.Job, sink formats.Sink) (formats.Result, diag.List) {
			for _, file := range job.Files {
				columnsRead = append(columnsRead, readGrid(job, file, sink)...)
			}
			return formats.Result{}, nil
		},
	}

	before := catalog.All
	catalog.All = append(slices.Clone(before), grid)
	t.Cleanup(func() { catalog.All = before })
	return &columnsRead
}

func readGrid(job *formats.Job, file *formats.File, sink formats.Sink) (columnsRead []string) {
	read := func(offset int64, count int) []byte {
		data := make([]byte, count)
		must(file.ReaderAt.ReadAt(data, offset))
		return data
	}
	rows := int(read(file.Size-1, 1)[0])

	columns := formats.NewColumns(job, gridColumns)
	cells := map[int][]byte{}
	for column, name := range gridColumns {
		if columns.InUse(column) {
			cells[column] = read(int64(len(gridMagic)+column*rows), rows)
			columnsRead = append(columnsRead, name)
		}
	}

	values := make([]expression.Value, len(gridColumns))
	for row := range rows {
		for column, data := range cells {
			values[column] = expression.OfNumber(float64(data[row]))
		}
		columns.Emit(sink, file, row+1, values)
	}
	return columnsRead
}

// gridFile has the rows (1, 7, 20), (2, 8, 30) and (1, 7, 20).
const gridFile = gridMagic + "\x01\x02\x01" + "\x07\x08\x07" + "\x14\x1e\x14" + "\x03"

func TestANewFormatNeedsOnlyItsEntry(t *testing.T) {
	addGrid(t)
	set := study{
		files: files{"raw/m.bin": gridFile},
		data:  `"files":["raw/{model}.bin"],"fields":[{"name":"cents","expr":"cost * 100"}]`,
		needs: "model,score,cents",
	}.mustLoad(t)

	if got := dump(set.Rows, "model,score,cents"); got != `"m" 7 2000 | "m" 8 3000 | "m" 7 2000` {
		t.Errorf("the rows are %s", got)
	}
	if got := set.Rows.Origin(2); got != (Origin{File: "raw/m.bin", Line: 3}) {
		t.Errorf("the last row is from %v", got)
	}
	if !slices.Equal(set.Identical, [][2]int{{0, 2}}) {
		t.Errorf("the identical rows are %v", set.Identical)
	}
	if want := fmt.Sprintf("%x", sha256.Sum256([]byte(gridFile))); set.Files[0].SHA256 != want {
		t.Errorf("the hash is %s, want %s", set.Files[0].SHA256, want)
	}
}

func TestAFormatNeedReadOnlyTheColumnsInUse(t *testing.T) {
	columnsRead := addGrid(t)
	set := study{files: one(gridFile), data: `"format":"grid","dedupe":{"by":["task"]}`, needs: "cost"}.mustLoad(t)
	if got := dump(set.Rows, "cost"); got != "20 | 30" {
		t.Errorf("the rows are %s", got)
	}
	if !slices.Equal(*columnsRead, []string{"task", "cost"}) {
		t.Errorf("the columns read are %v", *columnsRead)
	}
}

func TestANewFormatGetsSuggestions(t *testing.T) {
	addGrid(t)
	req := study{files: one(gridFile), needs: "scroe"}.request(t)
	_, faults := Load(t.Context(), req)
	if got := printed(req, faults); !strings.Contains(got, `did you mean "score"?`) {
		t.Errorf("got %s", got)
	}
}
