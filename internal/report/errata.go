package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// erratum is a correction that the study states.
type erratum struct {
	date    string
	written recipe.Word // its note, {{references}} and all
	note    string
	// isCaveat is set for a caveat of study.yaml that is worded as an erratum. A release cannot tell it from one, so it
	// goes on record as one, but it lets no number change.
	isCaveat bool

	release      *release // the first that has it; nil until it is frozen
	releasedNote string   // as that release has it
}

// fillErrata takes in the errata of a definition, once its caveats are filled in.
func (r *run) fillErrata(def *study.Study) {
	r.errata = r.takeErrataFromCaveats(def.Caveats)
	for _, stated := range def.Errata {
		r.errata = append(r.errata, &erratum{date: stated.Date, written: stated.Note})
	}
	r.readHistory()

	for _, e := range r.errata {
		switch {
		case e.release != nil && prose.HasReferences(e.written.Text):
			e.note = r.noteAsReleased(e)
		case !e.isCaveat:
			e.note = r.live.History(e.written)
		}
	}
}

// adoptErrata takes in the errata of a finished document.
func (r *run) adoptErrata(stated []evidence.Erratum) {
	for _, e := range stated {
		written := recipe.Word{Text: e.Note, Pos: r.pos}
		r.errata = append(r.errata, &erratum{date: e.Date, written: written, note: e.Note})
	}
	r.readHistory()
}

// readHistory reads the releases, and finds for each erratum the first that has it. An erratum that one release has is
// in all later ones, so it goes from the newest back.
func (r *run) readHistory() {
	r.releases = r.readReleases()

	candidates := r.errata
	for _, frozen := range slices.Backward(r.releases) {
		candidates, frozen.lost = matchErrata(frozen, candidates)
	}
}

// pairing is a candidate for being one of a release's errata.
type pairing struct {
	candidate *erratum
	released  int // its index in the release
	likeness  float64
}

// matchErrata finds a release's errata among candidates, and makes it their release. They are known by their dates, so
// rewording one does not make it new. Those of one day are told apart by how alike their notes are.
func matchErrata(frozen *release, candidates []*erratum) (found []*erratum, lost []evidence.Erratum) {
	var pairings []pairing
	for _, candidate := range candidates {
		for i, released := range frozen.errata {
			if released.Date == candidate.date {
				pairings = append(pairings, pairing{candidate, i, likeness(released.Note, candidate.written.Text)})
			}
		}
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), caveatsLast(a.candidate, b.candidate))
	})

	isFound := make([]bool, len(frozen.errata))
	for _, p := range pairings {
		if !isFound[p.released] && p.candidate.release != frozen {
			isFound[p.released] = true
			p.candidate.release = frozen
			p.candidate.releasedNote = frozen.errata[p.released].Note
		}
	}

	for i, released := range frozen.errata {
		if !isFound[i] {
			lost = append(lost, released)
		}
	}
	isLater := func(e *erratum) bool { return e.release != frozen }
	return lists.Without(candidates, isLater), lost
}

// caveatsLast keeps a new caveat from passing for a released erratum, which would leave that erratum looking new.
func caveatsLast(a, b *erratum) int {
	switch {
	case a.isCaveat == b.isCaveat:
		return 0
	case a.isCaveat:
		return 1
	}
	return -1
}

// likeness is 1 for a note that is worded as it was released. For any other it is less, by the words that they share.
func likeness(released, written string) float64 {
	if prose.IsFilledFrom(released, written) {
		return 1
	}

	releasedWords, writtenWords := strings.Fields(released), strings.Fields(written)
	shared := 0
	for _, word := range writtenWords {
		if slices.Contains(releasedWords, word) {
			shared++
		}
	}
	return float64(shared) / float64(1+len(releasedWords)+len(writtenWords))
}

// noteAsReleased fills in a released erratum's note with the numbers of its own release.
func (r *run) noteAsReleased(e *erratum) string {
	if prose.IsFilledFrom(e.releasedNote, e.written.Text) {
		return e.releasedNote
	}

	then := prose.Live{Figures: r.namedFiguresOf(e.release)}
	note := then.History(e.written)
	if !then.Diags.HasErrors() {
		return note
	}

	const wording = "this erratum was reworded, and %s does not give all its live numbers, so it is shown as released"
	hint := fmt.Sprintf("type the numbers in place of their {{references}}; it was released as %q", e.releasedNote)
	r.diags.Advise(e.written.Pos, diag.CodeRewordedErratum, fmt.Sprintf(wording, e.release.name), hint)
	return e.releasedNote
}

// namedFiguresOf has the figures that text could name in a release, as far as they can still be known: those that have
// not moved since, and its stats.
func (r *run) namedFiguresOf(frozen *release) map[string]*evidence.Figure {
	unmoved := titlesOf(frozen.document)
	for _, d := range changesBetween(frozen.document, r.report.Document) {
		delete(unmoved, d.Old.Place().Whole())
	}

	named := map[string]*evidence.Figure{}
	for _, stat := range frozen.document.Study.Stats {
		f := statFigure(&stat)
		if now := r.live.Figures[stat.ID]; now != nil {
			f.Decimals = now.Decimals
		}
		if f.CI != nil && slices.ContainsFunc(f.CI[:], f.Format().IsTie) {
			f.CI = nil
		}
		named[stat.ID] = &f
	}
	for name, f := range r.live.Figures {
		if _, isUnmoved := unmoved[f.Place.Whole()]; isUnmoved {
			named[name] = f
		}
	}
	return named
}
