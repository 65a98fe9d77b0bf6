// Package draft turns results files into a study that builds as it is, with an account of what was guessed.
//
// New has package survey find the rows. It then makes a plan of which field plays which part, writes that as
// study.yaml, checks the study in a scratch folder and moves it into place, so a failure leaves nothing behind.
//
// A plan weighs whole designs, and then outcomes, by the points in points.go. Say that two models each met eight tasks
// twice, and that the fields are task, model and run. Two of the designs are:
//
//	                               run is the repeat   run is compared
//	task, as the task                     5.5               5.5
//	model, as a factor                    9                 9
//	run, in its role                      4                 0
//	model and run cross every task        6                 6
//	                                     24.5              20.5
//
// The first leads clearly, and is taken. Were run called x, it would have 1 point as the repeat. The first design would
// still be taken, but with a doubt, since the second is near and gives other figures. The author is asked about each
// doubt, and an answer makes a new plan. A doubt that stays open is written under `unconfirmed`.
package draft

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/survey"
)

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

var slugPattern = lazy.Compile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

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

	files := survey.Files(ctx, req.Paths, req.Said[Rows], req.Progress)
	if files.Problems.HasErrors() {
		return nil, files.Problems
	}
	plan, open := settle(ctx, files, req)
	if ctx.Err() != nil {
		return nil, failure(target, diag.CodeInterrupted, "the draft was interrupted", "")
	}
	if plan.Problems.HasErrors() {
		return nil, plan.Problems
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
		Guesses:   slices.Concat([]string{plan.data.Describe()}, files.Guesses, plan.Guesses),
		Decisions: slices.Concat(files.Decisions, plan.Decisions),
		Unread:    append(files.Unread(plan.data), plan.unreadFields()...),
		Open:      open,
	}, problems
}

func failure(path, code, message, hint string) (problems diag.List) {
	problems.Error(diag.Pos{File: path}, code, message, hint)
	return problems
}
