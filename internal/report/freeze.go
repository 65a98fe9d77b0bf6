package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/schema"
)

// Freeze records a checked study's document in its folder dir, and gives the release's path.
// It never overwrites a release; wrote is false where that day's already says the same.
func Freeze(dir string, rep *Report) (path string, wrote bool, diags diag.List) {
	files := folder{dir: dir, diags: &diags}
	date := cmp.Or(rep.Document.Study.Updated, rep.Document.Study.Date)
	name := releaseName(date[:min(len(date), len(time.DateOnly))])

	if newest := newestRelease(rep); newest >= name {
		if !saysTheSame(files.path(newest), currentRelease(rep)) {
			message := fmt.Sprintf("the study is dated %s, and this release is no older", date)
			hint := "set `updated` to a later day, then freeze again"
			diags.Error(files.start(newest), diag.CodeReleaseExists, message, hint)
		}
		return files.path(newest), false, diags
	}

	if err := writeRelease(files.path(name), rep.Document); err != nil {
		hint := "check that the study's folder is writable and the disk has room"
		diags.Error(files.start(name), diag.CodeWriteFailed, fmt.Sprintf("cannot write the release: %v", err), hint)
		return files.path(name), false, diags
	}
	return files.path(name), true, nil
}

// newestRelease is the name of a study's last release, or "". Names sort as their dates do.
func newestRelease(rep *Report) string {
	releases := rep.Evidence.Corrections.Releases
	if len(releases) == 0 {
		return ""
	}
	return releases[len(releases)-1].Path
}

// saysTheSame reports whether the release at path has the figures and all the errata of the current one.
func saysTheSame(path string, current release) bool {
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	doc, _ := schema.Parse(path, data, schema.Options{HasEvidence: true})
	if doc == nil {
		return false
	}
	frozen := frozenRelease(path, doc)
	sameFigures := len(schema.Compare(frozen.document, current.document)) == 0
	return sameFigures && len(errataSince(frozen.errata, current.errata)) == 0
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
