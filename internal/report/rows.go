package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

const (
	// A row file is gzipped past this size: hosts compress in transit only what is small.
	largestPlainRows = 5 << 20
	mostTextsCached  = 4096
)

// publicRows is as much of a table as is published.
type publicRows struct {
	table    *attempts.Table
	columns  []string
	fileName func(path string) string
}

// addRowFiles publishes a data set's rows as JSON lines and as CSV.
func (r *run) addRowFiles(data *study.DataSet, rows publicRows) *evidence.RowFiles {
	var jsonl, csv rowFile
	var both sync.WaitGroup
	both.Go(func() { jsonl = r.makeRowFile(rowsFolder+data.Name+".jsonl", jsonlFormat(rows.columns), rows) })
	both.Go(func() { csv = r.makeRowFile(rowsFolder+data.Name+".csv", csvFormat(rows.columns), rows) })
	both.Wait()

	weight := burden{
		what:   fmt.Sprintf("the rows of %q", data.Name),
		bytes:  jsonl.plainBytes + csv.plainBytes,
		pos:    data.Pos,
		remedy: "`group` the rows, split the study, or set `publish: none` on this data set",
	}
	if !r.opts.Downloads {
		weight.countExactly = rows.plainBytes
	}
	r.weigh(weight)
	return &evidence.RowFiles{JSONL: r.addDownload(jsonl.name, jsonl.served), CSV: r.addDownload(csv.name, csv.served)}
}

// plainBytes is the size of both files of rows, before any gzip.
func (rows publicRows) plainBytes() int64 {
	const everyRow = 1
	return jsonlFormat(rows.columns).countBytes(rows, everyRow) + csvFormat(rows.columns).countBytes(rows, everyRow)
}

type rowFile struct {
	name       string
	served     []byte // nil where downloads were not asked for
	plainBytes int64  // before any gzip; without downloads, an estimate
}

func (r *run) makeRowFile(name string, format rowFormat, rows publicRows) rowFile {
	if !r.opts.Downloads {
		return rowFile{name: rowFileName(name, format.isLarge(rows)), plainBytes: format.estimateBytes(rows)}
	}
	var file gzipWhenLarge
	file.data.Grow(min(format.leastBytes(rows), largestPlainRows))
	_ = format.write(&file, rows, 1) // writing to memory does not fail
	name, served := file.finish(name)
	return rowFile{name: name, served: served, plainBytes: file.written}
}

func rowFileName(plain string, isGzipped bool) string {
	if isGzipped {
		return plain + ".gz"
	}
	return plain
}

// isLarge reports whether a file of rows would be gzipped. It writes no more of them than it takes to tell.
func (f rowFormat) isLarge(rows publicRows) bool {
	room := roomLeft(largestPlainRows)
	return f.leastBytes(rows) > largestPlainRows || f.write(&room, rows, 1) != nil
}

// leastBytes is the size of a file without its values.
func (f rowFormat) leastBytes(rows publicRows) int {
	perRow := len(f.beforeFile + f.beforeLine + strings.Join(f.beforeColumn, "") + f.end)
	return perRow * rows.table.Len()
}

// estimateBytes tells the size of a file from some of its rows, spread evenly.
func (f rowFormat) estimateBytes(rows publicRows) int64 {
	const sampled = 2000
	step := rows.table.Len()/sampled | 1 // odd, since rows often take turns in twos, fours or eights
	return f.countBytes(rows, step) * int64(step)
}

// countBytes is the size of a file of every step-th row.
func (f rowFormat) countBytes(rows publicRows, step int) int64 {
	room := roomLeft(math.MaxInt)
	_ = f.write(&room, rows, step) // there is room
	return int64(math.MaxInt - room)
}

// roomLeft discards so many bytes, and refuses more.
type roomLeft int

func (room *roomLeft) Write(p []byte) (int, error) {
	*room -= roomLeft(len(p))
	if *room < 0 {
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

// gzipWhenLarge keeps what is written to it, and starts to gzip it once it is large.
type gzipWhenLarge struct {
	data    bytes.Buffer
	packer  *gzip.Writer
	written int64
}

func (b *gzipWhenLarge) Write(p []byte) (int, error) {
	b.written += int64(len(p))
	if b.packer == nil && b.data.Len()+len(p) > largestPlainRows {
		plain := b.data.Bytes()
		b.data = bytes.Buffer{}
		b.packer = gzip.NewWriter(&b.data)
		if _, err := b.packer.Write(plain); err != nil {
			return 0, err
		}
	}
	if b.packer != nil {
		return b.packer.Write(p)
	}
	return b.data.Write(p)
}

// finish gives the file's name, with .gz where it was gzipped, and its bytes.
func (b *gzipWhenLarge) finish(name string) (string, []byte) {
	if b.packer == nil {
		return name, b.data.Bytes()
	}
	_ = b.packer.Close() // it writes to memory
	return rowFileName(name, true), b.data.Bytes()
}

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

// cellsOf quotes each of a column's first texts once, since rows mostly repeat a few labels.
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
	return strconv.AppendFloat(line, n, 'f', -1, 64)
}
