package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/schema"
)

// Freeze records a checked study's document in its folder dir, and gives the release's path.
// It never overwrites a release; wrote is false where that day's already says the same.
func Freeze(dir string, rep *Report) (path string, wrote bool, diags diag.List) {
	s := rep.Document.Study
	date := cmp.Or(s.Updated, s.Date)
	path = filepath.Join(dir, releasesFolder, date[:min(len(date), len("2006-01-02"))]+".json")
	pos := diag.Pos{File: path, Line: 1}
	if releases := rep.Evidence.Corrections.Releases; len(releases) > 0 && releases[len(releases)-1].Date+".json" >= filepath.Base(path) {
		newest := filepath.Join(dir, filepath.FromSlash(releases[len(releases)-1].Path))
		if !saysTheSame(newest, rep.Document) {
			diags.Error(diag.Pos{File: newest, Line: 1}, diag.CodeReleaseExists, fmt.Sprintf("the study is dated %s, and this release is no older", date), "set `updated` to a later day, then freeze again")
		}
		return newest, false, diags
	}
	data, err := schema.Marshal(rep.Document)
	if err == nil {
		err = writeWhole(path, data)
	}
	if err != nil {
		diags.Error(pos, diag.CodeWriteFailed, fmt.Sprintf("cannot write the release: %v", err), "check that the study's folder is writable and the disk has room")
	}
	return path, err == nil, diags
}

func saysTheSame(path string, doc *schema.Document) bool {
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	frozen, _ := schema.Parse(path, data, schema.Options{HasEvidence: true})
	return frozen != nil && len(schema.Compare(frozen, doc)) == 0 && len(errataSince(errataOf(frozen), errataOf(doc))) == 0
}

// writeWhole leaves no half-written release behind, which would stop every later build.
func writeWhole(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), "."+filepath.Base(path))
	defer os.Remove(draft)
	if err := os.WriteFile(draft, data, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
