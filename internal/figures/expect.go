package figures

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// looseDecimals is as far as edition 1 compares a figure that the rows print. In any edition it is how near to 0 the
// noise of a float, such as 5.6e-17, has to be.
const looseDecimals = 10

// keyedFigure is a figure with the values of the grouping fields that it stands for.
type keyedFigure struct {
	keys   []category
	figure *Figure
}

// checkExpected checks the figures of one definition against its `expect`.
func (b *builder) checkExpected(def *study.Figure, figures []keyedFigure) {
	groupValues := map[string]bool{}
	for _, keyed := range figures {
		keyed.figure.keys = keyed.keys
		keyed.figure.groupValues = groupValues
		for _, key := range keyed.keys {
			groupValues[key.written()] = true
			groupValues[key.name] = true
		}
	}
	b.checkGroup(def.Expect, def.Data, figures, 0)
}

// checkGroup checks the figures that share their first depth keys against what was printed for them.
// In `expect: {a: {t1: 2}}`, the mapping under a is at depth 1.
func (b *builder) checkGroup(expect *study.Expect, data *study.DataSet, figures []keyedFigure, depth int) {
	if expect == nil || len(figures) == 0 {
		return
	}
	for _, expectation := range expect.Printed {
		b.checkExpectation(figures[0].figure, expectation)
	}
	if !expect.Field.IsZero() {
		b.checkPrintedInRows(expect, b.frameOf(data), figures)
	}
	if len(expect.ByValue) > 0 {
		b.checkByValue(expect.ByValue, data, figures, depth)
	}
}

// checkByValue splits figures by their key at depth, and checks each group that has an expectation.
func (b *builder) checkByValue(expects []study.KeyedExpect, data *study.DataSet, figures []keyedFigure, depth int) {
	byName := map[string][]keyedFigure{}
	known := map[string]bool{}
	for _, f := range figures {
		key := f.keys[depth]
		byName[key.name] = append(byName[key.name], f)
		known[key.value.String()] = true
	}

	field := figures[0].keys[depth].field
	for _, keyed := range expects {
		name, meansTotal := b.categoryName(data, field, keyed.Key)
		group := byName[name]
		// A row may have the name of the total.
		meant := lists.Where(group, func(f keyedFigure) bool { return f.keys[depth].total == meansTotal })
		if len(meant) > 0 {
			group = meant
		}
		if group == nil {
			message := fmt.Sprintf("`expect` has a number for %s = %q, "+
				"but the figure has no such group", field, keyed.Key.Text)
			hint := diag.Suggest(keyed.Key.Text, slices.Sorted(maps.Keys(known)))
			b.diags.Error(keyed.Key.Pos, diag.CodeUnknownValue, message, hint)
			continue
		}
		b.checkGroup(keyed.Expect, data, group, depth+1)
	}
}

// categoryName is the name of the category that an author means by a value, by a label or by "total".
func (b *builder) categoryName(data *study.DataSet, field string, key study.Literal) (name string, isTotal bool) {
	if value, ok := matchLiteral(b.frameOf(data), field, key); ok {
		return b.labels.Name(field, value), false
	}
	if key.Text == "total" {
		return TotalRowName, true
	}
	return key.Text, false
}

// checkPrintedInRows checks each figure, but for totals, against what its own rows print in a field.
func (b *builder) checkPrintedInRows(expect *study.Expect, frame *measure.Frame, figures []keyedFigure) {
	for _, keyed := range figures {
		if slices.ContainsFunc(keyed.keys, func(key category) bool { return key.total }) {
			continue
		}
		f := keyed.figure
		anyPrinted := false
		for _, group := range frame.Split(frame.Select(f.Recipe.Where), expect.Field.Text) {
			if group.Values[0].Kind == scalar.Missing {
				continue
			}
			pos := frame.Pos(group.Rows[0])
			printed, ok := b.readPrinted(expect, group.Values[0].String(), pos)
			if !ok {
				return
			}
			b.checkExpectation(f, b.rowExpectation(f, expect, printed, pos))
			anyPrinted = true
		}

		if !anyPrinted && f.Rows > 0 {
			b.result.claims = append(b.result.claims, pendingClaim{figure: f, claim: evidence.Claim{
				Origin:  evidence.FromExpect,
				Printed: units.NoValue,
				Status:  evidence.Unchecked,
				Reason:  "Its rows give no expected number.",
			}})
		}
	}
}

