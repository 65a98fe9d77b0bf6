package verify

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// replayRaw makes rows from the raw files that are published, and sets them against the published rows.
// It returns those that differ.
func (r *replay) replayRaw(published frames) frames {
	var sets []evidence.DataSet
	for _, set := range r.evidence.Data {
		if r.hasRawFiles(set, len(r.evidence.Data)) {
			sets = append(sets, set)
		} else if published[set.Name] != nil {
			r.FromRows = append(r.FromRows, set.Name)
		}
	}
	if len(r.FromRows) > 0 {
		why := "they are not published"
		if r.dir == "" {
			why = "give the site's root for those that are published"
		}
		r.NotChecked = append(r.NotChecked, fmt.Sprintf("how the rows of %s came from raw files (%s)", diag.Enumerate(r.FromRows, len(r.FromRows)), why))
	}
	if len(sets) == 0 {
		return nil
	}
	loaded := r.load(sets)
	differing := frames{}
	for _, set := range sets {
		if replayed := loaded[set.Name]; replayed != nil {
			r.FromRaw = append(r.FromRaw, set.Name)
			r.compareSteps(set, replayed.Steps)
			if rows := published[set.Name]; rows != nil && !r.sameRows(set, rows.Table, replayed.Rows) {
				differing[set.Name] = replayed.Frame
			}
		}
	}
	return differing
}

// hasRawFiles also asks it of the data set that set joins. The depth ends a circle of joins.
func (r *replay) hasRawFiles(set evidence.DataSet, depth int) bool {
	withheld := slices.ContainsFunc(set.Files, func(file evidence.File) bool { return file.Published == "" })
	if r.dir == "" || len(set.Files) == 0 || withheld || depth < 0 {
		return false
	}
	if set.Recipe.Join == nil {
		return true
	}
	joined := r.dataSet(set.Recipe.Join.Data.Text)
	return joined != nil && r.hasRawFiles(*joined, depth-1)
}

func (r *replay) dataSet(name string) *evidence.DataSet {
	if i := slices.IndexFunc(r.evidence.Data, func(set evidence.DataSet) bool { return set.Name == name }); i >= 0 {
		return &r.evidence.Data[i]
	}
	return nil
}

// load lays the raw files out as the study's folder had them, and reads them as a build does.
func (r *replay) load(sets []evidence.DataSet) map[string]*measure.Set {
	dir, err := os.MkdirTemp("", "recount-verify-")
	if err != nil {
		r.fault(r.dir, diag.CodeNoSpace, "cannot make a folder for the raw files: "+err.Error(), "")
		return nil
	}
	defer os.RemoveAll(dir)
	request := attempts.Request{Dir: dir, Needs: map[string][]recipe.Word{}}
	copies := map[string]string{} // the site's path of each temporary file
	complete := true
	for _, set := range sets {
		for _, file := range set.Files {
			complete = r.copyRaw(dir, file, copies) && complete
		}
		for _, pattern := range set.Recipe.Files {
			if !inside(path.Clean(pattern.Text)) {
				r.fault(r.dir+evidenceName, diag.CodeOutsideSite, fmt.Sprintf("the pattern %q leads outside the study, and was not followed", pattern.Text), "")
				complete = false
			}
		}
		set.Recipe.Name = set.Name
		request.Data = append(request.Data, &set.Recipe)
		for _, column := range set.Columns {
			request.Needs[set.Name] = append(request.Needs[set.Name], recipe.Word{Text: column})
		}
	}
	if !complete {
		return nil
	}
	ctx, cancel := context.WithTimeout(r.ctx, r.limits.Timeout)
	defer cancel()
	loaded, found := loadUnchecked(ctx, request)
	for _, fault := range errorsOf(found) {
		if name, ok := copies[filepath.Clean(fault.File)]; ok {
			fault.File = r.site.locate(name)
		} else {
			fault.Pos = diag.Pos{File: r.site.locate(r.dir + evidenceName)}
		}
		// The hint and the related places are for the study's author.
		r.Problems.Error(fault.Pos, fault.Code, "the raw files do not replay: "+strings.ReplaceAll(fault.Message, dir+string(filepath.Separator), ""), "")
	}
	if len(loaded) < len(sets) && !found.HasErrors() {
		r.fault(r.dir+evidenceName, diag.CodeUnreadable, "replaying the raw files did not finish", "--timeout allows longer")
	}
	return loaded
}

