package evidence

// Corrections is the public history of a study.
type Corrections struct {
	Errata    []Erratum    `json:"errata,omitempty"`
	Releases  []Release    `json:"releases,omitempty"` // oldest first
	Withdrawn []Withdrawal `json:"withdrawn,omitempty"`
	Planned   []string     `json:"planned,omitempty"`
}

// Erratum explains a correction, with the released figures that it changed.
type Erratum struct {
	Date    string   `json:"date"`
	Note    string   `json:"note"`
	Changes []Change `json:"changes,omitempty"`
}

// Change is one released number that moved. New is "" where it went.
type Change struct {
	Name string `json:"name"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// Release is a frozen document, published beside evidence.json.
type Release struct {
	Date string `json:"date"`
	Download
}

// Withdrawal is a claim that did not hold.
type Withdrawal struct {
	Claim  string `json:"claim"`
	Reason string `json:"reason"`
}
