package study

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

// Guess is a choice that a draft made where the data did not settle it, and that no author has yet confirmed.
type Guess struct {
	Pos    diag.Pos
	Part   string // the flag of `site new` that settles it, such as "outcome"
	Claim  string // what the guess holds of its choice, such as "says whether an attempt passed"
	Choice string
	Rivals []string
	Why    string
}

// claims has the keys of `unconfirmed`, and what each holds of its choice.
var claims = map[string]string{
	"rows":    "holds the attempts",
	"outcome": "says whether an attempt passed",
	"pass":    "counts as a pass",
	"score":   "holds an attempt’s score",
	"task":    "names the task",
	"by":      "names the conditions that are compared",
	"repeat":  "tells the repeats of a task apart",
}

var (
	unconfirmedKeys = slices.Sorted(maps.Keys(claims))
	guessKeys       = []string{"choice", "rivals", "why"}
)

func (p *parser) unconfirmed(n *yamldoc.Node) []Guess {
	if n.IsNull() || !p.read.Object(n, "the unconfirmed choices", unconfirmedKeys...) {
		return nil
	}

	const what = "an unconfirmed choice"
	var guesses []Guess
	for _, entry := range n.Entries {
		claim, isKnown := claims[entry.Key.Text]
		if !isKnown || !p.read.Object(entry.Value, what, guessKeys...) {
			continue
		}
		guesses = append(guesses, Guess{
			Pos:    entry.Key.Pos,
			Part:   entry.Key.Text,
			Claim:  claim,
			Choice: p.read.Text(p.read.Required(entry.Value, "choice", what)),
			Rivals: recipe.Texts(p.words(entry.Value.Get("rivals"))),
			Why:    p.read.Text(entry.Value.Get("why")),
		})
	}
	return guesses
}
