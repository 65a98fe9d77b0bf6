package report

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/schema"
)

const releaseExtension = ".json"

// releasePattern matches 2026-12-01.json, and then that day's 2026-12-01_2.json, which a file manager lists after it.
var releasePattern = lazy.Compile(`^(\d{4}-\d\d-\d\d)(?:_([2-9]|[1-9]\d{1,5}))?\.json$`)

// release is a frozen document.
type release struct {
	name     string // of its file
	date     string
	document *schema.Document
	growth   *schema.Growth     // nil unless the study grows
	errata   []evidence.Erratum // as its caveats state them
	lost     []evidence.Erratum // those of them that the study no longer has
}

// releaseName is where a study's folder, and its folder on the site, has a release.
func releaseName(date string, number int) string {
	if number > 1 {
		date += "_" + strconv.Itoa(number)
	}
	return address.ReleasesFolder + "/" + date + releaseExtension
}

// readReleases reads and publishes the frozen documents, oldest first.
func (r *run) readReleases() []*release {
	var releases []*release
	for _, listed := range r.listReleases() {
		if frozen := r.readRelease(listed); frozen != nil {
			releases = append(releases, frozen)
		}
	}
	return releases
}

// listReleases gives the date and number of each release, oldest first.
func (r *run) listReleases() []evidence.Release {
	entries, err := os.ReadDir(r.folder.path(address.ReleasesFolder))
	if err != nil && !os.IsNotExist(err) {
		hint := "frozen releases must be readable, or a changed figure would pass unseen"
		r.diags.Error(r.folder.start(address.ReleasesFolder), diag.CodeUnreadableFile, err.Error(), hint)
	}

	var releases []evidence.Release
	for _, entry := range entries {
		file := entry.Name()
		if !strings.HasSuffix(file, releaseExtension) || strings.HasPrefix(file, ".") {
			continue
		}
		if listed, ok := parseReleaseName(file); ok {
			releases = append(releases, listed)
			continue
		}
		pos := r.folder.start(address.ReleasesFolder + "/" + file)
		hint := "name it as `site freeze` does: 2026-12-01.json, and 2026-12-01_2.json for the second of that day"
		r.diags.Error(pos, diag.CodeBadRelease, "a release is named by its date", hint)
	}

	slices.SortFunc(releases, func(a, b evidence.Release) int {
		return cmp.Or(strings.Compare(a.Date, b.Date), cmp.Compare(a.Number, b.Number))
	})
	return releases
}

func parseReleaseName(file string) (evidence.Release, bool) {
	parts := releasePattern.FindStringSubmatch(file)
	if parts == nil {
		return evidence.Release{}, false
	}
	number, _ := strconv.Atoi(parts[2]) // 0 for the first of a day, which has none
	_, err := time.Parse(time.DateOnly, parts[1])
	return evidence.Release{Date: parts[1], Number: number}, err == nil
}

// readRelease gives nil for a release that cannot be read.
func (r *run) readRelease(listed evidence.Release) *release {
	name := releaseName(listed.Date, listed.Number)
	pos := r.folder.start(name)

	// A release is history. It need only be readable, whatever later rules would say of it.
	doc, data, faults := r.folder.readDocument(name, pos, schema.Options{HasEvidence: true})
	if doc == nil {
		r.diags.Add(faults)
		return nil
	}
	r.refuseLeaks(pos.File, data)

	listed.Download = r.addDownload(name, data)
	const remedy = "go on in a new study, and leave this one as it is"
	r.weigh(burden{what: "its releases", bytes: int64(len(data)), pos: pos, remedy: remedy})
	history := &r.report.Evidence.Corrections
	history.Releases = append(history.Releases, listed)

	errata, _ := readCaveats(doc.Study.Caveats)
	return &release{name: name, date: listed.Date, document: doc, growth: doc.Growth, errata: errata}
}
