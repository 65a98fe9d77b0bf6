package recipe

// The kinds of measure.
const (
	Count    = "count"
	Distinct = "distinct"
	Rate     = "rate"
	Share    = "share"
	PassAt   = "passAt"
	PassAll  = "passAll"
	Mean     = "mean"
	Median   = "median"
	Quantile = "quantile"
	Sum      = "sum"
	Min      = "min"
	Max      = "max"
)

// Kinds lists every kind of measure.
var Kinds = []string{Count, Distinct, Rate, Share, PassAt, PassAll, Mean, Median, Quantile, Sum, Min, Max}

// CountsOutcomes reports whether the measure is a share of successes, in which a missing outcome needs a rule.
func (m Measure) CountsOutcomes() bool {
	return m.Kind == Rate || m.Kind == PassAt || m.Kind == PassAll
}

// IsShare reports whether the value lies between 0 and 1 by its nature.
func (m Measure) IsShare() bool { return m.CountsOutcomes() || m.Kind == Share || m.Bounded }

// IsTally reports whether the measure adds up what happened, and so estimates nothing.
func (m Measure) IsTally() bool {
	return m.Kind == Count || m.Kind == Distinct || (m.Kind == Sum && m.Per.IsZero())
}
