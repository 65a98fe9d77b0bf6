package view

// Checks is what the audit found, passed and could not look at.
type Checks struct {
	Findings   []Finding
	Passed     []Check
	NotChecked []NotChecked
	Disputed   []Claim
	Claims     []ClaimGroup // the matched and the unchecked
}

// Finding is one cause for doubt.
type Finding struct {
	Anchor, Code    string
	Message, Advice string // the advice is for the author, and no page shows it
	Details         []string
	Figures         []Link
	Rows            []string
	More            string
	Concerns        string // counts the details, figures and rows
	Acknowledged    string
}

// Check is one kind of fault that was looked for, and not found.
type Check struct {
	Title, Detail string
	Unchecked     string // what it left out
}

// NotChecked is the checks that could not run for one reason.
type NotChecked struct {
	Reason string
	Titles []string
}

// ClaimGroup is the claims with one outcome.
type ClaimGroup struct {
	Summary string
	Claims  []Claim
}

// Claim is a number that someone else printed, beside ours.
type Claim struct {
	Link
	Printed, Recomputed, Reason string
}
