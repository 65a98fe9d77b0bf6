package verify

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// rawCopies is a temporary folder with the raw files laid out as the study's folder had them.
type rawCopies struct {
	dir       string
	sitePaths map[string]string // by the path of each copy
}

// loadRaw downloads the raw files of some data sets, and reads them as a build does.
func (r *replay) loadRaw(sets []evidence.DataSet) map[string]*measure.Set {
	dir, err := os.MkdirTemp("", "recount-verify-")
	if err != nil {
		r.fault(r.dir, diag.CodeNoSpace, "cannot make a folder for the raw files: "+err.Error(), "")
		return nil
	}
	defer os.RemoveAll(dir)

	copies := rawCopies{dir: dir, sitePaths: map[string]string{}}
	complete := r.copyRawFiles(sets, copies)
	if !complete {
		return nil
	}

	ctx, cancel := context.WithTimeout(r.ctx, r.limits.Timeout)
	defer cancel()
	loaded, found := loadUnchecked(ctx, requestFor(sets, dir))
	for _, fault := range errorsOf(found) {
		r.rawFault(fault, copies)
	}
	if len(loaded) < len(sets) && !found.HasErrors() {
		message := "replaying the raw files did not finish"
		r.fault(r.evidenceFile(), diag.CodeUnreadable, message, "--timeout allows longer")
	}
	return loaded
}

// copyRawFiles reports whether every file was copied, and no pattern would read outside the copies.
func (r *replay) copyRawFiles(sets []evidence.DataSet, copies rawCopies) bool {
	complete := true
	for _, set := range sets {
		for _, file := range set.Files {
			copied := r.copyRawFile(file, copies)
			complete = complete && copied
		}
		for _, pattern := range set.Recipe.Files {
			if !staysInside(path.Clean(pattern.Text)) {
				r.outsideStudy("pattern", pattern.Text)
				complete = false
			}
		}
	}
	return complete
}

func (r *replay) copyRawFile(file evidence.File, copies rawCopies) bool {
	if !staysInside(file.Path) {
		r.outsideStudy("path", file.Path)
		return false
	}
	local := filepath.Join(copies.dir, filepath.FromSlash(file.Path))
	if copies.sitePaths[local] != "" {
		return true // another data set has the file too
	}
	copies.sitePaths[local] = file.Published

	out, err := createWithFolders(local)
	if err != nil {
		r.fault(file.Published, diag.CodeNoSpace, "cannot keep a copy of the file: "+err.Error(), "")
		return false
	}
	defer out.Close()
	return r.copyChecked(out, evidence.Download{Path: file.Published, Bytes: file.Bytes, SHA256: file.SHA256})
}

func createWithFolders(file string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return nil, err
	}
	return os.Create(file)
}

func (r *replay) outsideStudy(noun, text string) {
	message := fmt.Sprintf("the %s %q leads outside the study, and was not followed", noun, text)
	r.evidenceFault(diag.CodeOutsideSite, message)
}

// requestFor asks for the published columns of some data sets, from the raw files in dir.
func requestFor(sets []evidence.DataSet, dir string) attempts.Request {
	request := attempts.Request{Dir: dir, Needs: map[string][]recipe.Word{}}
	for _, set := range sets {
		data := set.Recipe
		data.Name = set.Name
		if data.Multiline == nil {
			data.Multiline = new(true) // the build took every quoted line break for part of its cell
		}
		request.Data = append(request.Data, &data)
		for _, column := range set.Columns {
			request.Needs[set.Name] = append(request.Needs[set.Name], recipe.Word{Text: column})
		}
	}
	return request
}

// loadUnchecked is for recipes that have not been through the checks on study.yaml, which the readers rely on.
func loadUnchecked(ctx context.Context, request attempts.Request) (loaded map[string]*measure.Set, found diag.List) {
	defer func() {
		if cause := recover(); cause != nil {
			message := fmt.Sprintf("a data set's recipe is not one that a build writes (%v)", cause)
			found.Error(diag.Pos{}, diag.CodeBadRecipe, message, "")
		}
	}()
	return measure.Load(ctx, request)
}

// rawFault passes on a fault from reading the copies, pointed at the site's own file. It drops the hint and the
// related places, which are for the study's author.
func (r *replay) rawFault(fault diag.Diagnostic, copies rawCopies) {
	pos := diag.Pos{File: r.site.locate(r.evidenceFile())}
	if sitePath, ok := copies.sitePaths[filepath.Clean(fault.File)]; ok {
		pos = fault.Pos
		pos.File = r.site.locate(sitePath)
	}
	// A message may quote an error of the system, which names the copy. The temporary folder means nothing to a reader.
	message := strings.ReplaceAll(fault.Message, copies.dir+string(filepath.Separator), "")
	r.outcome.Problems.Error(pos, fault.Code, "the raw files do not replay: "+message, "")
}
