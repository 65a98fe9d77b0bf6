package schema

// Growth is what a frozen release of a study with `grows` remembers, so that later rows can be told from its own.
type Growth struct {
	Fields []GrowingField `json:"fields"`
	// Since names the release before this one, if values joined after it.
	Since string `json:"since,omitempty"`
	// Joined has those values by their display names, and with no Data.
	Joined []GrowingField `json:"joined,omitempty"`
	// Corrected has the path of each number of that release which changed even without their rows.
	Corrected []string `json:"corrected,omitempty"`
	unknown
}

// GrowingField is some values of a field in one data set, each as text.
type GrowingField struct {
	Data   string   `json:"data,omitempty"`
	Field  string   `json:"field"`
	Values []string `json:"values"`
	unknown
}
