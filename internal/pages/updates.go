package pages

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

const (
	updatesAnchor = "#study.updates"
	// mostJoinedNamed names a board's worth of new models, and not a thousand new tasks.
	mostJoinedNamed = 50
)

// latestUpdateLink stands at the top of a study that has grown, and is empty for any other.
func latestUpdateLink(history evidence.Corrections) view.Link {
	if len(history.Updates) == 0 {
		return view.Link{}
	}
	return view.Link{Text: history.Updates[len(history.Updates)-1].Headline(), Href: updatesAnchor}
}

// updates lists how a study grew, newest first.
func updates(history evidence.Corrections) []view.Update {
	var views []view.Update
	for _, update := range slices.Backward(history.Updates) {
		v := view.Update{Date: dateOf(update.Date), Joined: whoJoined(update), Held: whatHeld(update)}
		for _, moves := range update.Moves {
			v.Moves = append(v.Moves, view.Moves{Title: moves.Title, Sentences: moves.Sentences})
		}
		views = append(views, v)
	}
	return views
}

// whoJoined is "2 models joined: Ash and Birch.", with a sentence for each field.
func whoJoined(update evidence.Update) string {
	return lists.Join(update.Joined, " ", func(joined evidence.Joined) string {
		return fmt.Sprintf("%s joined: %s.", joined.Count(), diag.Enumerate(joined.Names, mostJoinedNamed))
	})
}

func whatHeld(update evidence.Update) string {
	moved := "With the new rows, " + units.Plural(update.Moved, "released number") + " moved. "
	if update.Corrected > 0 {
		return moved + "A correction changed " + units.Integer(update.Corrected) + " more."
	}
	return moved + "Without them, every number of the previous release is unchanged."
}
