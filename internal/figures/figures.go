// Package figures takes a study's definition and its rows, and gives its stats, charts, tables and comparisons.
// It turns each into plain recipes, one for each number, has package measure replay them, and checks the
// results against what was printed elsewhere.
package figures

import (
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// Result is every number of a study. Titles and notes are as the author wrote them, {{ids}} and all.
type Result struct {
	Stats       []schema.Stat
	Charts      []schema.Chart
	Tables      []schema.Table // the leaderboards' come first, and the comparisons' last
	Comparisons []*Comparison
	Categories  map[string][]string // of each chart by `by`, in order

	Figures      []*Figure
	Named        map[string]*Figure // what text can name: stats, comparisons and their parts
	Listings     []evidence.Listing
	Copies       []evidence.Copy
	Totals       []string // the ids of the tables that end in a total
	Plots        []evidence.Plot
	Leaderboards []evidence.Leaderboard

	Labels *Labels

	claims       []pendingClaim
	disputes     Disputes
	fieldColumns map[evidence.Place]bool // the columns that show a field, and so no figures
}

// Figure is one number, with what checks need to know of it beyond its evidence.
type Figure struct {
	evidence.Figure
	Pos         diag.Pos
	Coordinates []string // its series and category, or its row and column
	Polarity    string
	Totalled    []string // the fields that its row is the total over
	Supporting  bool     // a detail of a comparison, whose tested difference speaks for it
	// ShowsInterval is set for a cell whose interval is drawn, as a table's is not.
	ShowsInterval bool

	isPlotted   bool            // its table is a chart to the author
	dispute     *study.Dispute  // why the author lets it differ from what was printed elsewhere
	keys        []category      // the values of the grouping fields that it stands for
	groupValues map[string]bool // see Differing
}

// Subject is the figure as diagnostics name it: `chart passed (Sonnet, No memory)`.
func (f *Figure) Subject() string {
	subject := f.Place.Subject()
	if f.isPlotted {
		subject = evidence.ChartPlace(f.Place.ID).Subject()
	}
	if len(f.Coordinates) > 0 {
		subject += " (" + strings.Join(f.Coordinates, ", ") + ")"
	}
	return subject
}

// builder holds the work on one study.
type builder struct {
	study  *study.Study
	sets   map[string]*measure.Set
	labels *Labels

	result   *Result
	diags    diag.List
	reported map[fault]bool
	clauses  map[fieldValue]string // of accounts: "model is “Sonnet”"
}

// fault is one cause of trouble in the rows. Many cells may meet it, and it is reported once.
type fault struct {
	code       string
	severity   diag.Severity
	definition diag.Pos // of the field or figure that meets it
}

// Compute works out every figure whose data set is in sets. The others have been reported already, and are left out.
func Compute(s *study.Study, sets map[string]*measure.Set) (*Result, diag.List) {
	labels, diags := matchLabels(s, sets)
	result := &Result{
		Categories:   map[string][]string{},
		Named:        map[string]*Figure{},
		Labels:       labels,
		fieldColumns: map[evidence.Place]bool{},
	}
	b := &builder{
		study:    s,
		sets:     sets,
		labels:   labels,
		result:   result,
		diags:    diags,
		reported: map[fault]bool{},
		clauses:  map[fieldValue]string{},
	}

	for i := range s.Stats {
		b.addStat(&s.Stats[i])
	}
	for i := range s.Leaderboards {
		b.addLeaderboard(&s.Leaderboards[i])
	}
	for i := range s.Charts {
		b.addChart(&s.Charts[i], i+1)
	}
	for i := range s.Tables {
		b.addTable(&s.Tables[i])
	}
	for i := range s.Comparisons {
		b.addComparison(&s.Comparisons[i])
	}
	b.settleMismatches()
	b.judgeComparisons()
	return result, b.diags
}

// frameOf gives the rows of a data set that was loaded.
func (b *builder) frameOf(data *study.DataSet) *measure.Frame {
	return b.sets[data.Name].Frame
}

// place gives a figure its id and its place in the document.
func (b *builder) place(f *Figure, id string, place evidence.Place) {
	f.ID = id
	f.Place = place
	b.result.Figures = append(b.result.Figures, f)
}
