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
}

// Change is a released number that moved or went.
type Change struct {
	Name, Old, New string
}

// Withdrawal is a claim that did not hold.
type Withdrawal struct {
	Claim, Reason string
}
