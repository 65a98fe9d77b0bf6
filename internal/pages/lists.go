package pages

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

const (
	studiesOnHome = 12
	statsInTeaser = 2
)

func (r *Renderer) home() *view.Listing {
	v := &view.Listing{
		Page:    r.page(homePath, "", r.site.Description),
		Heading: r.site.Title,
		Lead:    r.site.Description,
	}
	if home := r.site.Home; home != nil {
		v.Heading = cmp.Or(home.Title, v.Heading)
		v.Description = cmp.Or(v.Description, r.pageSummary(home))
		v.Blocks = r.pageBlocks(home)
	}

	for _, entry := range lists.First(r.featuredFirst(), studiesOnHome) {
		v.Studies = append(v.Studies, entry.onHome)
	}
	if len(r.entries) > studiesOnHome {
		v.More = view.Link{Text: "All " + r.studyCount(), Href: address.StudiesPage}
	}
	return v
}

// featuredFirst lists the studies that the site features, in its order, and then the rest, newest first.
func (r *Renderer) featuredFirst() []*Entry {
	featured := lists.Given(lists.Map(r.site.Featured, func(slug string) *Entry { return r.bySlug[slug] })...)
	return append(featured, lists.Except(r.entries, featured...)...)
}

func (r *Renderer) studies() *view.Listing {
	v := &view.Listing{
		Page:    r.page(address.StudiesPage, "Studies", caption.Sentence("Every study on "+r.site.Title)),
		Heading: "Studies",
		Count:   r.studyCount(),
	}
	tags := map[string]bool{}
	for _, entry := range r.entries {
		v.Studies = append(v.Studies, entry.inList)
		for _, tag := range entry.index.Tags {
			tags[tag] = true
		}
	}
	v.Tags = slices.Sorted(maps.Keys(tags))
	return v
}

func (r *Renderer) studyCount() string { return units.PluralAs(len(r.entries), "study", "studies") }

func (r *Renderer) notFound() *view.Listing {
	page := r.page(address.NotFoundPage, "Page not found", "")
	page.Canonical = ""
	page.Unlisted = true
	return &view.Listing{
		Page:    page,
		Heading: "There is no page here",
		Lead:    "The address may be mistyped, or the study may have moved.",
		More:    view.Link{Text: "See all studies", Href: r.basePath() + address.StudiesPage},
	}
}

// plainTeaser is a study in a list, with no number that opens, on a page that root leads back from.
func plainTeaser(rep *report.Report, root string) view.Teaser {
	study := &rep.Document.Study
	tags, _ := json.Marshal(append([]string{}, study.Tags...)) // never null, and strings always encode
	provenance := tallyWithCopies(rep)
	if rep.Evidence.Notice != "" {
		provenance[evidence.Reconstruction]++
	}
	labels := provenance.labels(shortLabel)
	if rep.Evidence.IsUnconfirmed() {
		labels = slices.Insert(labels, 0, unconfirmedLabel)
	}
	return view.Teaser{
		Link:        view.Link{Text: study.Title, Href: root + escape(address.Study(rep.Slug)) + address.IndexPage},
		Date:        dateOf(study.Date),
		Description: plain(withDisputeSigns(rep, summary(rep))),
		Tags:        study.Tags,
		TagsJSON:    string(tags),
		Provenance:  labels,
	}
}

// liveTeaser adds the study's first stats and entrants to plainTeaser, and makes the numbers in its description open.
func liveTeaser(rep *report.Report, root string) view.Teaser {
	description := summary(rep)

	// A list of a thousand studies can afford to index only the figures that it may show.
	mayBeShown := func(f *evidence.Figure) bool {
		names := func(span prose.Span) bool { return span.Figure == f.ID }
		isScore := f.Place.Column == evidence.ScoreColumn
		return f.Place.Kind == evidence.InStat || isScore || slices.ContainsFunc(description, names)
	}
	numbers := indexNumbers(rep, root+escape(address.Study(rep.Slug))+address.AccountsPage, mayBeShown)

	teaser := plainTeaser(rep, root)
	teaser.Description = numbers.text(description)
	teaser.Hero = lists.First(numbers.hero(), statsInTeaser)
	teaser.Top = numbers.topEntrants(entrantsInTeaser)
	return teaser
}
