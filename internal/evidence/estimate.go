package evidence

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

	LeaveOneOutWilson = "leave-one-out-wilson"
	LeaveOneOutT      = "leave-one-out-t"
	LeaveOneOutLog    = "leave-one-out-log"
	LeaveOneOut       = "leave-one-out" // the test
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

	LeaveOneOutWilson: "Wilson interval with a leave-one-out standard error",
	LeaveOneOutT:      "t interval with a leave-one-out standard error",
	LeaveOneOutLog:    "t interval on a log scale, with a leave-one-out standard error",
	LeaveOneOut:       "t-test with a leave-one-out standard error",
}

// TestNames has the words that follow "p = 0.03 by", for each method that gives a p-value.
var TestNames = map[string]string{
	PairedT:     "a paired t-test",
	SignTest:    "a sign test",
	Newcombe:    "Fisher's exact test",
	Welch:       "Welch's t-test",
	Bootstrap:   "a bootstrap",
	LeaveOneOut: "a leave-one-out test",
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

	// TestsDependentChecks is set where the test takes several checks of one row for independent attempts.
	TestsDependentChecks bool `json:"-"`
	// HasOneSidedTasks is set where the tested difference includes tasks that only one side has.
	HasOneSidedTasks bool `json:"-"`
	// WhyNoError starts a sentence, where a test that leaves one out found no standard error.
	WhyNoError string `json:"-"`
}

// Bounds are the two ends of the interval, or nil where there is none.
func (e *Estimate) Bounds() (lo, hi *float64) {
	if e.CI == nil {
		return nil, nil
	}
	return &e.CI[0], &e.CI[1]
}
