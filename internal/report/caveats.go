package report

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/recipe"
)

// A document has no key for errata, disputes, guesses or a reconstruction, so it carries them as caveats. That tells a
// reader of data.json alone about them, and lets a frozen release show which errata it had. This file is the only one
// that knows how such caveats are worded.

const mostDisputesInCaveats = 20

// finishCaveats adds to the author's caveats what only the evidence has a key for.
func (r *run) finishCaveats() {
	e := r.report.Evidence
	s := &r.report.Document.Study

	if e.Notice != "" {
		s.Caveats = append(s.Caveats, e.Notice)
	}
	if e.IsUnconfirmed() {
		s.Caveats = append(s.Caveats, evidence.UnconfirmedNotice)
	}
	for _, erratum := range r.errata {
		s.Caveats = append(s.Caveats, erratumCaveat(erratum.date, erratum.note))
	}
	s.Caveats = append(s.Caveats, disputeCaveats(e)...)
}

func erratumCaveat(date, note string) string { return "Correction, " + date + ": " + note }

// takeErrataFromCaveats removes the author's caveats that are worded as errata, so that the page has each only once.
func (r *run) takeErrataFromCaveats(written []recipe.Word) []*erratum {
	marked := &r.report.Prose
	plain := &r.report.Document.Study
	filled := marked.Caveats
	marked.Caveats, plain.Caveats = nil, nil

	var errata []*erratum
	for i, caveat := range filled {
		parts := erratumPattern.FindStringSubmatch(caveat.String())
		if parts == nil {
			marked.Caveats = append(marked.Caveats, caveat)
			plain.Caveats = append(plain.Caveats, caveat.String())
			continue
		}

		note := written[i]
		_, note.Text, _ = strings.Cut(note.Text, ": ")
		errata = append(errata, &erratum{date: parts[1], written: note, note: parts[2], isCaveat: true})
	}
	return errata
}

func disputeCaveats(e *evidence.Evidence) []string {
	twins := map[string][]string{} // their names, by the figure that has the claims
	for i := range e.Figures {
		for _, id := range e.Figures[i].DisputedWith {
			twins[id] = append(twins[id], e.Figures[i].Name)
		}
	}

	const wording = "Disputed: %s is %s by the rows, and was printed as %s. %s"
	var caveats []string
	for _, claim := range e.Claims {
		if claim.Status != evidence.Disputed {
			continue
		}
		caveat := fmt.Sprintf(wording, claim.Name, claim.Recomputed, claim.Printed, claim.Reason)
		if names := twins[claim.Figure]; len(names) > 0 {
			caveat += " The same figure is shown as " + strings.Join(names, "; ") + "."
		}
		caveats = append(caveats, caveat)
	}
	if len(caveats) <= mostDisputesInCaveats {
		return caveats
	}
	rest := fmt.Sprintf("Disputed: %d more, listed in %s.", len(caveats)-mostDisputesInCaveats, address.EvidenceFile)
	return append(caveats[:mostDisputesInCaveats], rest)
}

var erratumPattern = lazy.Compile(`(?s)^Correction, (\d{4}-\d\d-\d\d): (.*)$`)

// readCaveats sorts out the caveats of a frozen release or a study.json. The notice of a reconstruction is in neither
// list, since the sources tell of it.
func readCaveats(caveats []string) (errata []evidence.Erratum, ordinary []string) {
	for _, caveat := range caveats {
		if parts := erratumPattern.FindStringSubmatch(caveat); parts != nil {
			errata = append(errata, evidence.Erratum{Date: parts[1], Note: parts[2]})
		} else if caveat != evidence.ReconstructionNotice {
			ordinary = append(ordinary, caveat)
		}
	}
	return errata, ordinary
}
