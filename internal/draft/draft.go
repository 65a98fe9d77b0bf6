// Package draft starts things. New takes results files and gives a study that builds as it is, with an account
// of what was guessed; Init takes a folder's name and gives a site.
//
// New goes in three stages:
//
//   - survey finds the files, and weighs each reading of where in them the attempts are.
//   - plan decides which field plays which part. It weighs whole designs (design.go) and outcomes (outcomes.go) by
//     points, and notes a doubt where no candidate leads clearly. An author's answer makes it plan again.
//   - write turns a plan into study.yaml, with the figures that suit it.
//
// The study is then checked in a scratch folder and moved into place, so a failure leaves nothing behind.
package draft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
)

const mostNamed = 4 // files or values in one sentence

// Request asks for a study.
type Request struct {
	Content, Slug string
	Paths         []string // files and folders of results
	Date          string
	Progress      func(fraction float64) // of the survey; may be nil
	Said          Said
	// Ask gives the index of the option that the author picks, or false where the author leaves it open. It is nil
	// where there is no one to ask.
	Ask func(Question) (picked int, ok bool)
	// Check checks the one study in a content folder.
	Check func(ctx context.Context, content string) diag.List
}

// Draft says what New did.
type Draft struct {
	File      string     // the study.yaml
	Guesses   []string   // what was taken for what
	Decisions []string   // what the author must look at
	Unread    []string   // the files, lists and fields that no figure uses
	Open      []Question // what the study lists under `unconfirmed`
}

// notes is the account that a survey or a plan gives of itself.
type notes struct {
	guesses, decisions []string
	doubts             []doubt
	problems           diag.List
}

func (n *notes) guess(format string, args ...any) {
	n.guesses = append(n.guesses, fmt.Sprintf(format, args...))
}

// advise leaves a decision to the author.
func (n *notes) advise(format string, args ...any) {
	n.decisions = append(n.decisions, fmt.Sprintf(format, args...))
}

var slugPattern = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// CheckNewSlug says what is wrong with the name of a new study. It is stricter than a build, which takes capitals too.
func CheckNewSlug(slug string) error {
	if slug == address.RawFolder {
		return errors.New(`the slug "raw" is reserved for raw files`)
	}
	if !slugPattern.MatchString(slug) {
		return fmt.Errorf("the slug %q must be lower-case letters and digits, with hyphens between words", slug)
	}
	return nil
}

// New drafts a study. The list holds doubts about single rows or, where nothing was written, the reasons.
func New(ctx context.Context, req Request) (*Draft, diag.List) {
	target := filepath.Join(req.Content, address.ContentStudies, req.Slug)
	if err := CheckNewSlug(req.Slug); err != nil {
		return nil, failure(target, diag.CodeBadSlug, err.Error(), "")
	}
	if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
		message := "there is a study here already, or the place cannot be used"
		return nil, failure(target, diag.CodeExists, message, "choose another --slug; nothing is ever overwritten")
	}

	files := surveyFiles(ctx, req)
	if files.problems.HasErrors() {
		return nil, files.problems
	}
	plan, open := settle(ctx, files, req)
	if ctx.Err() != nil {
		return nil, failure(target, diag.CodeInterrupted, "the draft was interrupted", "")
	}
	if plan.problems.HasErrors() {
		return nil, plan.problems
	}
	problems, err := writeChecked(ctx, req, plan, target)
	if err != nil {
		hint := "check --content, and that there is room on the disk"
		return nil, failure(target, diag.CodeCannotWrite, err.Error(), hint)
	}
	if problems.HasErrors() {
		return nil, problems
	}
	return &Draft{
		File:      filepath.Join(target, address.DefinitionFile),
		Guesses:   slices.Concat([]string{plan.data.describe()}, files.guesses, plan.guesses),
		Decisions: slices.Concat(files.decisions, plan.decisions),
		Unread:    files.unread(plan),
		Open:      open,
	}, problems
}

func failure(path, code, message, hint string) (problems diag.List) {
	problems.Error(diag.Pos{File: path}, code, message, hint)
	return problems
}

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
	originals, err := copyFiles(p.data, dir)
	if err != nil {
		return nil, err
	}
	onceMoved := func(file string) string { return strings.Replace(file, dir, target, 1) }

	var problems diag.List
	for _, depth := range []depth{everything, outcomesOnly, countOnly} {
		if i := slices.IndexFunc(problems, isError); i >= 0 {
			p.advise("A fuller draft did not build (%s), so this one has %s. "+
				"The guesses above may help you to extend it.", problems[i].Message, depth)
		}
		text := writeStudy(req, p.reducedTo(depth))
		if err := os.WriteFile(filepath.Join(dir, address.DefinitionFile), text, 0o644); err != nil {
			return nil, err
		}
		problems = req.Check(ctx, scratch)
		if !problems.HasErrors() {
			p.mentionWarnings(problems, req.Slug)
			isOfRows := func(d diag.Diagnostic) bool { return isWarning(d) && originals[d.File] != "" }
			inRows := lists.Where(problems, isOfRows)
			return relocate(inRows, onceMoved), os.Rename(dir, target)
		}
	}
	return relocate(problems, func(file string) string { return cmp.Or(originals[file], onceMoved(file)) }), nil
}

func isError(d diag.Diagnostic) bool   { return d.Severity == diag.Error }
func isWarning(d diag.Diagnostic) bool { return d.Severity == diag.Warning }

// mentionWarnings sums up what a build will say. In full it would bury the guesses.
func (n *notes) mentionWarnings(problems diag.List, slug string) {
	var codes []string
	for _, warning := range lists.Where(problems.Sorted(), isWarning) {
		codes = lists.AppendOnce(codes, warning.Code)
	}
	codes = lists.Except(codes, diag.CodeUnconfirmed)
	if len(codes) > 0 {
		n.advise("The checks warn of %s. `site check %s` gives the details.", diag.Enumerate(codes, len(codes)), slug)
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

// copyFiles copies the files of a data set and of its grades into dir, and maps each copy to its original.
func copyFiles(data *dataSet, dir string) (originals map[string]string, err error) {
	originals = map[string]string{}
	for _, set := range lists.Given(data, data.grades) {
		for _, file := range set.files {
			copied := filepath.Join(dir, set.folder, filepath.FromSlash(file.name))
			if err := copyFile(file.path, copied); err != nil {
				return nil, err
			}
			originals[copied] = file.path
		}
	}
	return originals, nil
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	return create(to, in)
}

// create writes a file that must not exist yet.
func create(name string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	out, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Close())
}
