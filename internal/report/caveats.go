package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
)

// A document has no key for errata, disputes or a reconstruction, so it carries them as caveats. That tells a reader of
// data.json alone about them, and lets a frozen release show which errata it had. This file is the only one that knows
// how such caveats are worded.

const mostDisputesInCaveats = 20

// finishCaveats adds to the author's caveats what only the evidence has a key for, and puts the errata in date order.
func (r *run) finishCaveats() {
	e := r.report.Evidence
	s := &r.report.Document.Study

	// An author may state an erratum as a caveat, as a study.json does, and a frozen release cannot tell the two apart.
	stated, _ := readCaveats(s.Caveats)

	if e.Notice != "" {
		s.Caveats = append(s.Caveats, e.Notice)
	}
	for _, erratum := range e.Corrections.Errata {
		s.Caveats = append(s.Caveats, "Correction, "+erratum.Date+": "+erratum.Note)
	}
	s.Caveats = append(s.Caveats, disputeCaveats(e.Claims)...)

	e.Corrections.Errata = append(stated, e.Corrections.Errata...)
	sortByDate(e.Corrections.Errata)
}

func disputeCaveats(claims []evidence.Claim) []string {
	const wording = "Disputed: %s is %s by the rows, and was printed as %s. %s"
	var caveats []string
	for _, claim := range claims {
		if claim.Status == evidence.Disputed {
			caveats = append(caveats, fmt.Sprintf(wording, claim.Name, claim.Recomputed, claim.Printed, claim.Reason))
		}
	}
	if len(caveats) <= mostDisputesInCaveats {
		return caveats
	}
	rest := fmt.Sprintf("Disputed: %d more, listed in %s.", len(caveats)-mostDisputesInCaveats, address.EvidenceFile)
	return append(caveats[:mostDisputesInCaveats], rest)
}

var erratumPattern = regexp.MustCompile(`(?s)^Correction, (\d{4}-\d\d-\d\d): (.*)$`)

// readCaveats sorts out caveats that were written elsewhere: in a frozen release, in a study.json or by an author. The
// errata come oldest first. The notice of a reconstruction is in neither list, since the sources tell of it.
func readCaveats(caveats []string) (errata []evidence.Erratum, ordinary []string) {
	for _, caveat := range caveats {
		if parts := erratumPattern.FindStringSubmatch(caveat); parts != nil {
			errata = append(errata, evidence.Erratum{Date: parts[1], Note: parts[2]})
		} else if caveat != evidence.ReconstructionNotice {
			ordinary = append(ordinary, caveat)
		}
	}
	sortByDate(errata)
	return errata, ordinary
}

func sortByDate(errata []evidence.Erratum) {
	slices.SortStableFunc(errata, func(a, b evidence.Erratum) int { return strings.Compare(a.Date, b.Date) })
}