// readPrinted reads the figure that the row at pos prints.
func (b *builder) readPrinted(expect *study.Expect, text string, pos diag.Pos) (units.Printed, bool) {
	printed, err := units.Parse(text)
	if err != nil {
		message := fmt.Sprintf("%q is %.60q here, which is not a number", expect.Field.Text, text)
		b.diags.Error(pos, diag.CodeWrongType, message, "correct the row, or define a field that is nil there")
	}
	return printed, err == nil
}

// rowExpectation is what a row's printed figure asks of f: all its digits, or where that is allowed, looseDecimals.
func (b *builder) rowExpectation(f *Figure, def *study.Expect, printed units.Printed, pos diag.Pos) study.Expectation {
	upTo := func(decimals int) study.Expectation {
		e := study.Expectation{Printed: printed, Pos: pos, Part: study.ExpectValue, Disputed: def.Disputed}
		e.Decimals = min(e.Decimals, decimals)
		if e.Unit == "" {
			e.Printed = e.Scaled(def.Scale)
		}
		return e
	}
	whole, loose := upTo(printed.Decimals), upTo(looseDecimals)

	recomputed, holds := compareExpectation(f, whole)
	_, holdsLoosely := compareExpectation(f, loose)
	switch {
	case holds || !holdsLoosely:
		return whole
	case *f.Value == 0:
		return loose
	case b.study.Rules.ComparesEveryDecimal:
		return whole
	}

	const wording = "%s is %s by the rows, which agrees with %s to %d decimals and no further"
	message := fmt.Sprintf(wording, f.Subject(), recomputed, whole.Text, looseDecimals)
	b.diags.Advise(pos, diag.CodeMismatch, message, "find out which is wrong, or round the field under `fields`")
	return loose
}

// checkExpectation records one printed part of a figure as a claim. settleMismatches sees to those that do not hold.
func (b *builder) checkExpectation(f *Figure, e study.Expectation) {
	recomputed, holds := compareExpectation(f, e)
	pending := pendingClaim{figure: f, claim: evidence.Claim{
		Origin:     evidence.FromExpect,
		Printed:    e.Text,
		Recomputed: recomputed,
		Status:     evidence.Matched,
	}}
	if e.Part != study.ExpectValue {
		pending.part = e.Part
	}
	if !holds {
		pending.claim.Status = evidence.Disputed
		pending.unmet = &e
	}
	b.result.claims = append(b.result.claims, pending)
}

// compareExpectation sets one part of a figure against a printed one, and prints that part closely enough to show
// a difference.
func compareExpectation(f *Figure, e study.Expectation) (recomputed string, holds bool) {
	value := expectedPart(f, e.Part)
	if value == nil {
		return units.NoValue, false
	}
	isValue := e.Part == study.ExpectValue
	actual := units.Actual{Value: *value, Unit: f.Unit}
	if isValue {
		actual.K, actual.N = f.K, f.N
	} else if e.Part == study.ExpectN {
		actual.Unit = units.Count
	}
	printed := e.Printed
	holds = printed.Matches(actual)

	format := units.Format{Unit: actual.Unit, Signed: isValue && f.Format().Signed}
	if printed.HasNumber && !printed.HasFraction {
		format = formatLike(printed, format)
		if !holds && *value != units.Round(*value, *format.Decimals) {
			*format.Decimals++
		}
	}
	recomputed = format.Show(*value)

	fraction, hasFraction := f.Part(evidence.PartFraction)
	if isValue && hasFraction && (printed.HasFraction || f.Unit == units.Rate) {
		recomputed += " (" + fraction + ")"
	}
	return recomputed, holds
}

// expectedPart gives the exact number behind a part of a figure, or nil where it has no such part.
func expectedPart(f *Figure, part string) *float64 {
	low, high := f.Bounds()
	switch part {
	case study.ExpectValue:
		return f.Value
	case study.ExpectN:
		return f.N
	case study.ExpectSE:
		return f.SE
	case study.ExpectLow:
		return low
	case study.ExpectHigh:
		return high
	case study.ExpectHalfWidth:
		if f.CI != nil {
			return new((*high - *low) / 2)
		}
	}
	return nil
}

// formatLike makes a format print as a number was printed: beside "0.65", a rate is 0.64 and not 64%.
func formatLike(printed units.Printed, format units.Format) units.Format {
	format.Decimals = new(max(0, printed.ComparedDecimals()))
	inHundredths := format.Unit == units.Rate || format.Unit == units.Change || format.Unit == units.Points
	if printed.Unit == "" && inHundredths {
		format.Unit = units.Score
	}
	return format
}
