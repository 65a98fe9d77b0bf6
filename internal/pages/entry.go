package pages

import (
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/templates/view"
)

// Entry is all that lists, feeds and other pages show of a study. A site of a thousand studies has room for their
// entries, and not for their reports. It holds nothing of the site's settings, which change during a preview.
type Entry struct {
	index       indexEntry
	lastChanged string
	warning     string // goes with any number that another page takes from the study

	onHome, inList, asRelated view.Teaser

	blurb   string
	rights  string
	sources []atomLink
	updates []listedUpdate // newest first
}

// listedUpdate is a time that a study grew, for the feed.
type listedUpdate struct {
	since, date, headline, summary string
}

// NewEntry takes from a report what is shown of it outside its own folder.
func NewEntry(rep *report.Report) *Entry {
	e := &Entry{
		index:       indexEntryOf(rep),
		lastChanged: lastChanged(rep),
		warning:     joined(" ", unconfirmedNotice(rep.Evidence), rep.Evidence.Notice),
		onHome:      liveTeaser(rep, toRoot(homePath)),
		inList:      liveTeaser(rep, toRoot(address.StudiesPage)),
		asRelated:   plainTeaser(rep, studyToRoot),
		blurb:       blurb(rep),
		rights:      sourcesInWords(rep.Document),
		sources:     atomSources(rep),
	}
	for _, update := range slices.Backward(rep.Evidence.Corrections.Updates) {
		e.updates = append(e.updates, listedUpdate{
			since:    update.Since,
			date:     update.Date,
			headline: update.Headline(),
			summary:  joined(" ", whoJoined(update), rep.Evidence.Notice),
		})
	}
	return e
}

func (e *Entry) pagePath() string { return address.Study(e.index.Slug) + address.IndexPage }
