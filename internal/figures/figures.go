// Package figures takes a study's definition and its rows, and gives its stats, charts, tables and comparisons.
// It turns each into plain recipes, one for each number, has package measure replay them, and checks the
// results against what was printed elsewhere.
package figures

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// Result is every number of a study. Titles and notes are as the author wrote them, {{ids}} and all.
type Result struct {
	Stats       []schema.Stat
	Charts      []schema.Chart
	Tables      []schema.Table // the comparisons' come last
	Comparisons []*Comparison
	Categories  map[string][]string // of each chart by `by`, in order

	Figures  []*Figure
	Named    map[string]*Figure // what text can name: stats, comparisons and their parts
	Listings []evidence.Listing

	Labels *Labels

	pending      []pendingClaim
	plainColumns map[[2]string]bool // by table and key: the columns that show a field
}

// Figure is one number, with what checks need to know of it beyond its evidence.
type Figure struct {
	evidence.Figure
	Pos         diag.Pos
	Coordinates []string // its series and category, or its row and column
	Polarity    string
	Totalled    []string // the fields that its row is the total over
	Supporting  bool     // a detail of a comparison, whose tested difference speaks for it

	disputed string
}

// Subject is the figure as diagnostics name it: `chart passed (Sonnet, No memory)`.
func (f *Figure) Subject() string {
	subject := f.Place.Kind + " " + f.Place.ID
	if len(f.Coordinates) > 0 {
		subject += " (" + strings.Join(f.Coordinates, ", ") + ")"
	}
	return subject
}

const mostValuesForDirectional = 2

type builder struct {
	*Result
	study    *study.Study
	sets     map[string]*measure.Set
	diags    diag.List
	reported map[fault]bool
}

// fault is one cause of trouble in the rows, which many cells may meet.
type fault struct {
	code    string
	measure diag.Pos
}

// Compute works out every figure whose data set is in sets. The others have been reported already, and are left out.
func Compute(s *study.Study, sets map[string]*measure.Set) (*Result, diag.List) {
	b := &builder{Result: &Result{Named: map[string]*Figure{}, Categories: map[string][]string{}, plainColumns: map[[2]string]bool{}}, study: s, sets: sets, reported: map[fault]bool{}}
	b.Labels = matchLabels(s, sets, &b.diags)
	for i := range s.Stats {
		b.stat(&s.Stats[i])
	}
	for i := range s.Charts {
		b.chart(&s.Charts[i])
	}
	for i := range s.Tables {
		b.table(&s.Tables[i])
	}
	for i := range s.Comparisons {
		b.comparison(&s.Comparisons[i])
	}
	b.judgeClaims()
	return b.Result, b.diags
}

func (b *builder) stat(def *study.Stat) {
	selection, ok := b.selection(&def.Figure)
	if !ok {
		return
	}
	figure, ok := b.figure(&def.Figure, selection.recipe())
	if !ok {
		return
	}
	b.add(figure, evidence.StatID(def.ID), evidence.Place{Kind: evidence.InStat, ID: def.ID})
	if figure.Value == nil {
		b.diags.Warn(def.Pos, diag.CodeNoValue, fmt.Sprintf("stat %s has no value: there is nothing to measure or to divide by in its %s", def.ID, units.Plural(figure.Rows, "row")),
			"check that `where` selects the rows you mean")
	}
	b.expect(def.Expect, def.Data, []cell{{figure: figure}}, 0)
	stat := figure.Stat()
	stat.ID, stat.Label, stat.Note = def.ID, def.Label, def.Note.Text
	b.Stats, b.Named[def.ID] = append(b.Stats, stat), figure
}

// figure makes one number: by the recipe, or as quoted.
func (b *builder) figure(def *study.Figure, r recipe.Figure) (*Figure, bool) {
	return b.describe(def, b.evaluate(def, r))
}

// outcome is a recipe and what came of it.
type outcome struct {
	recipe   recipe.Figure
	estimate evidence.Estimate
	faults   diag.List
}

