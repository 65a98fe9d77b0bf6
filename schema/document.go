package schema

import "github.com/recount/recount/internal/diag"

type (
	// Diagnostics is what Parse and Validate found. Its HasErrors method says whether the document is invalid.
	Diagnostics = diag.List
	// Diagnostic is one fault or doubt. Its message opens with a JSON path such as study.stats[1].value.
	Diagnostic = diag.Diagnostic
	// Pos is a file, line and column.
	Pos = diag.Pos
)

// Version is the value of a document's "schema" key.
const Version = "agent-public-bench@1"

// The kinds of chart. Line is Recount's addition.
const (
	DotRange   = "dot-range"
	Bar        = "bar"
	GroupedBar = "grouped-bar"
	StackedBar = "stacked-bar"
	Line       = "line"
)

// The values of a polarity, which says which way is better.
const (
	LowerIsBetter  = "lower"
	HigherIsBetter = "higher"
)

// The kinds of source. All but SourceRun are Recount's additions.
const (
	SourceRun            = "run"
	SourceReconstruction = "reconstruction" // rows that were made up
	SourceCitation       = "citation"
)

// Document is one study with its sources.
type Document struct {
	Schema      string   `json:"schema"`
	GeneratedAt string   `json:"generatedAt"`
	URL         string   `json:"url"`
	Study       Study    `json:"study"`
	Sources     []Source `json:"sources"`
	// ShownNumbers and Growth are Recount's additions, in a frozen release.
	ShownNumbers []ShownNumber `json:"shownNumbers,omitempty"`
	Growth       *Growth       `json:"growth,omitempty"`
	unknown
	positions map[path]Pos // of each value, where the document was parsed
}

// ShownNumber is how a page printed a number, where its unit does not tell: "83.3%" for a cell of 0.8333.
type ShownNumber struct {
	Path  string  `json:"path"` // as Number has it
	Value float64 `json:"value"`
	Text  string  `json:"text"`
	unknown
}

// Study is a question, its answer and the figures behind it.
type Study struct {
	Slug        string   `json:"slug"`
	Title       string   `json:"title"`
	SEOTitle    string   `json:"seoTitle,omitempty"`
	Description string   `json:"description,omitempty"`
	Question    string   `json:"question,omitempty"`
	Answer      string   `json:"answer,omitempty"`
	Date        string   `json:"date"`
	Updated     string   `json:"updated,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Method      []string `json:"method,omitempty"`
	Caveats     []string `json:"caveats,omitempty"`
	SourceIDs   []string `json:"sourceIds"`
	Stats       []Stat   `json:"stats"`
	Charts      []Chart  `json:"charts"`
	Tables      []Table  `json:"tables"`
	Related     []string `json:"related,omitempty"`
	Hero        *Hero    `json:"hero,omitempty"`
	unknown
}

// Hero names the stats that lead the page.
type Hero struct {
	StatIDs []string `json:"statIds"`
	unknown
}

// Stat is one labelled number. Value is nil where there was nothing to measure.
type Stat struct {
	ID      string      `json:"id"`
	Label   string      `json:"label"`
	Value   *float64    `json:"value"`
	Unit    string      `json:"unit"`
	Display string      `json:"display"`
	N       *float64    `json:"n,omitempty"`
	CI      *[2]float64 `json:"ci,omitempty"`
	Note    string      `json:"note,omitempty"`
	unknown
}

// Chart is one or more series of points over shared categories.
type Chart struct {
	ID        string   `json:"id"`
	Title     string   `json:"title"`
	Subtitle  string   `json:"subtitle,omitempty"`
	Kind      string   `json:"kind"`
	Unit      string   `json:"unit"`
	Polarity  string   `json:"polarity,omitempty"` // LowerIsBetter, HigherIsBetter or ""
	Whisker   string   `json:"whisker,omitempty"`  // "ci95", or another level such as "ci90"
	Series    []Series `json:"series"`
	Note      string   `json:"note,omitempty"`
	SourceIDs []string `json:"sourceIds,omitempty"`
	unknown
}

// Series is the points of one colour. It leaves out a category in which it has no value.
type Series struct {
	Name   string  `json:"name"`
	Points []Point `json:"points"`
	unknown
}

// Point is one series' value in one category.
type Point struct {
	Label     string   `json:"label"`
	Value     float64  `json:"value"`
	Lo        *float64 `json:"lo,omitempty"`
	Hi        *float64 `json:"hi,omitempty"`
	N         *float64 `json:"n,omitempty"`
	Highlight bool     `json:"highlight,omitempty"`
	unknown
}

// Table is rows of cells under typed columns.
type Table struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
	unknown
}

// Column describes the cells that rows keep under Key.
type Column struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Unit  string `json:"unit"`
	unknown
}

// Row maps a column's key to a string, a float64, or nil for no value.
type Row map[string]any

// Source says where figures came from.
type Source struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Kind    string   `json:"kind"` // such as SourceRun
	Date    string   `json:"date,omitempty"`
	URL     string   `json:"url,omitempty"`
	License string   `json:"license,omitempty"`
	Note    string   `json:"note,omitempty"`
	Data    []string `json:"data,omitempty"`
	unknown
}

// unknown holds the members of an object that the schema does not name, as the text between its braces.
// Parse fills it and Marshal writes it back.
type unknown struct{ members string }

func (u *unknown) unknownMembers() *string { return &u.members }

// object is any of the structs above.
type object interface{ unknownMembers() *string }
