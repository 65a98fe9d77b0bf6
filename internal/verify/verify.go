// Package verify replays a published site from its own downloads: a folder or an address goes in, and for each
// study what was checked, what could not be, and every difference comes out. The site is not trusted.
//
// A study is followed from its raw files to its rows, from the rows to the figures of evidence.json, and from
// those to data.json.
package verify

import (
	"context"
	"time"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
)

// Limits bound what a site can cost the one who verifies it.
type Limits struct {
	Timeout time.Duration // for one download, and for replaying one study's raw files
	Bytes   int64         // of all that is read for one study, after undoing gzip on rows
}

// Study is the outcome for one study.
type Study struct {
	Slug       string
	Notice     string   // the study's own, where its rows are made up
	FromRaw    []string // the data sets replayed from raw files
	FromRows   []string // those for which only rows/ is published
	Read       []string // the files of the study's folder that were read
	RawRead    int      // how many raw files were
	Files      int      // whose hashes match
	Matched    int      // figures recomputed and found the same everywhere
	NotChecked []string // each a phrase
	Problems   diag.List
}

// Site verifies every study of a site, or the one study whose folder target is, and hands each outcome to done.
// It returns the faults that kept it from starting.
func Site(ctx context.Context, target string, limits Limits, done func(Study)) diag.List {
	site, err := openSite(target, limits)
	if err != nil {
		var faults diag.List
		cause, _ := explain(err)
		hint := "give the folder that `site build` wrote, or its address"
		faults.Error(diag.Pos{File: target}, diag.CodeNoSite, "cannot open the site: "+cause, hint)
		return faults
	}
	defer site.Close()

	root := newReplay(ctx, site, "", limits)
	if root.isUnfinished() {
		message := "the site is incomplete: a build was stopped while it replaced the files"
		root.fault(address.IndexPage, diag.CodeUnfinishedSite, message, "run `site build` again")
		return root.outcome.Problems
	}
	for _, dir := range root.studyFolders() {
		if ctx.Err() != nil {
			message := "stopped before every study was verified"
			root.outcome.Problems.Error(diag.Pos{File: target}, diag.CodeInterrupted, message, "")
			break
		}
		done(newReplay(ctx, site, dir, limits).run())
	}
	return root.outcome.Problems
}
