package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

// Freeze records a checked study's document in its folder dir, and gives the release's path.
// It never overwrites a release; wrote is false where the newest already says the same.
func Freeze(dir string, rep *Report) (path string, wrote bool, diags diag.List) {
	files := folder{dir: dir, diags: &diags}
	date := releaseDate(rep.Document)
	name := releaseName(date, 1)

	if newest := newestRelease(rep); newest.Date >= date {
		corrected := lastUnfrozenErratum(rep)
		hasGrown := rep.Growth != nil && len(rep.Growth.Joined) > 0
		if corrected == "" && !hasGrown && hasSameFigures(files.path(newest.Path), rep.Document) {
			return files.path(newest.Path), false, nil
		}

		// Only a correction of that day shows that it is still that day, and that `updated` was not just forgotten.
		if newest.Date != date || corrected != date {
			refuseSecondRelease(files, newest, date, corrected)
			return files.path(newest.Path), false, diags
		}
		name = releaseName(date, max(newest.Number, 1)+1)
	}

	frozen := *rep.Document
	frozen.ShownNumbers = shownNumbers(rep)
	frozen.Growth = rep.Growth
	if err := writeRelease(files.path(name), &frozen); err != nil {
		hint := "check that the study's folder is writable and the disk has room"
		diags.Error(files.start(name), diag.CodeWriteFailed, fmt.Sprintf("cannot write the release: %v", err), hint)
		return files.path(name), false, diags
	}
	return files.path(name), true, nil
}

// releaseDate is the day on which a document last changed.
func releaseDate(doc *schema.Document) string {
	date := cmp.Or(doc.Study.Updated, doc.Study.Date)
	return date[:min(len(date), len(time.DateOnly))]
}

// newestRelease is empty for a study that has none.
func newestRelease(rep *Report) evidence.Release {
	releases := rep.Evidence.Corrections.Releases
	if len(releases) == 0 {
		return evidence.Release{}
	}
	return releases[len(releases)-1]
}

// lastUnfrozenErratum is the date of the latest erratum that no release has, or "".
func lastUnfrozenErratum(rep *Report) string {
	for _, e := range slices.Backward(rep.Evidence.Corrections.Errata) {
		if e.Release == "" {
			return e.Date
		}
	}
	return ""
}

func hasSameFigures(releasePath string, current *schema.Document) bool {
	data, err := os.ReadFile(releasePath)
	if err != nil {
		return false
	}
	frozen, _ := schema.Parse(releasePath, data, schema.Options{HasEvidence: true})
	return frozen != nil && len(schema.Compare(frozen, current)) == 0
}

// refuseSecondRelease is for a study of some date that is no newer than its newest release. corrected may be empty.
func refuseSecondRelease(files folder, newest evidence.Release, date, corrected string) {
	message := fmt.Sprintf("the study is dated %s, which is not later than this release", date)
	hint := "set `updated` to a later day, then freeze again"
	if corrected >= newest.Date {
		hint = "set `updated` to " + corrected + ", the day of its last erratum, then freeze again"
	}
	files.diags.Error(files.start(newest.Path), diag.CodeReleaseExists, message, hint)
}

// writeRelease leaves no half-written release behind, which would stop every later build.
func writeRelease(path string, doc *schema.Document) error {
	data, err := schema.Marshal(doc)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}

	hidden := filepath.Join(filepath.Dir(path), "."+filepath.Base(path))
	defer os.Remove(hidden)
	if err := os.WriteFile(hidden, data, 0o644); err != nil {
		return err
	}
	return os.Rename(hidden, path)
}
