package figures

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

const mismatchHint = "find out which is wrong; to publish both, add `disputed: <reason>`"

// pendingClaim waits for its figure to be placed, which gives it an id.
type pendingClaim struct {
	evidence.Claim
	figure *Figure
}

// expect checks the cells that share their first depth keys against what was printed for them.
func (b *builder) expect(e *study.Expect, data *study.DataSet, cells []cell, depth int) {
	if e == nil || len(cells) == 0 {
		return
	}
	for _, expectation := range e.Printed {
		b.check(cells[0].figure, expectation)
	}
	if !e.Field.IsZero() {
		b.expectFromRows(e, data, cells)
	}
	if len(e.ByValue) == 0 {
		return
	}
	byName, known := map[string][]cell{}, map[string]bool{}
	for _, c := range cells {
		key := c.keys[depth]
		byName[key.name] = append(byName[key.name], c)
		known[key.value.String()] = true
	}
	field := cells[0].keys[depth].field
	for _, keyed := range e.ByValue {
		name := keyed.Key.Text
		if level, ok := match(b.sets[data.Name].Frame, field, keyed.Key); ok {
			name = b.Labels.Name(field, level)
		} else if name == "total" {
			name = totalName
		}
		if byName[name] == nil {
			b.diags.Error(keyed.Key.Pos, diag.CodeUnknownValue, fmt.Sprintf("a figure is expected for %s = %q, and there is none", field, keyed.Key.Text), diag.Suggest(keyed.Key.Text, slices.Sorted(maps.Keys(known))))
		}
		b.expect(keyed.Expect, data, byName[name], depth+1)
	}
}

func (b *builder) check(f *Figure, e study.Expectation) {
	recomputed, holds := compare(f, e)
	claim := evidence.Claim{Origin: evidence.FromExpect, Printed: e.Text, Recomputed: recomputed, Status: evidence.Matched}
	subject := f.Subject()
	if e.Part != study.ExpectValue {
		claim.Name, subject = e.Part, "the "+e.Part+" of "+subject
	}
	if !holds {
		if claim.Reason = cmp.Or(e.Disputed, f.disputed); claim.Reason == "" {
			b.diags.Error(e.Pos, diag.CodeMismatch, fmt.Sprintf("%s is %s by the rows, but %s was expected", subject, recomputed, e.Text), mismatchHint)
			return
		}
		claim.Status, f.Disputed = evidence.Disputed, true
	}
	b.pending = append(b.pending, pendingClaim{claim, f})
}

// compare sets one part of a figure against a printed one, and prints that part closely enough to show a difference.
func compare(f *Figure, e study.Expectation) (recomputed string, holds bool) {
	value, unit := f.Value, f.Unit
	switch {
	case e.Part == study.ExpectN:
		value, unit = f.N, units.Count
	case e.Part == study.ExpectSE:
		value = f.SE
	case e.Part != study.ExpectValue && f.CI == nil:
		value = nil
	case e.Part == study.ExpectLow:
		value = &f.CI[0]
	case e.Part == study.ExpectHigh:
		value = &f.CI[1]
	case e.Part == study.ExpectHalfWidth:
		value = new((f.CI[1] - f.CI[0]) / 2)
	}
	if value == nil {
		return units.NoValue, false
	}
	fraction, hasFraction := f.Part(evidence.PartFraction)
	hasFraction = hasFraction && e.Part == study.ExpectValue
	holds = (!e.HasNumber || e.Holds(*value, unit)) && (!e.HasFraction || (hasFraction && e.HoldsFraction(*f.K, *f.N)))
	format := units.Format{Unit: unit, Signed: f.Format().Signed && e.Part == study.ExpectValue}
	if e.HasNumber && !e.HasFraction {
		format.Decimals = new(max(0, e.Decimals))
		if !holds && *value != units.Round(*value, *format.Decimals) {
			*format.Decimals++
		}
		if e.Unit == "" && (unit == units.Rate || unit == units.Change || unit == units.Points) {
			format.Unit = units.Score
		}
	}
	if recomputed = format.Show(*value); hasFraction && (e.HasFraction || f.Unit == units.Rate) {
		recomputed += " (" + fraction + ")"
	}
	return recomputed, holds
}

// expectFromRows checks each cell against the figure that its own rows print.
func (b *builder) expectFromRows(e *study.Expect, data *study.DataSet, cells []cell) {
	frame := b.sets[data.Name].Frame
	for _, c := range cells {
		if slices.ContainsFunc(c.keys, func(key category) bool { return key.total }) {
			continue
		}
		checked := false
		for _, group := range frame.Split(frame.Select(c.figure.Recipe.Where), e.Field.Text) {
			value, pos := group.Values[0], frame.Pos(group.Rows[0])
			if value.Kind == scalar.Missing {
				continue
			}
			text := value.String()
			printed, err := units.Parse(text)
			if checked = true; err != nil {
				b.diags.Error(pos, diag.CodeWrongType, fmt.Sprintf("%q is %.60q here, which is no printed figure", e.Field.Text, text), "correct the row, or define a field that is nil there")
				return
			}
			if printed.Decimals = min(printed.Decimals, mostPrintedDecimals); printed.Unit == "" {
				printed = printed.Scaled(e.Scale)
			}
			b.check(c.figure, study.Expectation{Printed: printed, Pos: pos, Part: study.ExpectValue, Disputed: e.Disputed})
		}
		if !checked && c.figure.Rows > 0 {
			b.pending = append(b.pending, pendingClaim{evidence.Claim{Origin: evidence.FromExpect, Printed: units.NoValue, Status: evidence.Unchecked, Reason: "Its rows print no figure."}, c.figure})
		}
	}
}

// mostPrintedDecimals stops a figure stored at full precision from failing on the last bit of a float.
const mostPrintedDecimals = 10

// Claims lists what was printed elsewhere, under the names that figures have now.
func (r *Result) Claims() []evidence.Claim {
	claims := make([]evidence.Claim, len(r.pending))
	for i, pending := range r.pending {
		claims[i] = pending.Claim
		if f := pending.figure; f != nil {
			claims[i].Figure, claims[i].Name = f.ID, cmp.Or(f.Name, f.Subject())
			if pending.Name != "" {
				claims[i].Name += " (" + pending.Name + ")"
			}
		}
	}
	return claims
}
