// Package verify replays a published site from its own downloads: a folder or an address goes in, and for each
// study what was checked, what could not be, and every difference comes out. The site is not trusted.
package verify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

const (
	indexPath    = "benchmarks/index.json"
	evidenceName = "evidence.json"
	documentName = "data.json"
)

// Study is the outcome for one study.
type Study struct {
	Slug       string
	Notice     string   // the study's own, where its rows are made up
	FromRaw    []string // the data sets replayed from raw files
	FromRows   []string // those for which only rows/ is published
	Files      int      // whose hashes match
	Matched    int      // figures recomputed and found the same everywhere
	NotChecked []string // each a phrase
	Problems   diag.List
}

// Site verifies every study of a site, or the one study whose folder target is, and hands each outcome to done.
// It returns the faults that kept it from starting.
func Site(ctx context.Context, target string, limits Limits, done func(Study)) diag.List {
	var faults diag.List
	s, err := openSite(target, limits)
	if err != nil {
		cause, _ := explain(err)
		faults.Error(diag.Pos{File: target}, diag.CodeNoSite, "cannot open the site: "+cause, "give the folder that `site build` wrote, or its address")
		return faults
	}
	defer s.Close()
	start := func(dir string) *replay {
		return &replay{ctx: ctx, site: s, dir: dir, limits: limits, allowance: allowance{limits.Bytes}}
	}
	root := start("")
	dirs := root.studyFolders()
	for _, dir := range dirs {
		if ctx.Err() != nil {
			root.Problems.Error(diag.Pos{File: target}, diag.CodeInterrupted, "stopped before every study was verified", "")
			break
		}
		r := start(dir)
		r.run()
		done(r.Study)
	}
	return root.Problems
}

// replay is the verification of one study.
type replay struct {
	Study
	ctx       context.Context
	site      site
	dir       string // the study's folder in the site, with a final slash; empty where the site is that folder
	limits    Limits
	allowance allowance
	evidence  evidence.Evidence
	document  *schema.Document
}

func (r *replay) studyFolders() []string {
	var data bytes.Buffer
	err := r.download(indexPath, &data, largestDocument)
	if errors.Is(err, fs.ErrNotExist) {
		if r.download(evidenceName, io.Discard, largestDocument) == nil {
			return []string{""}
		}
		r.fault(indexPath, diag.CodeNoSite, "this is not a Recount site: the list of its studies is not there", "give the site's root, or one study's folder")
		return nil
	}
	if err != nil {
		r.unreadable(indexPath, err)
		return nil
	}
	var index struct{ Studies []struct{ Slug string } }
	if err := json.Unmarshal(data.Bytes(), &index); err != nil {
		r.fault(indexPath, diag.CodeBadIndex, "this is not a list of studies: "+err.Error(), "")
		return nil
	}
	var dirs []string
	add := func(slug string) {
		if dir := "benchmarks/" + slug + "/"; !inside(slug) || strings.Contains(slug, "/") {
			r.fault(indexPath, diag.CodeOutsideSite, fmt.Sprintf("%q is not the name of a study's folder", slug), "")
		} else if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	for _, study := range index.Studies {
		add(study.Slug)
	}
	// Leaving a study off the list does not hide it.
	for _, name := range r.site.folders("benchmarks") {
		if !errors.Is(r.download("benchmarks/"+name+"/"+documentName, io.Discard, 0), fs.ErrNotExist) {
			add(name)
		}
	}
	if len(dirs) == 0 {
		r.fault(indexPath, diag.CodeNoStudies, "the site has no studies, so nothing was verified", "")
	}
	return dirs
}

func (r *replay) run() {
	r.Slug = path.Base(r.dir)
	defer func() {
		for i := range r.Problems {
			r.Problems[i].Study = r.Slug
		}
	}()
	if !r.readEvidence() || !r.readDocument() {
		return
	}
	if r.dir == "" {
		r.Slug = r.evidence.Study
	}
	r.Notice = r.evidence.Notice
	// A finished document is published as it came, under whatever name its folder has.
	if r.evidence.Study != r.Slug || (r.document.Study.Slug != r.Slug && len(r.evidence.Data) > 0) {
		r.fault(r.dir+evidenceName, diag.CodeWrongStudy, fmt.Sprintf("the evidence is for %q and the document for %q, in the folder of %q", r.evidence.Study, r.document.Study.Slug, r.Slug), "")
	}
	for _, release := range r.evidence.Corrections.Releases {
		r.hashed(r.dir+release.Path, release.Bytes, release.SHA256, io.Discard)
	}
	rows := r.readRows()
	rederived := r.replayRaw(rows)
	r.checkFigures(rows, rederived)
}

func (r *replay) readEvidence() bool {
	name := r.dir + evidenceName
	data, ok := r.read(name)
	if !ok {
		return false
	}
	err := json.Unmarshal(data, &r.evidence)
	if version := r.evidence.Schema; version != evidence.Version && (err == nil || version != "") {
		r.fault(name, diag.CodeUnknownVersion, fmt.Sprintf("the schema is %q, and this program reads %q", version, evidence.Version), "verify with the release of Recount that built the site")
		return false
	}
	if err == nil {
		err = meetsSchema(data)
	}
	if err != nil {
		r.fault(name, diag.CodeBadEvidence, "this is not "+evidence.Version+": "+err.Error(), "")
	}
	return err == nil
}

func (r *replay) readDocument() bool {
	data, ok := r.read(r.dir + documentName)
	if !ok {
		return false
	}
	var found diag.List
	r.document, found = schema.Parse(r.site.locate(r.dir+documentName), data, schema.Options{HasEvidence: true})
	r.Problems.Add(errorsOf(found))
	return r.document != nil
}

func errorsOf(found diag.List) diag.List {
	return slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

func (r *replay) fault(name, code, message, hint string) {
	r.Problems.Error(diag.Pos{File: r.site.locate(name)}, code, message, hint)
}

func (r *replay) unreadable(name string, err error) {
	cause, hint := explain(err)
	r.fault(name, diag.CodeUnreadable, "cannot read the file: "+cause, hint)
}

func (r *replay) download(name string, w io.Writer, most int64) error {
	file, err := r.site.open(r.ctx, name)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.allowance.copy(w, file, most)
}

func (r *replay) read(name string) ([]byte, bool) {
	var data bytes.Buffer
	if err := r.download(name, &data, largestDocument); err != nil {
		r.unreadable(name, err)
		return nil, false
	}
	return data.Bytes(), true
}

// hashed copies a file that evidence.json names and checks its hash. A file that differs is still read, so that
// the figures it moves can be named.
func (r *replay) hashed(name string, size int64, sum string, w io.Writer) (read bool) {
	if !inside(name) {
		r.fault(r.dir+evidenceName, diag.CodeOutsideSite, fmt.Sprintf("the path %q leads outside the site, and was not followed", name), "")
		return false
	}
	hash, before := sha256.New(), r.allowance.left
	if err := r.download(name, io.MultiWriter(w, hash), before); err != nil {
		r.unreadable(name, err)
		return false
	}
	if got, gotSize := hex.EncodeToString(hash.Sum(nil)), before-r.allowance.left; got != sum || gotSize != size {
		r.fault(name, diag.CodeChangedFile, fmt.Sprintf("the file has changed: it has %d bytes with SHA-256 %.12s…, and evidence.json records %d with %.12s…", gotSize, got, size, sum), "")
	} else {
		r.Files++
	}
	return true
}
