package units

// OfStep is the format with just the decimals that the multiples of a scale's step need: "20%" and "$0.50".
func OfStep(unit string, step float64) Format {
	decimals := DecimalsOf(step)
	if unit == USD && decimals == 1 {
		decimals = styles[USD].shown
	}
	return Format{Unit: unit, Decimals: &decimals}
}
