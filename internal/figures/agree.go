package figures

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// outcome is how a published number stands to a figure.
type outcome int

const (
	uncheckable outcome = iota // there is no such figure, or it has no such part
	agrees
	differs
)

func outcomeOf(matches bool) outcome {
	if matches {
		return agrees
	}
	return differs
}

// compareNumber sets one published number against the same part of a figure, to the figure's decimals. Where they
// differ it prints that part. The figure may be nil.
func compareNumber(f *Figure, number schema.Number) (ours string, result outcome) {
	if f == nil {
		return "", uncheckable
	}
	if f.Value == nil {
		return units.NoValue, differs
	}
	part := number.Key.Part
	if part == schema.PartFraction || part == schema.PartText {
		return compareText(f, number.Text)
	}
	exact := publishedPart(f, part)
	if exact == nil {
		return "", uncheckable
	}

	format := f.Format()
	unitFits := sameUnit(f.Unit, number.Unit)
	if part == schema.PartN {
		format = units.Format{Unit: units.Score}
		unitFits = true
	}
	if unitFits && format.StoredMatches(number.Value, *exact) {
		return "", agrees
	}
	return strconv.FormatFloat(format.Stored(*exact), 'f', -1, 64), differs
}

// publishedPart gives the exact number behind a part of a figure, or nil where it has no such part.
func publishedPart(f *Figure, part string) *float64 {
	low, high := f.Bounds()
	switch part {
	case schema.PartValue:
		if f.Show == evidence.PartSE {
			return f.SE
		}
		return f.Value
	case schema.PartN:
		return f.N
	case schema.PartLo:
		return low
	case schema.PartHi:
		return high
	}
	return nil
}

// vagueUnits say only "a number".
var vagueUnits = []string{"", units.Text, units.Score, units.Count}

// sameUnit lets a vague unit stand for any other.
func sameUnit(ours, theirs string) bool {
	return ours == theirs || slices.Contains(vagueUnits, ours) || slices.Contains(vagueUnits, theirs)
}

// compareText is compareNumber for a cell that prints an interval, a p-value, a fraction or a value.
func compareText(f *Figure, text string) (ours string, result outcome) {
	printed := readCell(text)
	if len(printed) == 0 {
		return "", uncheckable
	}
	first := printed[0]

	var part string
	var matches bool
	switch {
	case len(printed) == 2:
		part = evidence.PartCI
		matches = f.CI != nil && first.Holds(f.CI[0], f.Unit) && printed[1].Holds(f.CI[1], f.Unit)
	case f.Show == evidence.PartP:
		part = evidence.PartP
		matches = f.P != nil && first.Holds(*f.P, units.Score)
	case f.Show == evidence.PartSE:
		part = evidence.PartSE
		matches = f.SE != nil && first.Holds(*f.SE, f.Format().OfDifference().Unit)
	case first.HasFraction:
		part = evidence.PartFraction
		hasFraction := f.K != nil && f.N != nil
		matches = hasFraction && first.Matches(units.Actual{Value: *f.K / *f.N, Unit: units.Score, K: f.K, N: f.N})
	default:
		return f.Printed(), outcomeOf(first.Holds(*f.Value, f.Unit))
	}

	ours, hasPart := f.Part(part)
	if !hasPart {
		return "", uncheckable
	}
	return ours, outcomeOf(matches)
}

// readCell gives the one figure or the two bounds that a text prints, or nothing.
func readCell(text string) []units.Printed {
	var figures []units.Printed
	for _, part := range strings.SplitN(text, " to ", 2) {
		printed, err := units.Parse(part)
		if err != nil {
			return nil
		}
		figures = append(figures, printed)
	}
	return figures
}
