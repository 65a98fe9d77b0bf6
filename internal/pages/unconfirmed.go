package pages

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/templates/view"
)

// unconfirmedLabel stands first among the labels of a study in a list.
var unconfirmedLabel = view.Provenance{Kind: diag.CodeUnconfirmed, Text: "Unconfirmed: rests on a guess"}

// unconfirmedNotice is "" for a study that rests on no guess.
func unconfirmedNotice(e *evidence.Evidence) string {
	if !e.IsUnconfirmed() {
		return ""
	}
	return evidence.UnconfirmedNotice
}

func unconfirmedBanner(e *evidence.Evidence) view.Banner {
	banner := view.Banner{Heading: unconfirmedNotice(e)}
	for _, guess := range e.Guesses() {
		banner.Points = append(banner.Points, guess.Message)
	}
	return banner
}
