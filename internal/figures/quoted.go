package figures

import "github.com/recount/recount/internal/units"

// quote keeps the digits that the source printed: 0.700 is not 0.7, and 0.38 is not 0.380.
func (f *Figure) quote(printed *units.Printed) {
	f.Account = "Quoted from its source. No rows were available to recompute it."
	if printed.HasFraction {
		f.quoteFraction(printed)
	} else {
		f.quoteNumber(printed)
	}
}

// quoteFraction shows a rate quoted as "6/15" like a computed one, "40% (6/15)", and anything else as it was printed.
func (f *Figure) quoteFraction(printed *units.Printed) {
	value := printed.K / printed.N
	f.K, f.N = &printed.K, &printed.N
	f.Value = &value

	f.Display = printed.Text
	if f.Unit == units.Rate && !printed.HasNumber {
		f.Display = f.Printed()
	}
	f.Value = new(f.Format().Stored(value))
}

func (f *Figure) quoteNumber(printed *units.Printed) {
	f.Value = &printed.Value
	if f.Decimals == nil {
		f.Decimals = new(max(0, printed.Decimals))
	}

	// "131k" stays as it is, since it is not known to be 131,000.
	abbreviated := printed.Decimals < 0 && (printed.Unit == "" || printed.Unit == f.Unit)
	switch {
	case !abbreviated:
		f.Display = f.Format().Show(printed.Value)
	case printed.Unit == "" && f.Unit == units.USD:
		f.Display = "$" + printed.Text
	default:
		f.Display = printed.Text
	}
}
