package view

// Study is a study's page.
type Study struct {
	Page
	Banner             Banner
	Heading            string
	Lead               Text
	Author             string
	Source             Link // the first of Credited, with the word that stands before them as its Note
	Credited           []Link
	Published, Updated Date
	Tags               []Link
	Notice             string // that rows were made up
	Grown, Corrected   Link
	Contents           []Entry

	Question, Answer Text
	Boards           []*Board // those that follow the answer
	Hero             []Stat
	Standing         Standing
	Notes            []Block
	Stats            []Stat
	Comparisons      []*Comparison
	Charts           []*Chart
	Tables           []*Table
	Method, Caveats  []Text
	Checks           Checks
	Updates          []Update // newest first
	Corrections      *Corrections
	Planned          []string
	Sources          []Source
	Data             []DataSet
	Downloads        []Link
	Citation, BibTeX string
	Related          []Teaser
}

// Banner is a warning that stands above all else on a page. Without a heading there is none.
type Banner struct {
	Heading string
	Points  []string
}

// Standing tells how much of a study can be checked, and what the checks found.
type Standing struct {
	Summary     string
	Findings    Link
	Recountable bool
}

// Stat is one labelled number.
type Stat struct {
	Label      string
	Value      Span
	Fraction   Span
	Detail     Text // the interval and n
	Note       Text
	Provenance Provenance
	Disputes   []Claim
	Findings   []Link
	Badge      Badge
}

// Frame is what stands around a chart or a table.
type Frame struct {
	Anchor     string
	Self       string
	Title      string
	Subtitle   Text
	Note       Text
	Remarks    []string
	Disputes   []Claim
	Findings   []Link
	Source     string // the titles of Sources
	Sources    []Link
	Provenance []Provenance
	Downloads  []Download // of a table or a leaderboard
}

// Table is a table with its title and source.
type Table struct {
	Frame
	Grid Grid
}

// Grid is the cells of a table.
type Grid struct {
	Label      string
	Columns    []Column
	Lead, Rows []Row // Lead and Total keep their places when Rows are sorted
	Total      Row
	// NameColumns is how many columns, from the first, name a row and stay in view with it. 0 stands for 1.
	NameColumns int
}

// Column is a heading of a Grid.
type Column struct {
	Label   string
	Numeric bool
	Copied  bool // from the rows, beside columns that are recomputed
}

// Row is a line of a Grid.
type Row []Cell

// Cell is a value in a Grid.
type Cell struct {
	Span
	Header bool
	Sort   string // the number that it sorts by
	Class  string
}

// Source is where figures came from.
type Source struct {
	Link
	Facts string
	Files []Link
}

// DataSet tells how rows were read, and which were left out.
type DataSet struct {
	Anchor     string
	Name       string
	Provenance Provenance
	Steps      []Step
	Notes      []string
	Rows       []Link
	FileCount  string
	Files      []RawFile
	MoreFiles  string
}

// Step is one change in the number of rows.
type Step struct {
	Reason, Removed, Rows string
	Width                 string // of its bar, in percent
}

// RawFile is a file that rows were read from.
type RawFile struct {
	Link
	SHA256 string
}

// Accounts is the page that explains each number of a study.
type Accounts struct {
	Page
	Banner    Banner
	Study     Link
	Notice    string
	Contents  []Entry
	Groups    []AccountGroup
	Data      []DataSet
	Downloads []Link
	HasParts  bool // figures/parts.json and its parts are published beside the page
}

// AccountGroup is the numbers of one chart or table, or the stats.
type AccountGroup struct {
	Anchor   string
	Title    string
	Back     string
	Accounts []Account
	Rendered []string // further accounts, as the HTML that the template Account made of them
}

// Account is all that stands behind one number.
type Account struct {
	ID, Name, Display string
	Provenance        Provenance
	Recipe            string
	Facts             []Fact
	Data, Rows        Link
	Notes             []string
	Disputes          []Claim
	Findings          []Link
}

// Fact is a labelled line of an Account or a Comparison.
type Fact struct {
	Label string
	Value Text
}
