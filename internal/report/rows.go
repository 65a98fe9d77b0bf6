package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/scalar"
)

const (
	fileColumn = "_file"
	lineColumn = "_line"
	// A row file is gzipped past this size: hosts compress in transit only what is small.
	largestPlainRows = 5 << 20
	mostTextsCached  = 4096
)

func (r *run) rowFiles(name string, table *attempts.Table, columns []string) *evidence.RowFiles {
	var lines, sheet spillingBuffer
	var both errgroup.Group // writing to memory does not fail
	both.Go(func() error { return WriteRows(&lines, table, columns) })
	both.Go(func() error { return writeCSV(&sheet, table, columns) })
	_ = both.Wait()
	return &evidence.RowFiles{JSONL: r.download(lines.finish("rows/" + name + ".jsonl")), CSV: r.download(sheet.finish("rows/" + name + ".csv"))}
}

// spillingBuffer keeps what is written to it, and starts to gzip it once it is large.
type spillingBuffer struct {
	data   bytes.Buffer
	packer *gzip.Writer
}

func (b *spillingBuffer) Write(p []byte) (int, error) {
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

func (b *spillingBuffer) finish(name string) (string, []byte) {
	if b.packer == nil {
		return name, b.data.Bytes()
	}
	_ = b.packer.Close() // it writes to memory
	return name + ".gz", b.data.Bytes()
}

// WriteRows writes a table as JSON lines, each with its file and line.
func WriteRows(w io.Writer, table *attempts.Table, columns []string) error {
	quote := func(text string) string {
		quoted, _ := json.Marshal(text) // a string always marshals
		return string(quoted)
	}
	form := rowForm{text: quote, missing: "null", end: "}\n", before: []string{`{"` + fileColumn + `":`, `,"` + lineColumn + `":`}}
	for _, column := range columns {
		form.before = append(form.before, ","+quote(column)+":")
	}
	return form.write(w, table, columns)
}

func writeCSV(w io.Writer, table *attempts.Table, columns []string) error {
	form := rowForm{text: csvCell, end: "\n", before: []string{"", ","}}
	header := fileColumn + "," + lineColumn
	for _, column := range columns {
		form.before, header = append(form.before, ","), header+","+csvCell(column)
	}
	if _, err := io.WriteString(w, header+"\n"); err != nil {
		return err
	}
	return form.write(w, table, columns)
}

// csvCell quotes empty text, to tell it from a missing value.
func csvCell(text string) string {
	if text = charts.CSVText(text); text == "" || strings.ContainsAny(text, "\",;\t\r\n") || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// rowForm is what tells one format of rows from another.
type rowForm struct {
	before       []string // what precedes the file, the line and each column
	text         func(string) string
	missing, end string
}

func (f rowForm) write(w io.Writer, table *attempts.Table, names []string) error {
	columns := make([]*attempts.Column, len(names))
	for i, name := range names {
		columns[i] = table.Column(name)
	}
	quoted := map[string]string{}
	appendText := func(line []byte, text string) []byte {
		form, ok := quoted[text]
		if !ok {
			if form = f.text(text); len(quoted) < mostTextsCached {
				quoted[text] = form
			}
		}
		return append(line, form...)
	}
	out := bufio.NewWriter(w)
	var line []byte
	for row := range table.Len() {
		origin := table.Origin(row)
		line = appendText(append(line[:0], f.before[0]...), origin.File)
		line = strconv.AppendInt(append(line, f.before[1]...), int64(origin.Line), 10)
		for i, column := range columns {
			line = append(line, f.before[i+2]...)
			switch value := column.Value(row); value.Kind {
			case scalar.Missing:
				line = append(line, f.missing...)
			case scalar.Text:
				line = appendText(line, value.Text)
			case scalar.Bool:
				line = strconv.AppendBool(line, value.Num == 1)
			default:
				line = appendNumber(line, value.Num)
			}
		}
		line = append(line, f.end...)
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

func appendNumber(line []byte, n float64) []byte {
	if size := math.Abs(n); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(line, n, 'e', -1, 64)
	}
	return strconv.AppendFloat(line, n, 'f', -1, 64)
}
