package report

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/moves"
	"github.com/recount/recount/schema"
)

// correctionsBetween lists the numbers of a release that need an erratum, and records the rest of what changed as an
// update. next is the release after it, or with no name the study as it is now.
func (r *run) correctionsBetween(old, next *release) []schema.Difference {
	changed := changesBetween(old.document, next.document)
	growth := next.growth
	if growth == nil || growth.Since != old.name {
		return changed
	}

	isCorrected := lists.Set(growth.Corrected)
	corrected := lists.Where(changed, func(d schema.Difference) bool { return isCorrected[oldPath(d)] })
	update := evidence.Update{
		Date:      next.date,
		Since:     old.name,
		Release:   next.name,
		Moves:     moves.Between(old.document, next.document),
		Moved:     len(changed) - len(corrected),
		Corrected: len(corrected),
	}
	for _, field := range growth.Joined {
		update.Joined = append(update.Joined, evidence.Joined{Field: field.Field, Names: field.Values})
	}

	history := &r.report.Evidence.Corrections
	history.Updates = append(history.Updates, update)
	if next.name == "" && len(corrected) == 0 {
		r.noteUpdate(old, update)
	}
	return corrected
}

// unreleased is the study as it is now, in the place of a next release.
func (r *run) unreleased() *release {
	return &release{date: releaseDate(r.report.Document), document: r.report.Document, growth: r.report.Growth}
}

// noteUpdate tells the author who joined, and how to hold them to their numbers too.
func (r *run) noteUpdate(old *release, update evidence.Update) {
	const mostNamed = 20
	var names []string
	for _, joined := range update.Joined {
		names = append(names, joined.Names...)
	}

	next := "`site freeze " + r.report.Slug + "` releases them"
	if update.Date <= old.date {
		next = "set `updated` to date the update, and " + next
	}
	message := fmt.Sprintf("%s since %s, and without them its numbers are unchanged: %s; %s",
		update.Headline(), old.name, diag.Enumerate(names, mostNamed), next)
	r.diags.Note(r.pos, diag.CodeUnfrozenUpdate, message)
}
