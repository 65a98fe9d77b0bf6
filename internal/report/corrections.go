package report

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// checkReleases holds each release against the next, and the newest against the study as it is now.
func (r *run) checkReleases() {
	frozen := r.readReleases()
	if len(frozen) == 0 {
		return
	}
	current := currentRelease(r.report)
	r.refuseRemovedErratum(frozen[len(frozen)-1], current)

	history := append(frozen, current)
	for i, old := range frozen {
		r.explainChanges(old, history[i+1])
	}
}

func (r *run) refuseRemovedErratum(newest, current release) {
	removed := errataSince(current.errata, newest.errata)
	if len(removed) == 0 {
		return
	}
	date := newest.errata[removed[0]].Date
	message := fmt.Sprintf("%s has an erratum of %s, which the study no longer has", newest.name, date)
	r.diags.Error(r.pos, diag.CodeErratumRemoved, message, "put it back under `errata`: a correction stays on record")
}

// explainChanges lists the numbers that changed or went between two releases under the last erratum that came between
// them. Without such an erratum it stops the build.
func (r *run) explainChanges(old, next release) {
	var changed []schema.Difference
	for _, d := range schema.Compare(old.document, next.document) {
		if d.Kind != schema.Added {
			changed = append(changed, d)
		}
	}
	if len(changed) == 0 {
		return
	}

	erratum := lastErratumBetween(old, next, r.report.Evidence.Corrections.Errata)
	if erratum == nil {
		r.refuseChanges(old, changed)
		return
	}

	titles := titlesOf(old.document)
	for _, d := range changed {
		change := evidence.Change{Name: titles[d.Old.Place().Whole()] + d.Detail, Old: d.Old.Text}
		if d.New != nil {
			change.New = d.New.Text
		}
		erratum.Changes = append(erratum.Changes, change)
	}
}

// lastErratumBetween is the last of errata that the next release has and the old one lacks, or nil.
func lastErratumBetween(old, next release, errata []evidence.Erratum) *evidence.Erratum {
	afterNext := errataSince(next.errata, errata)
	for _, at := range slices.Backward(errataSince(old.errata, errata)) {
		if !slices.Contains(afterNext, at) {
			return &errata[at]
		}
	}
	return nil
}

// errataSince lists the indexes of the errata that an earlier list lacks. They are told apart by date, so rewording one
// does not make it new.
func errataSince(earlier, errata []evidence.Erratum) []int {
	unmatched := map[string]int{}
	for _, erratum := range earlier {
		unmatched[erratum.Date]++
	}

	var added []int
	for i, erratum := range errata {
		if unmatched[erratum.Date] > 0 {
			unmatched[erratum.Date]--
		} else {
			added = append(added, i)
		}
	}
	return added
}

func (r *run) refuseChanges(old release, changed []schema.Difference) {
	const mostListed = 200
	var related []diag.Related
	for _, d := range changed[:min(len(changed), mostListed)] {
		pos := d.Old.Pos
		if pos.File == "" {
			pos = r.folder.start(old.name)
		}
		related = append(related, diag.Related{Pos: pos, Message: DescribeDifference(d)})
	}

	numbers := units.Plural(len(changed), "released number")
	message := fmt.Sprintf("%s of %s changed or went, and no new erratum says why", numbers, old.name)
	hint := "if the change is right, add `errata: [{date: <today>, note: <what was wrong>}]`; " +
		"the page then lists each old and new value"
	r.diags.Error(r.pos, diag.CodeReleasedFigureChanged, message, hint, related...)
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
