package evidence

import (
	"strings"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// The parts of a figure that a page or a table cell can show.
const (
	PartDisplay  = "display"
	PartValue    = "value"
	PartSize     = "size" // the value without its sign, for "63.8% below"
	PartFraction = "fraction"
	PartN        = "n"
	PartCI       = "ci"
	PartP        = "p"
	PartMargin   = "margin" // the size of the farther bound, rounded up
)

// Figure is one number of the document, with all that stands behind it.
type Figure struct {
	ID         string            `json:"id"` // unique in the study, and safe in a URL or an HTML id
	Place      Place             `json:"place"`
	Headings   map[string]string `json:"headings,omitempty"` // of a cell: the cells that name its row, by column key
	Name       string            `json:"name"`               // for people: "Pass rate: Sonnet, No memory"
	Provenance Provenance        `json:"provenance"`
	Source     string            `json:"source"`
	Recipe     *recipe.Figure    `json:"recipe,omitempty"` // left out where the figure is reported
	Account    string            `json:"account"`          // the recipe in words

	Estimate
	Unit     string `json:"unit"`
	Decimals *int   `json:"decimals,omitempty"` // the author's, in place of the unit's
	Show     string `json:"show,omitempty"`     // the part that a text cell holds: fraction, ci or p
	Display  string `json:"display"`

	Directional bool `json:"directional,omitempty"` // rests on one or two values
	Disputed    bool `json:"disputed,omitempty"`    // a Claim about it does not hold
}

// The methods behind an interval or a test.
const (
	Wilson          = "wilson"
	ClopperPearson  = "clopper-pearson"
	ClusteredWilson = "clustered-wilson"
	StudentT        = "t"
	ClusteredT      = "clustered-t"
	OrderStatistics = "order-statistics"
	PairedT         = "paired-t"
	SignTest        = "sign-test"
	Newcombe        = "newcombe-fisher"
	Welch           = "welch"
	Bootstrap       = "bootstrap"
)

// MethodNames gives each method's name for a reader.
var MethodNames = map[string]string{
	Wilson:          "Wilson score interval",
	ClopperPearson:  "Clopper-Pearson exact interval",
	ClusteredWilson: "Wilson interval on the effective sample size",
	StudentT:        "Student's t interval",
	ClusteredT:      "t interval with a cluster-robust standard error",
	OrderStatistics: "order-statistic interval",
	PairedT:         "paired t over tasks",
	SignTest:        "sign test over tasks",
	Newcombe:        "Newcombe's interval and Fisher's exact test",
	Welch:           "Welch's t",
	Bootstrap:       "seeded percentile bootstrap",
}

// Estimate is what a recipe gives, unrounded.
type Estimate struct {
	Value   *float64    `json:"value"`       // nil where there is nothing to measure or to divide by
	K       *float64    `json:"k,omitempty"` // the numerator, where Value is K over N
	N       *float64    `json:"n,omitempty"`
	CI      *[2]float64 `json:"ci,omitempty"`
	SE      *float64    `json:"se,omitempty"`
	P       *float64    `json:"p,omitempty"`
	Method  string      `json:"method,omitempty"`
	Rows    int         `json:"rows,omitempty"`    // selected by the filter
	Missing int         `json:"missing,omitempty"` // of those, the rows that lack a value
	Notes   []string    `json:"notes,omitempty"`
	Basis   int         `json:"-"` // how many values it rests on; of two sides, the fewer
}

// Bounds are the two ends of the interval, or nil where there is none.
func (e *Estimate) Bounds() (lo, hi *float64) {
	if e.CI == nil {
		return nil, nil
	}
	return &e.CI[0], &e.CI[1]
}

// Format is how the figure's values are stored and shown.
func (f *Figure) Format() units.Format {
	format := units.Format{Unit: f.Unit, Decimals: f.Decimals, Signed: f.Recipe != nil && f.Recipe.As == recipe.AsDifference}
	if f.N != nil {
		format.N = *f.N
	}
	return format
}

// The marks that a doubtful value carries wherever it is shown.
const (
	FlagDisputed    = "disputed"
	FlagDirectional = "directional"
)

// Flag is the mark that follows one part of the figure, or "". The figure may be nil.
func (f *Figure) Flag(part string) string {
	switch {
	case f == nil || part == PartN || part == PartCI || part == PartP:
	case f.Disputed:
		return FlagDisputed
	case f.Directional:
		return FlagDirectional
	}
	return ""
}

// Part prints one part of the figure; ok is false where it has no such part.
func (f *Figure) Part(part string) (text string, ok bool) {
	switch {
	case part == PartDisplay:
		return f.Display, true
	case part == PartValue && f.Value != nil && f.Recipe == nil && !strings.Contains(f.Display, "/") && f.Display != "":
		return f.Display, true // with the digits that its source printed
	case part == PartValue && f.Value != nil:
		return f.Format().Show(*f.Value), true
	case part == PartSize && f.Value != nil:
		return f.Format().ShowSize(*f.Value), true
	case part == PartFraction && f.K != nil && f.N != nil:
		return units.Fraction(*f.K, *f.N), true
	case part == PartN && f.N != nil:
		return units.Number(*f.N), true
	case part == PartCI && f.CI != nil:
		return f.Format().Interval(f.CI[0], f.CI[1]), true
	case part == PartMargin && f.CI != nil:
		return f.Format().ShowAtLeast(max(-f.CI[0], f.CI[1])), true
	case part == PartP && f.P != nil:
		return units.PValue(*f.P), true
	}
	return units.NoValue, false
}

// Comparison is a tested difference. Its numbers are Figures in the document's table of the same ID.
type Comparison struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Side     string `json:"side"` // the names of the two sides
	Baseline string `json:"baseline"`
	Figure   string `json:"figure"` // the tested difference

	Tasks    int `json:"tasks,omitempty"`    // measured on both sides
	Unpaired int `json:"unpaired,omitempty"` // on one side alone, and left out
	*Pairs

	Claim     string      `json:"claim,omitempty"` // higher, lower or equivalent
	AdjustedP *float64    `json:"adjustedP,omitempty"`
	Margin    *float64    `json:"margin,omitempty"`
	CI90      *[2]float64 `json:"ci90,omitempty"` // the interval that equivalence is judged by
	Verdict   string      `json:"verdict"`
}

// The claims that a comparison can make.
const (
	Higher     = "higher"
	Lower      = "lower"
	Equivalent = "equivalent"
)

// Alpha is the p-value below which a difference counts as found.
const Alpha = 0.05

// EquivalenceLevel is that of the interval which must lie inside a margin of equivalence.
const EquivalenceLevel = 0.9

// Supported reports whether the comparison's claim, if it makes one, follows from its numbers and the tested difference.
func (c *Comparison) Supported(difference float64) bool {
	switch c.Claim {
	case "":
		return true
	case Equivalent:
		return c.CI90 != nil && c.Margin != nil && -*c.Margin < c.CI90[0] && c.CI90[1] < *c.Margin
	}
	return c.AdjustedP != nil && *c.AdjustedP < Alpha && ((c.Claim == Higher && difference > 0) || (c.Claim == Lower && difference < 0))
}

// Pairs counts the attempts that agree on the fields By, by how the side's value stands to the baseline's.
type Pairs struct {
	By     []string `json:"pairedBy"`
	Lower  int      `json:"lower"`
	Higher int      `json:"higher"`
	Tied   int      `json:"tied"`
}
