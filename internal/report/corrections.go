package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// checkReleases holds each release against the next, and the newest against the study as it is now.
func (r *run) checkReleases() {
	r.recordErrata()
	for i, old := range r.releases {
		if i+1 < len(r.releases) {
			r.explainReleasedChanges(old, r.releases[i+1])
		} else {
			r.refuseRemovedErrata(old)
			r.explainNewChanges(old)
		}
	}
}

func (r *run) refuseRemovedErrata(newest *release) {
	const hint = "put it back under `errata`: a correction stays on record"
	for _, removed := range newest.lost {
		message := fmt.Sprintf("%s has an erratum of %s, which the study no longer has", newest.name, removed.Date)
		r.diags.Error(r.pos, diag.CodeErratumRemoved, message, hint)
	}
}

// recordErrata lists the errata in the evidence, and leaves r.errata in step with that list.
func (r *run) recordErrata() {
	r.errata = lists.Without(r.errata, r.repeatsAnErratum)
	slices.SortStableFunc(r.errata, func(a, b *erratum) int {
		return cmp.Or(strings.Compare(a.date, b.date), cmp.Compare(r.releaseIndex(a), r.releaseIndex(b)))
	})

	history := &r.report.Evidence.Corrections
	for _, e := range r.errata {
		recorded := evidence.Erratum{Date: e.date, Note: e.note}
		if e.release != nil {
			recorded.Release = e.release.name
		}
		history.Errata = append(history.Errata, recorded)
	}
}

// releaseIndex orders the errata of one day. Those not yet frozen come last.
func (r *run) releaseIndex(e *erratum) int {
	if e.release == nil {
		return len(r.releases)
	}
	return slices.Index(r.releases, e.release)
}

// repeatsAnErratum reports whether e is a caveat that says again what an entry of `errata` says.
func (r *run) repeatsAnErratum(e *erratum) bool {
	saysTheSame := func(other *erratum) bool {
		return !other.isCaveat && other.date == e.date && other.note == e.note && other.release == e.release
	}
	return e.isCaveat && slices.ContainsFunc(r.errata, saysTheSame)
}

// explainReleasedChanges lists what moved between two releases. They are history, so where none of the errata that
// came between them would let a number change, any of them will do.
func (r *run) explainReleasedChanges(old, next *release) {
	changed := r.correctionsBetween(old, next)
	if len(changed) == 0 {
		return
	}

	causes, others := r.errataBetween(old, next)
	if len(causes) == 0 {
		causes = others
	}
	if len(causes) == 0 {
		r.refuseChanges(old, changed, nil)
		return
	}
	r.attribute(describeChanges(r.printerOf(old), r.printerOf(next), changed), causes)
}

// explainNewChanges lists what moved since the newest release. Without a new erratum, it stops the build.
func (r *run) explainNewChanges(newest *release) {
	changed := r.correctionsBetween(newest, r.unreleased())
	if len(changed) == 0 {
		return
	}

	causes, others := r.errataBetween(newest, nil)
	if len(causes) == 0 {
		r.refuseChanges(newest, changed, others)
		return
	}
	r.attribute(describeChanges(r.printerOf(newest), currentPrinter(r.report), changed), causes)
	r.askToFreeze(causes)
}

// changesBetween lists the numbers of a document that a later one changed or lacks.
func changesBetween(old, next *schema.Document) []schema.Difference {
	isAdded := func(d schema.Difference) bool { return d.Kind == schema.Added }
	return slices.DeleteFunc(schema.Compare(old, next), isAdded)
}

// errataBetween sorts the errata that came with the next release, or with nil are not yet frozen, by whether they let
// a number of the old one change.
func (r *run) errataBetween(old, next *release) (causes, others []*erratum) {
	for _, e := range r.errata {
		switch {
		case e.release != next:
		case e.isCaveat || e.date < old.date:
			others = append(others, e)
		default:
			causes = append(causes, e)
		}
	}
	return causes, others
}

// attribute lists changes under their erratum. Where there are several, nothing tells which made which.
func (r *run) attribute(changes []evidence.Change, causes []*erratum) {
	history := &r.report.Evidence.Corrections
	if len(causes) == 1 {
		history.Errata[slices.Index(r.errata, causes[0])].Changes = changes
		return
	}

	isLive := func(e *erratum) bool { return prose.HasReferences(e.written.Text) }
	shared := evidence.SharedChanges{Changes: changes, LiveNotes: slices.ContainsFunc(causes[:len(causes)-1], isLive)}
	for _, e := range causes {
		shared.Errata = append(shared.Errata, slices.Index(r.errata, e))
	}
	history.Shared = append(history.Shared, shared)
}

// askToFreeze is for errata that changed numbers and are in no release yet.
func (r *run) askToFreeze(causes []*erratum) {
	pos := causes[len(causes)-1].written.Pos
	freeze := "`site freeze " + r.report.Slug + "`"
	if len(causes) == 1 {
		message := "this erratum is in no release yet; " + freeze + " keeps its numbers apart from the next one's"
		r.diags.Note(pos, diag.CodeUnfrozenErratum, message)
		return
	}

	const wording = "%d errata are in no release yet, so their changes cannot be told apart and are listed together"
	hint := "to keep them apart, go back to the first correction alone and run " + freeze + " after each; " +
		"to publish them together, run it now"
	r.diags.Advise(pos, diag.CodeUnfrozenErratum, fmt.Sprintf(wording, len(causes)), hint)
}

// refuseChanges stops the build. others are the new errata that do not let a number change.
func (r *run) refuseChanges(old *release, changed []schema.Difference, others []*erratum) {
	const mostListed = 200
	var related []diag.Related
	for _, e := range others {
		why := "this erratum is dated before the release of " + old.date + ", so it cannot correct it"
		if e.isCaveat {
			why = "a caveat does not allow a number to change; move this one to `errata`"
		}
		related = append(related, diag.Related{Pos: e.written.Pos, Message: why})
	}
	for _, d := range changed[:min(len(changed), mostListed)] {
		pos := d.Old.Pos
		if pos.File == "" {
			pos = r.folder.start(old.name)
		}
		related = append(related, diag.Related{Pos: pos, Message: DescribeDifference(d)})
	}

	numbers := units.Plural(len(changed), "released number")
	message := fmt.Sprintf("%s of %s changed or disappeared, and no new erratum says why", numbers, old.name)
	hint := "if the change is right, add " + r.exampleErratum() + "; the page then lists each old and new value"
	hint += r.growthAdvice(old)
	r.diags.Error(r.pos, diag.CodeReleasedFigureChanged, message, hint, related...)
}

func (r *run) exampleErratum() string {
	if r.folder.has(address.FinishedStudyFile) {
		return "the caveat `" + erratumCaveat("<today>", "<what was wrong>") + "`"
	}
	return "`errata: [{date: <today>, note: <what was wrong>}]`"
}

// DescribeDifference puts one difference between two documents on a line.
func DescribeDifference(d schema.Difference) string {
	switch d.Kind {
	case schema.Added:
		return fmt.Sprintf("%s: new, %s", d.Name, d.New.Text)
	case schema.Removed:
		return fmt.Sprintf("%s: was %s, now gone", d.Name, d.Old.Text)
	}
	return fmt.Sprintf("%s: was %s, now %s", d.Name, d.Old.Text, d.New.Text)
}
