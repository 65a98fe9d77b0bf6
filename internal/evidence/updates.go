package evidence

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// Update is how a study grew after one release.
type Update struct {
	Date    string `json:"date"`
	Since   string `json:"since"`             // the path of that release
	Release string `json:"release,omitempty"` // of the next one; left out until that is frozen

	Joined []Joined `json:"joined"`
	Moves  []Moves  `json:"moves,omitempty"`
	// Moved counts the released numbers that changed or went with the new rows, and Corrected those that would have
	// without them. An erratum lists the corrected ones.
	Moved     int `json:"moved"`
	Corrected int `json:"corrected,omitempty"`
}

// Joined is the new values of one field, by their names.
type Joined struct {
	Field string   `json:"field"`
	Names []string `json:"names"`
}

// Moves sums up what changed in a leaderboard or on a frontier.
type Moves struct {
	Table     string   `json:"table"`
	Title     string   `json:"title"`
	Sentences []string `json:"sentences"`
}

// Headline is "5 models joined", or "1 model and 20 tasks joined".
func (u Update) Headline() string {
	counts := lists.Map(u.Joined, Joined.Count)
	return diag.Enumerate(counts, len(counts)) + " joined"
}

// Count is "5 models", or for a field whose name may be no noun, "5 values of “repo_url”".
func (j Joined) Count() string {
	if noun, isNoun := fieldname.Noun(j.Field); isNoun {
		return units.Plural(len(j.Names), noun)
	}
	return fmt.Sprintf("%s of “%s”", units.Plural(len(j.Names), "value"), j.Field)
}
