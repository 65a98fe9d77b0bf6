package evidence

// The outcomes of a Claim.
const (
	Matched   = "matched"
	Disputed  = "disputed"
	Unchecked = "unchecked"
)

// The origins of a Claim.
const (
	FromExpect    = "expect"
	FromPublished = "published"
	FromHarness   = "harness"
)

// Claim is a number that someone else printed, set against ours. One that differs and is not disputed stops
// the build, so it is never stored. The matches with a published document are counted in a Check instead.
type Claim struct {
	Origin     string `json:"origin"`
	Figure     string `json:"figure,omitempty"`
	Name       string `json:"name"`
	Printed    string `json:"printed"`
	Recomputed string `json:"recomputed,omitempty"`
	Status     string `json:"status"`
	Reason     string `json:"reason,omitempty"` // why it is disputed or unchecked, or another reading of it

	// Entry is the part of Name, if any, that tells a harness's totals apart by a model or a prompt.
	Entry string `json:"-"`
}

// Finding is one cause for doubt that the audit found.
type Finding struct {
	Code         string   `json:"code"`
	Subject      string   `json:"subject"` // the data set, comparison or figure, as an acknowledgement names it
	Message      string   `json:"message"`
	Advice       string   `json:"advice"`
	Details      []string `json:"details,omitempty"`
	Figures      []string `json:"figures,omitempty"`
	Rows         []RowRef `json:"rows,omitempty"`
	Acknowledged string   `json:"acknowledged,omitempty"` // the author's reason
}

// RowRef is where a row was read.
type RowRef struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// The outcomes of a Check.
const (
	Passed     = "passed"
	Found      = "found"
	NotChecked = "not-checked"
)

// Check is one kind of fault that was looked for, or could not be.
type Check struct {
	Code   string `json:"code"`
	Title  string `json:"title"`
	Status string `json:"status"`
	Detail string `json:"detail,omitempty"` // what was covered, or why nothing was

	Unchecked string   `json:"unchecked,omitempty"` // what was left out, and why; a check that passed can have it too
	Remedies  []string `json:"remedies,omitempty"`  // what the author can add to have that checked
}
