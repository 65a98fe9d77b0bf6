package pages

import (
	"cmp"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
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
		v.Errata = append(v.Errata, erratumView(erratum))
	}
	for _, withdrawal := range history.Withdrawn {
		v.Withdrawn = append(v.Withdrawn, view.Withdrawal(withdrawal))
	}
	for _, release := range history.Releases {
		v.Releases = append(v.Releases, view.Link{
			Text: dateOf(release.Date).Text,
			Href: escape(release.Path),
			Note: "The figures as released that day (JSON, " + fileSize(release.Bytes) + ").",
		})
	}
	return v
}

func erratumView(erratum evidence.Erratum) view.Erratum {
	v := view.Erratum{Date: dateOf(erratum.Date), Note: erratum.Note}
	for _, change := range erratum.Changes {
		v.Changes = append(v.Changes, view.Change{
			Name: change.Name,
			Old:  change.Old,
			New:  cmp.Or(change.New, "removed"),
		})
	}
	return v
}
