package pages

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// correctionsLink stands at the top of a study that has been corrected, and is empty for any other.
func correctionsLink(history evidence.Corrections) view.Link {
	count := len(history.Errata) + len(history.Withdrawn)
	if count == 0 {
		return view.Link{}
	}
	return view.Link{Text: units.Plural(count, "correction"), Href: "#study.corrections"}
}

// corrections is nil for a study with no history.
func corrections(history evidence.Corrections) *view.Corrections {
	if len(history.Errata)+len(history.Withdrawn)+len(history.Releases) == 0 {
		return nil
	}

	v := &view.Corrections{}
	for _, erratum := range history.Errata {
		v.Errata = append(v.Errata, view.Erratum{
			Date:    dateOf(erratum.Date),
			Note:    erratum.Note,
			Changes: changeViews(erratum.Changes),
		})
	}
	for _, shared := range history.Shared {
		last := &v.Errata[shared.Errata[len(shared.Errata)-1]]
		last.Shared = changeViews(shared.Changes)
		last.SharedNote = sharedNote(shared, history.Errata)
	}
	for _, withdrawal := range history.Withdrawn {
		v.Withdrawn = append(v.Withdrawn, view.Withdrawal(withdrawal))
	}
	for _, release := range history.Releases {
		v.Releases = append(v.Releases, releaseLink(release))
	}
	return v
}

func sharedNote(shared evidence.SharedChanges, errata []evidence.Erratum) string {
	var days []string
	for _, i := range shared.Errata {
		days = append(days, dateOf(errata[i].Date).Text)
	}

	const wording = "No release was made between the %d corrections of %s, so the record does not show which of them " +
		"changed each of these numbers."
	note := fmt.Sprintf(wording, len(shared.Errata), strings.Join(slices.Compact(days), " and "))
	if shared.LiveNotes {
		note += " Any corrected number in their notes is its value after all of them."
	}
	return note
}

func releaseLink(release evidence.Release) view.Link {
	link := view.Link{
		Text: dateOf(release.Date).Text,
		Href: escape(release.Path),
		Note: "The numbers as released that day (JSON, " + fileSize(release.Bytes) + ").",
	}
	if release.Number > 1 {
		link.Text += ", release " + units.Integer(release.Number)
		link.Note = "The numbers as corrected later that day (JSON, " + fileSize(release.Bytes) + ")."
	}
	return link
}

var detailNames = map[string]string{schema.PartLo: "Lower bound", schema.PartHi: "Upper bound", schema.PartN: "n"}

func changeViews(changes []evidence.Change) []view.Change {
	var views []view.Change
	for _, change := range changes {
		v := view.Change{
			Name:     change.Name,
			Old:      change.Was.Shown,
			New:      change.Became.Shown,
			OldAt:    view.Stored{File: change.Was.File, Path: change.Was.Path},
			NewAt:    view.Stored{File: change.Became.File, Path: change.Became.Path},
			IsDetail: change.IsDetail,
		}
		if change.IsDetail {
			v.Name = detailNames[change.Part]
		}
		if change.Became == (evidence.Printing{}) {
			v.New = "removed"
		}
		views = append(views, v)
	}
	return views
}
