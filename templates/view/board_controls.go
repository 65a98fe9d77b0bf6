package view

// BoardControls let a reader search a Board, choose its tasks and compare its entrants. They need a script.
type BoardControls struct {
	Noun               string   // "models"
	Filters, Breakdown []string // the title of each menu
	Searchable         bool
	Comparable         bool
	Withheld           string // what a reader cannot do, where the rows are not published
	Data               any    // what the script needs to know, as JSON
}
