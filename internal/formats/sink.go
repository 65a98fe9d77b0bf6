package formats

import (
	"hash/maphash"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
)

// Row is one row and its origin. Its text may lie in a read buffer, and its slices are used again for the next row.
type Row struct {
	File *File
	Line int // or whatever stands for one, such as the row's number, from 1

	Values   []expression.Value // by Job.Paths; the sink may overwrite them
	Whole    map[string]any     // with Job.WholeRows: maps, slices, float64, bool, string and nil, for the sink to keep
	Hash     uint64             // with Job.RowHashes: equal for identical rows; 0 where that cannot be told
	Captures []Capture          // of the `rows` path

	// LooksLike says what the row seems to be if that is not an attempt, such as LooksLikeSummary.
	LooksLike string
}

// LooksLikeSummary is what a row of totals or means looks like.
const LooksLikeSummary = "a summary of the others"

// Sink takes rows in the order of their files. It is for one thread at a time.
type Sink interface {
	Add(row *Row)
	Report(fault diag.Diagnostic)
	// Remark says something of a file on the page. The text has the file as its subject: "repeats its header".
	Remark(file *File, text string)
	// DeadEnd counts a branch of the `rows` path that holds no rows.
	DeadEnd()
	// Meet tells of a field that rows have, wanted or not, with one of its values if that is at hand.
	Meet(path string, value expression.Value)
	// Mark tells of what stands around the rows, in its place among them. It may lie in a read buffer.
	Mark(mark Mark)
	// Describe tells how the row so many back looks; 1 is the last. It is told in the order of the rows.
	Describe(back int, look Look)
	// Stopped reports that no more rows are wanted, as after many errors.
	Stopped() bool
	// NewBatch makes a sink for another thread, and may itself be called on any.
	NewBatch() Batch
}

// Batch holds what some consecutive rows gave until their turn comes. Both of its own methods empty it for more.
type Batch interface {
	Sink
	// Commit appends the batch to the sink that made it, on that sink's thread. Positions in the batch count from
	// start, which is zero unless it was parsed before its place in the file was known. The rows took up about so
	// many bytes of the files, from which the sink judges how many are to come.
	Commit(start Place, bytes int64)
	Discard()
}

// Place is a position in a file: a line, and the number of bytes before it on that line.
type Place struct{ Line, Column int }

// rowSeed varies from run to run, which is harmless: hashes are only compared.
var rowSeed = maphash.MakeSeed()

// HashText adds text to the hash of a row, which starts as 0.
func HashText(hash uint64, text string) uint64 { return hash*31 + maphash.String(rowSeed, text) }

// Visitor is a Sink that shows each row to a function as it comes, so its Job may have only one thread.
type Visitor struct {
	Visit func(row *Row)

	Faults  diag.List
	Remarks []string
}

// Add visits the row.
func (v *Visitor) Add(row *Row) { v.Visit(row) }

// Report keeps the fault in Faults.
func (v *Visitor) Report(fault diag.Diagnostic) { v.Faults = append(v.Faults, fault) }

// Remark keeps the text in Remarks.
func (v *Visitor) Remark(_ *File, text string) { v.Remarks = append(v.Remarks, text) }

// DeadEnd does nothing.
func (v *Visitor) DeadEnd() {}

// Meet does nothing.
func (v *Visitor) Meet(string, expression.Value) {}

// Describe does nothing.
func (v *Visitor) Describe(int, Look) {}

// Mark does nothing.
func (v *Visitor) Mark(Mark) {}

// Stopped reports whether there has been an error.
func (v *Visitor) Stopped() bool { return v.Faults.HasErrors() }

// NewBatch gives the Visitor itself, since on one thread every row comes in its turn.
func (v *Visitor) NewBatch() Batch { return v }

// Commit has nothing to do.
func (v *Visitor) Commit(Place, int64) {}

// Discard has nothing to do.
func (v *Visitor) Discard() {}
