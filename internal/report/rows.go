package report

import (
	"fmt"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
)

const (
	// A row file is gzipped past this size: hosts compress in transit only what is small.
	largestPlainRows = 5 << 20
	sampledRows      = 2000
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
	file.data.Grow(min(format.likelyBytes(rows), largestPlainRows))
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

// likelyBytes is the room to make for a file. For few rows, an estimate would cost more than it saves.
func (f rowFormat) likelyBytes(rows publicRows) int {
	if rows.table.Len() < 10*sampledRows {
		return f.leastBytes(rows)
	}
	return int(f.estimateBytes(rows))
}

// estimateBytes tells the size of a file from some of its rows, spread evenly.
func (f rowFormat) estimateBytes(rows publicRows) int64 {
	step := rows.table.Len()/sampledRows | 1 // odd, since rows often take turns in twos, fours or eights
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