// loadUnchecked is for recipes that have not been through the checks on study.yaml, which the readers rely on.
func loadUnchecked(ctx context.Context, request attempts.Request) (loaded map[string]*measure.Set, found diag.List) {
	defer func() {
		if cause := recover(); cause != nil {
			found.Error(diag.Pos{}, diag.CodeBadRecipe, fmt.Sprintf("a data set's recipe is not one that a build writes (%v)", cause), "")
		}
	}()
	return measure.Load(ctx, request)
}

func (r *replay) copyRaw(dir string, file evidence.File, copies map[string]string) bool {
	if !inside(file.Path) {
		r.fault(r.dir+evidenceName, diag.CodeOutsideSite, fmt.Sprintf("the path %q leads outside the study, and was not followed", file.Path), "")
		return false
	}
	local := filepath.Join(dir, filepath.FromSlash(file.Path))
	if copies[local] != "" {
		return true
	}
	copies[local] = file.Published
	err := os.MkdirAll(filepath.Dir(local), 0o700)
	var out *os.File
	if err == nil {
		out, err = os.Create(local)
	}
	if err != nil {
		r.fault(file.Published, diag.CodeNoSpace, "cannot keep a copy of the file: "+err.Error(), "")
		return false
	}
	defer out.Close()
	return r.hashed(file.Published, file.Bytes, file.SHA256, out)
}

func (r *replay) compareSteps(set evidence.DataSet, replayed []evidence.Step) {
	counts := func(steps []evidence.Step) string {
		var parts []string
		for _, step := range steps {
			parts = append(parts, fmt.Sprintf("%d after %s (-%d)", step.Rows, step.Kind, step.Removed))
		}
		return strings.Join(parts, ", ")
	}
	if want, got := counts(replayed), counts(set.Steps); want != got {
		r.fault(r.dir+evidenceName, diag.CodeChangedSteps, fmt.Sprintf("the raw files of %s give %s, and the evidence has %s", set.Name, want, got), "")
	}
}

// sameRows reports the first row that differs, with its place in both files.
func (r *replay) sameRows(set evidence.DataSet, published, replayed *attempts.Table) bool {
	name := r.dir + set.Rows.JSONL.Path
	for row := range min(published.Len(), replayed.Len()) {
		origin, difference := replayed.Origin(row), ""
		if stated := published.Origin(row); stated != origin {
			difference = fmt.Sprintf("the row is said to be from %s:%d", stated.File, stated.Line)
		}
		for _, column := range set.Columns {
			got, want := published.Column(column).Value(row), replayed.Column(column).Value(row)
			// Only a grouped row holds computed numbers.
			computed := set.Recipe.Group != nil && got.Kind == scalar.Number && want.Kind == scalar.Number
			if got != want && (!computed || !near(got.Num, want.Num)) && difference == "" {
				difference = fmt.Sprintf("%s is %s here, and %s from the raw file", column, show(got), show(want))
			}
		}
		if difference != "" {
			raw := diag.Related{Pos: diag.Pos{File: origin.File, Line: origin.Line}, Message: "the raw row"}
			if i := slices.IndexFunc(set.Files, func(file evidence.File) bool { return file.Path == origin.File }); i >= 0 {
				raw.File = r.site.locate(set.Files[i].Published)
			}
			r.Problems.Error(diag.Pos{File: r.site.locate(name), Line: row + 1}, diag.CodeChangedRows, difference, "", raw)
			return false
		}
	}
	if published.Len() != replayed.Len() {
		r.fault(name, diag.CodeChangedRows, fmt.Sprintf("the file has %s, and the raw files give %d", units.Plural(published.Len(), "row"), replayed.Len()), "")
	}
	return published.Len() == replayed.Len()
}
