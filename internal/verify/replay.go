package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

// replay is the verification of one study.
type replay struct {
	ctx       context.Context
	site      site
	dir       string // the study's folder in the site, with a final slash; empty where the site is that folder
	limits    Limits
	bytesLeft int64 // of limits.Bytes

	evidence evidence.Evidence
	names    evidence.Names
	document *schema.Document
	outcome  Study
}

func newReplay(ctx context.Context, site site, dir string, limits Limits) *replay {
	return &replay{ctx: ctx, site: site, dir: dir, limits: limits, bytesLeft: limits.Bytes}
}

func (r *replay) evidenceFile() string { return r.dir + address.EvidenceFile }
func (r *replay) documentFile() string { return r.dir + address.DocumentFile }

// hasOnlyStudyFolder reports whether the study's folder is all that was given, so that nothing outside it can be read.
func (r *replay) hasOnlyStudyFolder() bool { return r.dir == "" }

func (r *replay) run() Study {
	r.outcome.Slug = path.Base(r.dir)
	r.check()
	for i := range r.outcome.Problems {
		r.outcome.Problems[i].Study = r.outcome.Slug
	}
	return r.outcome
}

func (r *replay) check() {
	hasEvidence := r.readEvidence()
	if !hasEvidence {
		return
	}
	hasDocument := r.readDocument()
	if !hasDocument {
		return
	}
	if r.hasOnlyStudyFolder() {
		r.outcome.Slug = r.evidence.Study
	}
	r.outcome.Notice = r.evidence.Notice
	r.names = r.evidence.Names()

	r.checkSlugs()
	for _, release := range r.evidence.Corrections.Releases {
		r.copyChecked(io.Discard, r.inStudy(release.Download))
	}

	rows := r.readRows()
	rawRows := r.replayRaw(rows)
	r.checkFigures(rows, rawRows)
	r.checkLabels()
	r.checkComparisons(rows)
}

func (r *replay) readEvidence() bool {
	data, ok := r.read(r.evidenceFile(), evidence.MostEvidenceBytes(r.limits.Bytes))
	if !ok {
		return false
	}

	// A large file meets the schema before it is decoded, or a list of empty figures could fill the memory.
	var err error
	isLarge := len(data) > largeEvidence
	if isLarge {
		err = meetsSchemaInPieces(data, evidence.MostDocumentBytes)
	}
	if err == nil {
		err = json.Unmarshal(data, &r.evidence)
	}
	version := r.evidence.Schema
	if isLarge && err != nil {
		version = versionOf(data)
	}
	// Another version may well not fit our types, and then its name says more than the error.
	versionWasRead := err == nil || version != ""
	if versionWasRead && version != evidence.Version {
		message := fmt.Sprintf("the schema is %q, and this program reads %q", version, evidence.Version)
		hint := "verify with the release of Recount that built the site"
		r.fault(r.evidenceFile(), diag.CodeUnknownVersion, message, hint)
		return false
	}

	if err == nil && !isLarge {
		err = meetsSchema(data)
	}
	if err != nil {
		r.evidenceFault(diag.CodeBadEvidence, "this is not "+evidence.Version+": "+err.Error())
		return false
	}
	return true
}

func (r *replay) readDocument() bool {
	data, ok := r.read(r.documentFile(), evidence.MostDocumentBytes)
	if !ok {
		return false
	}
	doc, found := schema.Parse(r.site.locate(r.documentFile()), data, schema.Options{HasEvidence: true})
	r.outcome.Problems.Add(errorsOf(found))
	r.document = doc
	return doc != nil
}

// checkSlugs holds the evidence and the document to the name of their folder.
func (r *replay) checkSlugs() {
	folder := r.outcome.Slug
	ofEvidence := r.evidence.Study
	ofDocument := r.document.Study.Slug
	// A finished document is published as it came, under whatever name its folder has.
	isFinishedDocument := len(r.evidence.Data) == 0
	if ofEvidence == folder && (ofDocument == folder || isFinishedDocument) {
		return
	}
	message := fmt.Sprintf("the evidence is for %q and the document for %q, in the folder of %q",
		ofEvidence, ofDocument, folder)
	r.evidenceFault(diag.CodeWrongStudy, message)
}

// dataSet is the data set of that name in the evidence, or nil.
func (r *replay) dataSet(name string) *evidence.DataSet {
	for i := range r.evidence.Data {
		if r.evidence.Data[i].Name == name {
			return &r.evidence.Data[i]
		}
	}
	return nil
}

// fault reports a problem with a file, given by its path in the site.
func (r *replay) fault(file, code, message, hint string) {
	r.outcome.Problems.Error(diag.Pos{File: r.site.locate(file)}, code, message, hint)
}

func (r *replay) faultOnLine(file string, line int, code, message string, related ...diag.Related) {
	r.outcome.Problems.Error(diag.Pos{File: r.site.locate(file), Line: line}, code, message, "", related...)
}

func (r *replay) evidenceFault(code, message string) {
	r.fault(r.evidenceFile(), code, message, "")
}

// notChecked records what could not be checked, and why.
func (r *replay) notChecked(what, why string) {
	r.outcome.NotChecked = append(r.outcome.NotChecked, what+" ("+why+")")
}

func errorsOf(found diag.List) diag.List {
	var errors diag.List
	for _, d := range found {
		if d.Severity == diag.Error {
			errors = append(errors, d)
		}
	}
	return errors
}
