package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// Rows mostly repeat a few labels, so the first so many texts of a column are quoted only once.
const mostTextsCached = 4096

// rowFormat is what tells one format of rows from another. Each row has its file and line, and then its columns.
type rowFormat struct {
	header                 string
	beforeFile, beforeLine string
	beforeColumn           []string
	end                    string
	missing                string
	quote                  func(string) string
}

func jsonlFormat(columns []string) rowFormat {
	format := rowFormat{
		beforeFile: "{" + jsonText(evidence.FileColumn) + ":",
		beforeLine: "," + jsonText(evidence.LineColumn) + ":",
		end:        "}\n",
		missing:    "null",
		quote:      jsonText,
	}
	for _, column := range columns {
		format.beforeColumn = append(format.beforeColumn, ","+jsonText(column)+":")
	}
	return format
}

func jsonText(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

func csvFormat(columns []string) rowFormat {
	headings := []string{evidence.FileColumn, evidence.LineColumn}
	for _, column := range columns {
		headings = append(headings, csvCell(column))
	}
	return rowFormat{
		header:       strings.Join(headings, ",") + "\n",
		beforeLine:   ",",
		beforeColumn: slices.Repeat([]string{","}, len(columns)),
		end:          "\n",
		quote:        csvCell,
	}
}

// csvCell quotes empty text too, to tell it from a missing value.
func csvCell(text string) string {
	if text == "" {
		return `""`
	}
	return csvQuoted(charts.CSVText(text))
}

// csvQuoted quotes a cell where a reader with any usual delimiter needs it.
func csvQuoted(text string) string {
	if strings.ContainsAny(text, "\",;\t\r\n") || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// write takes every step-th row.
func (f rowFormat) write(w io.Writer, rows publicRows, step int) error {
	table := rows.table
	cells := lists.Map(rows.columns, func(name string) cellWriter { return f.cellsOf(table.Column(name)) })
	var file, quotedFile string // of the last row that had one

	out := bufio.NewWriter(w)
	if _, err := out.WriteString(f.header); err != nil {
		return err
	}
	var line []byte
	for row := 0; row < table.Len(); row += step {
		origin := table.Origin(row)
		line = append(line[:0], f.beforeFile...)
		if origin.IsZero() {
			line = append(line, f.missing+f.beforeLine+f.missing...)
		} else {
			if quotedFile == "" || origin.File != file {
				file, quotedFile = origin.File, f.quote(rows.fileName(origin.File))
			}
			line = append(line, quotedFile...)
			line = append(line, f.beforeLine...)
			line = strconv.AppendInt(line, int64(origin.Line), 10)
		}
		for i, appendCell := range cells {
			line = append(line, f.beforeColumn[i]...)
			line = appendCell(line, row)
		}
		line = append(line, f.end...)
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

// cellWriter appends a row's value in one column.
type cellWriter func(line []byte, row int) []byte

func (f rowFormat) cellsOf(column *attempts.Column) cellWriter {
	if column.IsNumeric() {
		return func(line []byte, row int) []byte { return f.appendValue(line, column.Value(row)) }
	}

	codes, levels := column.Levels()
	written := make([][]byte, min(len(levels), mostTextsCached))
	return func(line []byte, row int) []byte {
		code := int(codes[row])
		if code >= len(written) {
			return f.appendValue(line, levels[code])
		}
		if written[code] == nil {
			written[code] = f.appendValue(nil, levels[code])
		}
		return append(line, written[code]...)
	}
}

func (f rowFormat) appendValue(line []byte, value scalar.Value) []byte {
	switch value.Kind {
	case scalar.Missing:
		return append(line, f.missing...)
	case scalar.Text:
		return append(line, f.quote(value.Text)...)
	case scalar.Bool:
		return strconv.AppendBool(line, value.Num == 1)
	}
	return appendNumber(line, value.Num)
}

// appendNumber uses an exponent at the same sizes as JavaScript does.
func appendNumber(line []byte, n float64) []byte {
	if whole := int32(n); whole != 0 && float64(whole) == n {
		return strconv.AppendInt(line, int64(whole), 10) // several times as fast
	}
	size := math.Abs(n)
	if size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(line, n, 'e', -1, 64)
	}
	if millionths := math.Round(size * million); size >= 1e-6 && size < 1e9 && millionths/million == size {
		return appendMillionths(line, int64(millionths), n < 0)
	}
	return strconv.AppendFloat(line, n, 'f', -1, 64)
}

const million = 1_000_000

// appendMillionths is the quick way for a cost or a score. It has at most 15 digits, so no shorter decimal is
// the same number.
func appendMillionths(line []byte, millionths int64, isNegative bool) []byte {
	if isNegative {
		line = append(line, '-')
	}
	line = strconv.AppendInt(line, millionths/million, 10)
	point := len(line)
	line = strconv.AppendInt(line, million+millionths%million, 10) // the 1 keeps the leading zeros
	line[point] = '.'
	return bytes.TrimRight(line, "0")
}
