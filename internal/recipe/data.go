package recipe

import (
	"cmp"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
)

// How much of a data set is published.
const (
	PublishFields = "fields"
	PublishRaw    = "raw"
	PublishNone   = "none"
)

// CutShortSkip is the value of Data.CutShort that drops a torn last line.
const CutShortSkip = "skip"

// The values of Data.Reading. Empty is ReadingLogged.
const (
	ReadingLogged  = "logged"  // every attempt in a harness's files, as it was written
	ReadingSettled = "settled" // less what retries replace, and scores and costs that the harness does not stand by
)

// The values of Data.Decimal.
const (
	DecimalPoint = "point"
	DecimalComma = "comma"
)

// The values of Dedupe.Keep.
const (
	KeepFirst = "first"
	KeepLast  = "last"
)

// The values of Dedupe.Order.
const (
	OrderName    = "name"    // run10 comes before run9
	OrderNatural = "natural" // and here after it
)

// Data makes a table of rows from files. Its steps run in the order of its fields.
type Data struct {
	Name string   `json:"name"`
	Pos  diag.Pos `json:"-"`

	Files     []Word `json:"files"`
	Format    Word   `json:"format,omitzero"`     // a name in the catalog; told from the content by default
	Score     Word   `json:"score,omitzero"`      // which of a harness's scorers, metrics or filters
	Reading   string `json:"reading,omitempty"`   // of a harness's files
	CutShort  string `json:"cutShort,omitempty"`  // CutShortSkip, or empty
	Delimiter string `json:"delimiter,omitempty"` // of a CSV file whose own is ambiguous
	Decimal   string `json:"decimal,omitempty"`   // for a CSV file whose numbers are ambiguous
	Multiline *bool  `json:"multiline,omitempty"` // whether a CSV cell can hold a line break, if that is said
	Rows      Word   `json:"rows,omitzero"`
	Value     Word   `json:"value,omitzero"` // the field that holds each single value at the end of Rows
	// Tables says that a JSON object that is a table, by columns or the like, stands for its rows. No author writes
	// it: a build finds it out.
	Tables bool `json:"tables,omitempty"`
	// Verbatim lists the fields that hold printed figures, whose last zeros say how precise they are.
	Verbatim []string `json:"verbatim,omitempty"`
	// IDs lists the fields that tell rows or groups apart, in which 1.1 and 1.10 are two values.
	IDs []string `json:"ids,omitempty"`
	// Measured lists the fields that serve only as outcomes or amounts, in which PASS is true and NA is missing.
	Measured []string `json:"measured,omitempty"`
	// NAIsMissing says that NA in a CSV file is missing wherever it cannot be a word, and so to expressions too.
	NAIsMissing bool `json:"naIsMissing,omitempty"`

	Stack   *Stack      `json:"stack,omitempty"`
	Join    *Join       `json:"join,omitempty"`
	Fields  []Formula   `json:"fields,omitempty"`
	Time    Word        `json:"time,omitzero"`
	Dedupe  *Dedupe     `json:"dedupe,omitempty"`
	Exclude []Exclusion `json:"exclude,omitempty"`
	Key     []Word      `json:"key,omitempty"`
	Require []Word      `json:"require,omitempty"`
	Fill    *Fill       `json:"fill,omitempty"`
	Group   *Group      `json:"group,omitempty"`
	Design  Design      `json:"design,omitzero"`
	Publish string      `json:"publish"`

	// KeyIsImplied says that Key was taken from Design, for a message about it.
	KeyIsImplied bool `json:"-"`
}

// Stack turns each row into one for each of Fields, which has that field's label in Name and its value in Value.
type Stack struct {
	Fields []StackedField `json:"fields"`
	Name   Word           `json:"name"`
	Value  Word           `json:"value"`
}

// StackedField is a field that becomes a row. Its label is its name, unless the author gave another.
type StackedField struct {
	Label string `json:"label"`
	Field Word   `json:"field"`
}

// Join adds the fields of the one matching row of another data set.
type Join struct {
	Data Word   `json:"data"`
	On   []Word `json:"on"`
}

// Formula defines a field by an expression.
type Formula struct {
	Name string `json:"name"`
	Expr Word   `json:"expr"`
}

// Dedupe keeps one of the rows that agree on By.
type Dedupe struct {
	By            []Word  `json:"by"`
	Keep          string  `json:"keep"`                    // KeepFirst or KeepLast
	WithinSeconds float64 `json:"withinSeconds,omitempty"` // 0 for any distance in time
	Order         string  `json:"order,omitempty"`         // of the files; by name if empty
}

// Exclusion drops the rows for which When is true.
type Exclusion struct {
	When   Word   `json:"when"`
	Reason string `json:"reason"`
}

// Fill adds a row for each attempt that a design plans and that is absent.
type Fill struct {
	Pos    diag.Pos `json:"-"`
	Design Design   `json:"design"` // of the rows before any Group
	// Outcomes are the fields that stay missing in those rows, even where each task or condition has one value of them.
	Outcomes []string `json:"outcomes,omitempty"`
}

// Group replaces the rows by one for each value of By.
type Group struct {
	By     []Word       `json:"by"`
	Fields []GroupField `json:"fields"`
}

// GroupField is a field of a grouped row.
type GroupField struct {
	Name    string  `json:"name"`
	Measure Measure `json:"measure"`
}

// Design says which fields play which part in the experiment. Each is optional.
type Design struct {
	Task      Word   `json:"task,omitzero"`
	Condition Word   `json:"condition,omitzero"`
	Repeat    Word   `json:"repeat,omitzero"`
	Within    []Word `json:"within,omitempty"`
	Repeats   int    `json:"repeats,omitempty"`
	// RepeatsBy plans the repeats for each value of the first Within field, where experiments differ.
	RepeatsBy map[string]int `json:"repeatsBy,omitempty"`
}

// Fields lists the fields that the design names.
func (d Design) Fields() []Word { return append(Given(d.Task, d.Condition, d.Repeat), d.Within...) }

// RepeatsIn is what the design plans for an experiment with some values of Within, or 0 if it does not say.
func (d Design) RepeatsIn(experiment []scalar.Value) int {
	if len(experiment) == 0 {
		return d.Repeats
	}
	return cmp.Or(d.RepeatsBy[experiment[0].String()], d.Repeats)
}
