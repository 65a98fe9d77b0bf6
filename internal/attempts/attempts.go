// Package attempts turns a study's raw files into tables. It takes recipe.Data and the names of the fields that
// figures need, reads only those, and runs every step of a data set but `fill` and `group`.
//
// A plan says which paths to read and what to compute from them. The reader of the files' format gives each row's
// values to a sink, which computes the fields and stores them by column. Then come dedupe, exclude, require and key,
// and each column is given one type.
package attempts

import (
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// Request asks for the data sets of one study.
type Request struct {
	Dir   string // the study's folder as typed, which starts the path in each diagnostic
	Data  []*recipe.Data
	Needs map[string][]recipe.Word // by data set: the fields to load

	// Optional is more fields, by data set, to load if any row has them. They cause no diagnostic, and an array or
	// object in one is true unless it is empty.
	Optional map[string][]string
	// Wants picks more optional fields, by data set, from a description of those that its first rows have.
	Wants map[string][]func(Sampled) bool
	// Beside picks the keys beside the rows of a JSON file whose numbers go in Set.Enclosures. It may be nil.
	Beside func(key string) bool

	Hash     bool                    // fill in the SHA-256 of each file, of the very bytes that were parsed
	Progress func(done, total int64) // in bytes; may be nil; never called concurrently
}

// Set is a loaded data set.
type Set struct {
	Rows       *Table    // the counted rows, in the order read
	Excluded   *Table    // the rows that `exclude` dropped, with the same columns; nil if none
	ExcludedBy []int     // for each of those, its index in Data.Exclude
	Times      []float64 // in seconds, for each counted row; nil without `time`, or if a row lacks it

	// Replaced has the rows that `dedupe` dropped for a later one that counts, earliest first and with the same
	// columns. It is nil if there are none. ReplacedBy gives, for each of them, that later one among Rows.
	Replaced   *Table
	ReplacedBy []int

	// Identical pairs counted rows (earlier, later) that have the same raw content and captures. They are sought only
	// without `key` and `dedupe`.
	Identical [][2]int
	Compared  Compared

	Enclosures *Enclosures // nil where no number was found beside the rows

	// Tables says that the files had to be read with Data.Tables, which a recipe that is to be replayed must say too.
	Tables    bool
	IsHarness bool // the files are a harness's, whether or not the recipe names it
	ReadWords bool // some word in a field of Data.Measured was given a meaning

	Files  []evidence.File
	Steps  []evidence.Step
	Notes  []string         // for the page, so never with a row's values
	Claims []evidence.Claim // a harness's own totals

	Searches []Search
	Absences []Absence

	// Faulty says that errors were reported, and the set is good only for finding more of them. It has the rows
	// that could be read, and a column that rests on an unknown field or a bad expression is all missing.
	Faulty bool
}
