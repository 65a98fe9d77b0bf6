package view

// Corrections is the public history of a study.
type Corrections struct {
	Errata    []Erratum
	Withdrawn []Withdrawal
	Releases  []Link
}

// Erratum is a correction with the numbers that it moved.
type Erratum struct {
	Date    Date
	Note    string
	Changes []Change
	// Shared are the changes of several errata, of which this is the last. SharedNote says which errata those are.
	Shared     []Change
	SharedNote string
}

// Change is a released number that moved or went.
type Change struct {
	Name, Old, New string
	OldAt, NewAt   Stored // NewAt is empty for a number that went
	IsDetail       bool   // it is a bound or the n of the figure above it
}

// Stored is where a document has a number: its file in the study's folder, and the JSON path in that.
type Stored struct {
	File, Path string
}

// Withdrawal is a claim that did not hold.
type Withdrawal struct {
	Claim, Reason string
}
