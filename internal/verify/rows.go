package verify

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// frames are rows by the name of their data set.
type frames map[string]*measure.Frame

// readRows leaves out a data set whose rows are withheld or cannot be read.
func (r *replay) readRows() frames {
	all := frames{}
	for _, set := range r.evidence.Data {
		if set.Rows == nil {
			continue
		}
		name := r.dir + set.Rows.JSONL.Path
		data, ok := r.rowFile(set.Rows.JSONL)
		sheet, hasSheet := r.rowFile(set.Rows.CSV)
		if !ok {
			continue
		}
		table, line, err := parseRows(data, set.Columns)
		if err != nil {
			r.Problems.Error(diag.Pos{File: r.site.locate(name), Line: line}, diag.CodeBadRow, "this is not a row: "+err.Error(), "")
			continue
		}
		if table.Len() != set.Count {
			r.fault(name, diag.CodeChangedRows, fmt.Sprintf("the file has %s, and evidence.json counts %d", units.Plural(table.Len(), "row"), set.Count), "")
		}
		if line := csvDeparture(sheet, table, set.Columns); hasSheet && line > 0 {
			r.Problems.Error(diag.Pos{File: r.site.locate(r.dir + set.Rows.CSV.Path), Line: line}, diag.CodeChangedRows, "this line differs from its row in "+set.Rows.JSONL.Path, "")
		}
		all[set.Name] = measure.NewFrame("", table)
	}
	return all
}

// rowFile is the content of a file of rows, gzipped or not.
func (r *replay) rowFile(file evidence.Download) ([]byte, bool) {
	var served, plain bytes.Buffer
	if !r.hashed(r.dir+file.Path, file.Bytes, file.SHA256, &served) {
		return nil, false
	}
	if !strings.HasSuffix(file.Path, ".gz") {
		return served.Bytes(), true
	}
	unzipped, err := gzip.NewReader(&served)
	if err == nil {
		err = r.allowance.copy(&plain, unzipped, r.allowance.left)
	}
	if err != nil {
		r.unreadable(r.dir+file.Path, err)
	}
	return plain.Bytes(), err == nil
}

// parseRows takes values as they are written. The reader of raw files would give each column one type.
func parseRows(data []byte, columns []string) (table *attempts.Table, line int, err error) {
	var rows [][]scalar.Value
	var origins []attempts.Origin
	fields := map[string]scalar.Value{}
	for text := range bytes.Lines(data) {
		line++
		clear(fields)
		if err := json.Unmarshal(text, &fields); err != nil {
			return nil, line, err
		}
		var row []scalar.Value
		for _, column := range columns {
			value, ok := fields[column]
			if !ok {
				return nil, line, fmt.Errorf("it lacks %q", column)
			}
			row = append(row, value)
		}
		rows, origins = append(rows, row), append(origins, attempts.Origin{File: fields["_file"].Text, Line: int(fields["_line"].Num)})
	}
	return attempts.NewTable(columns, rows, origins), 0, nil
}

// csvDeparture is the first line at which a CSV file does not say what the table does, or 0.
func csvDeparture(data []byte, table *attempts.Table, columns []string) (line int) {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.ReuseRecord = true
	want := []scalar.Value{scalar.OfText("_file"), scalar.OfText("_line")}
	for _, column := range columns {
		want = append(want, scalar.OfText(column))
	}
	for row := 0; ; row++ {
		record, err := reader.Read()
		if err != nil {
			return line + 1
		}
		if line, _ = reader.FieldPos(0); !slices.EqualFunc(record, want, cellHolds) {
			return line
		}
		if row == table.Len() {
			break
		}
		origin := table.Origin(row)
		want = append(want[:0], scalar.OfText(origin.File), scalar.OfNumber(float64(origin.Line)))
		for _, column := range columns {
			want = append(want, table.Column(column).Value(row))
		}
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		return line + 1
	}
	return 0
}

func cellHolds(cell string, value scalar.Value) bool {
	switch value.Kind {
	case scalar.Missing:
		return cell == ""
	case scalar.Number:
		number, ok := scalar.ParseNumber(cell)
		return ok && number == value.Num
	}
	// The CSV reader drops a carriage return before a line feed.
	return cell == strings.ReplaceAll(charts.CSVText(value.String()), "\r\n", "\n")
}
