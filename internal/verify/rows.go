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

// firstAbsentField finds the first of some fields that a frame lacks.
func firstAbsentField(frame *measure.Frame, fields []string) (field string, found bool) {
	for _, field := range fields {
		if frame.Column(field) == nil {
			return field, true
		}
	}
	return "", false
}

// readRows reads the published rows. It leaves out a data set whose rows are withheld or cannot be read.
func (r *replay) readRows() frames {
	all := frames{}
	for _, set := range r.evidence.Data {
		if set.Rows == nil {
			continue
		}
		if table := r.readTable(set); table != nil {
			all[set.Name] = measure.NewFrame("", table)
		}
	}
	return all
}

// readTable gives the rows of a data set's JSONL file, or nil, and holds its count and its CSV file against them.
func (r *replay) readTable(set evidence.DataSet) *attempts.Table {
	jsonlFile := r.inStudy(set.Rows.JSONL)
	csvFile := r.inStudy(set.Rows.CSV)
	jsonlText, hasJSONL := r.readRowFile(jsonlFile)
	csvText, hasCSV := r.readRowFile(csvFile)
	if !hasJSONL {
		return nil
	}

	table, badLine, err := parseRows(jsonlText, set.Columns)
	if err != nil {
		r.faultOnLine(jsonlFile.Path, badLine, diag.CodeBadRow, "this is not a row: "+err.Error())
		return nil
	}
	if table.Len() != set.Count {
		rows := units.Plural(table.Len(), "row")
		message := fmt.Sprintf("the file has %s, and evidence.json counts %d", rows, set.Count)
		r.fault(jsonlFile.Path, diag.CodeChangedRows, message, "")
	}
	if !hasCSV {
		return table
	}
	if line := firstDifferentLine(csvText, table, set.Columns); line > 0 {
		message := "this line differs from its row in " + set.Rows.JSONL.Path
		r.faultOnLine(csvFile.Path, line, diag.CodeChangedRows, message)
	}
	return table
}

// readRowFile gives the content of a file of rows, gzipped or not.
func (r *replay) readRowFile(file evidence.Download) ([]byte, bool) {
	var served bytes.Buffer
	intact := r.copyChecked(&served, file)
	if !intact {
		return nil, false
	}
	if !strings.HasSuffix(file.Path, ".gz") {
		return served.Bytes(), true
	}

	plain, err := r.gunzip(&served)
	if err != nil {
		r.unreadable(file.Path, err)
		return nil, false
	}
	return plain, true
}

// gunzip takes a file that has been counted against the study. It then counts at the larger of its two sizes.
func (r *replay) gunzip(zipped *bytes.Buffer) ([]byte, error) {
	counted := int64(zipped.Len())
	reader, err := gzip.NewReader(zipped)
	if err != nil {
		return nil, err
	}

	left := r.bytesLeft
	r.bytesLeft += counted
	var plain bytes.Buffer
	err = r.copyAtMost(&plain, reader, r.bytesLeft)
	r.bytesLeft = min(r.bytesLeft, left)
	return plain.Bytes(), err
}

// parseRows takes values as they are written. The reader of raw files would give each column one type.
func parseRows(data []byte, columns []string) (table *attempts.Table, badLine int, err error) {
	var rows [][]scalar.Value
	var origins []attempts.Origin
	fields := map[string]scalar.Value{}
	for text := range bytes.Lines(data) {
		line := len(rows) + 1
		clear(fields)
		if err := json.Unmarshal(text, &fields); err != nil {
			return nil, line, err
		}

		row := make([]scalar.Value, len(columns))
		for i, column := range columns {
			value, ok := fields[column]
			if !ok {
				return nil, line, fmt.Errorf("it lacks %q", column)
			}
			row[i] = value
		}
		origin := attempts.Origin{File: fields[evidence.FileColumn].Text, Line: int(fields[evidence.LineColumn].Num)}
		rows = append(rows, row)
		origins = append(origins, origin)
	}
	return attempts.NewTable(columns, rows, origins), 0, nil
}

// firstDifferentLine is the first line at which a CSV file does not say what the table does, or 0.
func firstDifferentLine(data []byte, table *attempts.Table, columns []string) int {
	want := csvHeader(columns)
	record := func(i int) []scalar.Value {
		if i > 0 {
			want = appendCSVRow(want[:0], table, i-1, columns)
		}
		return want
	}
	holds := func(i int, cells []string) bool { return slices.EqualFunc(cells, record(i), cellHolds) }
	return firstOtherRecord(data, 1+table.Len(), holds)
}

// firstOtherRecord is the first line at which a CSV file does not hold so many wanted records, or 0.
func firstOtherRecord(data []byte, records int, holds func(i int, cells []string) bool) int {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.ReuseRecord = true

	line := 0
	for i := range records {
		record, err := reader.Read()
		if err != nil {
			return line + 1
		}
		line, _ = reader.FieldPos(0)
		if !holds(i, record) {
			return line
		}
	}

	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		return line + 1
	}
	return 0
}

func csvHeader(columns []string) []scalar.Value {
	header := []scalar.Value{scalar.OfText(evidence.FileColumn), scalar.OfText(evidence.LineColumn)}
	for _, column := range columns {
		header = append(header, scalar.OfText(column))
	}
	return header
}

func appendCSVRow(values []scalar.Value, table *attempts.Table, row int, columns []string) []scalar.Value {
	var file, line scalar.Value
	if origin := table.Origin(row); !origin.IsZero() {
		file, line = scalar.OfText(origin.File), scalar.OfNumber(float64(origin.Line))
	}
	values = append(values, file, line)
	for _, column := range columns {
		values = append(values, table.Column(column).Value(row))
	}
	return values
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
