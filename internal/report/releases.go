package report

import (
	"os"
	"strings"
	"time"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

const releaseExtension = ".json"

// release is a frozen document, or the document as it is now.
type release struct {
	name     string // of its file, or "" for the document as it is now
	document *schema.Document
	errata   []evidence.Erratum // oldest first
}

func frozenRelease(name string, doc *schema.Document) release {
	errata, _ := readCaveats(doc.Study.Caveats)
	return release{name: name, document: doc, errata: errata}
}

func currentRelease(rep *Report) release {
	return release{document: rep.Document, errata: rep.Evidence.Corrections.Errata}
}

// readReleases reads and publishes the frozen documents, oldest first.
func (r *run) readReleases() []release {
	entries, err := os.ReadDir(r.folder.path(address.ReleasesFolder))
	if err != nil && !os.IsNotExist(err) {
		hint := "frozen releases must be readable, or a changed figure would pass unseen"
		r.diags.Error(r.folder.start(address.ReleasesFolder), diag.CodeUnreadableFile, err.Error(), hint)
	}

	var releases []release
	for _, entry := range entries {
		date, isJSON := strings.CutSuffix(entry.Name(), releaseExtension)
		if !isJSON || strings.HasPrefix(date, ".") {
			continue
		}
		if frozen, ok := r.readRelease(date); ok {
			releases = append(releases, frozen)
		}
	}
	return releases
}

// releaseName is where a study's folder, and its folder on the site, has the release of a date.
func releaseName(date string) string { return address.ReleasesFolder + "/" + date + releaseExtension }

func (r *run) readRelease(date string) (release, bool) {
	name := releaseName(date)
	pos := r.folder.start(name)
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		hint := "name it like 2026-12-01.json, as `site freeze` does"
		r.diags.Error(pos, diag.CodeBadRelease, "a release is named by its date", hint)
		return release{}, false
	}

	// A release is history. It need only be readable, whatever later rules would say of it.
	doc, data, faults := r.folder.readDocument(name, pos, schema.Options{HasEvidence: true})
	if doc == nil {
		r.diags.Add(faults)
		return release{}, false
	}
	r.diags.Add(findLeaks(pos.File, data))

	history := &r.report.Evidence.Corrections
	history.Releases = append(history.Releases, evidence.Release{Date: date, Download: r.addDownload(name, data)})
	return frozenRelease(name, doc), true
}
