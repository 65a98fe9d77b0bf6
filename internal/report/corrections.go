package report

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

const releasesFolder = "releases"

// The schema has no key for errata, so a document carries each as a caveat. That tells a reader of data.json
// about it, and lets a frozen release show which errata it had.
var erratumPattern = regexp.MustCompile(`(?s)^Correction, (\d{4}-\d\d-\d\d): (.*)$`)

func erratumCaveat(date, note string) string { return "Correction, " + date + ": " + note }

func parseErratum(caveat string) (evidence.Erratum, bool) {
	parts := erratumPattern.FindStringSubmatch(caveat)
	if parts == nil {
		return evidence.Erratum{}, false
	}
	return evidence.Erratum{Date: parts[1], Note: parts[2]}, true
}

func errataOf(doc *schema.Document) (errata []evidence.Erratum) {
	for _, caveat := range doc.Study.Caveats {
		if erratum, ok := parseErratum(caveat); ok {
			errata = append(errata, erratum)
		}
	}
	slices.SortStableFunc(errata, func(a, b evidence.Erratum) int { return strings.Compare(a.Date, b.Date) })
	return errata
}

// errataSince lists the indexes of the errata that are new since an earlier list. They are told by date, so rewording one makes none new.
func errataSince(earlier, errata []evidence.Erratum) (fresh []int) {
	known := map[string]int{}
	for _, erratum := range earlier {
		known[erratum.Date]++
	}
	for i, erratum := range errata {
		if known[erratum.Date]--; known[erratum.Date] < 0 {
			fresh = append(fresh, i)
		}
	}
	return fresh
}

// release is a frozen document, or the document as it is now.
type release struct {
	*schema.Document
	name string
}

// corrections holds each release against the next, and the newest against the study as it is now.
func (r *run) corrections() {
	errata := errataOf(r.Document)
	r.Evidence.Corrections.Errata = errata
	releases := r.releases()
	if len(releases) == 0 {
		return
	}
	newest := releases[len(releases)-1]
	if dropped := errataSince(errata, errataOf(newest.Document)); len(dropped) > 0 {
		r.diags.Error(r.pos, diag.CodeErratumRemoved, fmt.Sprintf("%s has an erratum of %s, which the study no longer has", newest.name, errataOf(newest.Document)[dropped[0]].Date), "put it back under `errata`: a correction stays on record")
	}
	releases = append(releases, release{Document: r.Document})
	for i, old := range releases[:len(releases)-1] {
		next := releases[i+1]
		moved := slices.DeleteFunc(schema.Compare(old.Document, next.Document), func(d schema.Difference) bool { return d.Kind == schema.Added })
		if len(moved) == 0 {
			continue
		}
		later := errataSince(errataOf(next.Document), errata)
		fresh := slices.DeleteFunc(errataSince(errataOf(old.Document), errata), func(at int) bool { return slices.Contains(later, at) })
		if len(fresh) == 0 {
			r.refuseChange(old, moved)
			continue
		}
		erratum := &errata[fresh[len(fresh)-1]]
		titles := titlesOf(old.Document)
		for _, d := range moved {
			key := d.Old.Key.Kind + " " + d.Old.Key.ID
			change := evidence.Change{Name: titles[key] + strings.TrimPrefix(d.Name, key), Old: d.Old.Text}
			if d.New != nil {
				change.New = d.New.Text
			}
			erratum.Changes = append(erratum.Changes, change)
		}
	}
}

// titlesOf maps "stat id" and the like to what a reader knows each figure by.
func titlesOf(doc *schema.Document) map[string]string {
	titles := map[string]string{}
	for _, stat := range doc.Study.Stats {
		titles[schema.InStat+" "+stat.ID] = stat.Label
	}
	for _, chart := range doc.Study.Charts {
		titles[schema.InChart+" "+chart.ID] = chart.Title
	}
	for _, table := range doc.Study.Tables {
		titles[schema.InTable+" "+table.ID] = table.Title
	}
	return titles
}

func (r *run) refuseChange(old release, moved []schema.Difference) {
	const mostListed = 200
	var related []diag.Related
	for _, d := range moved[:min(len(moved), mostListed)] {
		pos := d.Old.Pos
		if pos.File == "" {
			pos = r.start(old.name)
		}
		related = append(related, diag.Related{Pos: pos, Message: DescribeDifference(d)})
	}
	r.diags.Error(r.pos, diag.CodeReleasedFigureChanged, fmt.Sprintf("%s of %s changed or went, and no new erratum says why", units.Plural(len(moved), "released number"), old.name),
		"if the change is right, add `errata: [{date: <today>, note: <what was wrong>}]`; the page then lists each old and new value", related...)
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

// releases reads and publishes the frozen documents, oldest first.
func (r *run) releases() (releases []release) {
	entries, err := os.ReadDir(r.path(releasesFolder))
	if err != nil && !os.IsNotExist(err) {
		r.diags.Error(r.start(releasesFolder), diag.CodeUnreadableFile, err.Error(), "frozen releases must be readable, or a changed figure would pass unseen")
	}
	for _, entry := range entries {
		name := releasesFolder + "/" + entry.Name()
		date, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if !isJSON || strings.HasPrefix(date, ".") {
			continue
		}
		if _, err := time.Parse(time.DateOnly, date); err != nil {
			r.diags.Error(r.start(name), diag.CodeBadRelease, "a release is named by its date", "name it like 2026-12-01.json, as `site freeze` does")
			continue
		}
		// A release is history. It need only be readable, whatever later rules would say of it.
		doc, data, faults := r.readDocument(name, r.start(name), schema.Options{HasEvidence: true})
		if doc == nil {
			r.diags.Add(faults)
			continue
		}
		r.leaks(r.path(name), data)
		releases = append(releases, release{doc, name})
		r.Evidence.Corrections.Releases = append(r.Evidence.Corrections.Releases, evidence.Release{Date: date, Download: r.download(name, data)})
	}
	return releases
}
