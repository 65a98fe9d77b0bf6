package draft

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
)

// writeChecked builds the study beside its final folder, and moves it there once it passes its check. If it fails
// the check, a draft that attempts less is tried.
func writeChecked(ctx context.Context, req Request, p *plan, target string) (diag.List, error) {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(req.Content, ".draft-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	dir := filepath.Join(scratch, address.ContentStudies, req.Slug)
	originals := p.data.Copies(dir)
	for _, copied := range slices.Sorted(maps.Keys(originals)) {
		if err := copyFile(originals[copied], copied); err != nil {
			return nil, err
		}
	}
	onceMoved := func(file string) string { return strings.Replace(file, dir, target, 1) }

	var problems diag.List
	var refused []byte
	for _, depth := range []depth{everything, plainBoards, noBoards, outcomesOnly, countOnly} {
		text := writeStudy(req, p.reducedTo(depth))
		if bytes.Equal(text, refused) {
			continue
		}
		if i := slices.IndexFunc(problems, isError); i >= 0 {
			p.Advise("A fuller draft did not build (%s), so this one has %s. "+
				"The guesses above may help you to extend it.", problems[i].Message, depth)
		}
		if err := os.WriteFile(filepath.Join(dir, address.DefinitionFile), text, 0o644); err != nil {
			return nil, err
		}
		problems = req.Check(ctx, scratch)
		if !problems.HasErrors() {
			p.mentionWarnings(problems, req.Slug)
			isOfRows := func(d diag.Diagnostic) bool { return isWarning(d) && originals[d.File] != "" }
			return relocate(lists.Where(problems, isOfRows), onceMoved), os.Rename(dir, target)
		}
		refused = text
	}
	return relocate(problems, func(file string) string { return cmp.Or(originals[file], onceMoved(file)) }), nil
}

func isError(d diag.Diagnostic) bool   { return d.Severity == diag.Error }
func isWarning(d diag.Diagnostic) bool { return d.Severity == diag.Warning }

// mentionWarnings sums up what a build will say. In full it would bury the guesses.
func (p *plan) mentionWarnings(problems diag.List, slug string) {
	var codes []string
	for _, warning := range lists.Where(problems.Sorted(), isWarning) {
		codes = lists.AppendOnce(codes, warning.Code)
	}
	codes = lists.Except(codes, diag.CodeUnconfirmed)
	if len(codes) > 0 {
		p.Advise("The checks warn of %s. `site check %s` gives the details.", diag.Enumerate(codes, len(codes)), slug)
	}
}

func relocate(problems diag.List, move func(file string) string) diag.List {
	for i := range problems {
		problem := &problems[i]
		problem.File = move(problem.File)
		for j := range problem.Related {
			problem.Related[j].File = move(problem.Related[j].File)
		}
	}
	return problems
}

// copyFile writes a file that must not exist yet.
func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}

// depth is how much a draft attempts. Each says what it keeps, to follow "this one has".
type depth string

const (
	everything   depth = "everything"
	plainBoards  depth = "no filters or categories"
	noBoards     depth = "no leaderboard"
	outcomesOnly depth = "no design, comparisons or costs"
	countOnly    depth = "only a count of the rows"
)

func (d depth) hasDesign() bool { return d != outcomesOnly && d != countOnly }

// reducedTo is a copy of the plan without the parts that a draft of that depth leaves out.
func (p *plan) reducedTo(depth depth) *plan {
	if depth == countOnly {
		return &plan{data: p.data, doubts: p.doubts, depth: depth, rows: p.rows, exclusion: p.exclusion}
	}
	reduced := *p
	reduced.depth = depth
	switch depth {
	case plainBoards: // rows that were not looked at can give an entrant or a task a second value
		if len(p.ranking.boards) > 0 {
			reduced.categories, reduced.ranking.filters, reduced.ranking.breakdown = nil, nil, nil
		}
	case noBoards:
		reduced.ranking = ranking{}
	case outcomesOnly:
		reduced.ranking = ranking{}
		reduced.spent = nil
		if p.reruns == 0 { // otherwise dedupe needs both
			reduced.key = nil
			reduced.time = nil
		}
	}
	return &reduced
}
