package view

// Update is how a study grew after one release.
type Update struct {
	Date   Date
	Joined string // who joined
	Held   string // whether the released numbers held, and how many moved
	Moves  []Moves
}

// Moves sums up what changed in one leaderboard or on one frontier.
type Moves struct {
	Title     string
	Sentences []string
}