// evaluate is the one step that may run concurrently.
func (b *builder) evaluate(def *study.Figure, r recipe.Figure) outcome {
	o := outcome{recipe: r}
	if def.Data != nil {
		o.estimate, o.faults = b.sets[def.Data.Name].Frame.Evaluate(r)
	}
	return o
}

func (b *builder) describe(def *study.Figure, o outcome) (*Figure, bool) {
	f := &Figure{Pos: def.Pos, Polarity: def.Polarity, disputed: def.Disputed, Figure: evidence.Figure{
		Provenance: b.study.Provenance(def.Source, def.Data), Source: def.Source, Unit: def.Unit, Decimals: def.Decimals,
	}}
	if def.Quoted != nil {
		f.quote(def.Quoted)
		return f, true
	}
	r, estimate, faults := o.recipe, o.estimate, o.faults
	for _, d := range faults {
		cause := fault{d.Code, r.Measure.Field.Pos}
		if !b.reported[cause] {
			b.reported[cause] = true
			b.diags = append(b.diags, d)
		}
	}
	b.warnOfLumping(def, r)
	f.Recipe, f.Estimate, f.Account = &r, estimate, b.account(def.Data, r)
	f.Display = f.Printed()
	f.Directional = f.Value != nil && f.Basis <= mostValuesForDirectional && (!r.Measure.IsTally() || r.As != "")
	if f.Unit == units.Rate && f.Value != nil && (*f.Value < 0 || *f.Value > 1) {
		if cause := (fault{diag.CodeOutOfRange, def.Pos}); !b.reported[cause] {
			b.reported[cause] = true
			b.diags.Error(def.Pos, cause.code, fmt.Sprintf("this figure is shown as a rate, and its value is %s", units.Number(*f.Value)), "a rate lies between 0 and 1; choose another `unit`, or scale the field under `fields`")
		}
		return f, false
	}
	return f, len(faults) == 0
}

// warnOfLumping says once for each field when rows that lack it are counted as one task, cluster or group.
func (b *builder) warnOfLumping(def *study.Figure, r recipe.Figure) {
	m, frame := r.Measure, b.sets[def.Data.Name].Frame
	for _, field := range recipe.Given(m.Any, m.By, m.Task, m.Cluster) {
		cause := fault{diag.CodeMissingGroup, field.Pos}
		if b.reported[cause] {
			continue
		}
		rows, column := frame.Select(r.Where), frame.Column(field.Text)
		if at := slices.IndexFunc(rows, func(row int32) bool { return column.Value(int(row)).Kind == scalar.Missing }); at >= 0 {
			b.reported[cause] = true
			b.diags.Warn(frame.Pos(rows[at]), cause.code, fmt.Sprintf("%q is missing here, and all rows that lack it count as one more %s", field.Text, field.Text),
				"give them their values, or `exclude` them with a reason", diag.Related{Pos: field.Pos, Message: "named here"})
		}
	}
}

// quote keeps the digits that the source printed: 0.700 is not 0.7, and 0.38 is not 0.380.
func (f *Figure) quote(printed *units.Printed) {
	f.Account = "Quoted from its source. No rows were available to recompute it."
	if printed.HasFraction {
		f.K, f.N, f.Value = &printed.K, &printed.N, new(printed.K/printed.N)
		if f.Display = f.Printed(); printed.HasNumber || f.Unit != units.Rate {
			f.Display = printed.Text
		}
		f.Value = new(f.Format().Stored(*f.Value))
		return
	}
	if f.Decimals == nil {
		f.Decimals = new(max(0, printed.Decimals))
	}
	f.Value = &printed.Value
	if f.Display = f.Format().Show(printed.Value); printed.Decimals < 0 && (printed.Unit == "" || printed.Unit == f.Unit) {
		if f.Display = printed.Text; printed.Unit == "" && f.Unit == units.USD { // "131k" is not known to be 131,000
			f.Display = "$" + f.Display
		}
	}
}

func (b *builder) add(f *Figure, id string, place evidence.Place) {
	f.ID, f.Place = id, place
	b.Figures = append(b.Figures, f)
}
