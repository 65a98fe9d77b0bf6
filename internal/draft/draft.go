// Package draft starts things. New takes results files and gives a study that builds as it is, with an account
// of what was guessed; Init takes a folder's name and gives a site.
//
// New goes in steps: find the files, survey their rows, guess which field plays which part, write study.yaml,
// and check it. All of that happens in a scratch folder, so a failure leaves nothing behind.
package draft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
)

// SchemaFile is where a site keeps the JSON Schema of study.yaml, beside its content folder.
const SchemaFile = "study.schema.json"

// Request asks for a study.
type Request struct {
	Content, Slug string
	Paths         []string // files and folders of results
	Date          string
	Progress      func(fraction float64) // of the survey; may be nil
	// Check checks the one study in a content folder.
	Check func(ctx context.Context, content string) diag.List
}

// Draft says what New did.
type Draft struct {
	File      string   // the study.yaml
	Guesses   []string // what was taken for what
	Decisions []string // what the author must look at

	progress func(fraction float64)
}

func (d *Draft) guess(format string, args ...any) {
	d.Guesses = append(d.Guesses, fmt.Sprintf(format, args...))
}

func (d *Draft) decide(format string, args ...any) {
	d.Decisions = append(d.Decisions, fmt.Sprintf(format, args...))
}

var slugPattern = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// CheckSlug says what is wrong with a study's name.
func CheckSlug(slug string) error {
	if slug == "raw" {
		return errors.New(`the slug "raw" is reserved for raw files`)
	}
	if !slugPattern.MatchString(slug) {
		return fmt.Errorf("the slug %q must be lower-case letters and digits, with hyphens between words", slug)
	}
	return nil
}

// New drafts a study. The list holds doubts about single rows or, where nothing was written, the reasons.
func New(ctx context.Context, req Request) (*Draft, diag.List) {
	target := filepath.Join(req.Content, "studies", req.Slug)
	if err := CheckSlug(req.Slug); err != nil {
		return nil, failure(target, diag.CodeBadSlug, err, "")
	}
	if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
		return nil, failure(target, diag.CodeExists, errors.New("there is a study here already, or the place cannot be used"), "choose another --slug; nothing is ever overwritten")
	}
	found, problems := findFiles(req.Paths)
	if problems.HasErrors() {
		return nil, problems
	}
	draft := &Draft{File: filepath.Join(target, "study.yaml"), progress: req.Progress}
	data, problems := survey(ctx, found, draft)
	if problems.HasErrors() {
		return nil, problems
	}
	problems, err := place(ctx, req, guessPlan(data, draft), draft)
	if err != nil {
		return nil, failure(target, diag.CodeCannotWrite, err, "check --content, and that there is room on the disk")
	}
	if problems.HasErrors() {
		return nil, problems
	}
	return draft, problems
}

func failure(path, code string, err error, hint string) (problems diag.List) {
	problems.Error(diag.Pos{File: path}, code, err.Error(), hint)
	return problems
}

// place builds the study beside its final folder, and moves it there once it passes its check.
func place(ctx context.Context, req Request, p *plan, draft *Draft) (diag.List, error) {
	target := filepath.Dir(draft.File)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(req.Content, ".draft-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	dir := filepath.Join(scratch, "studies", req.Slug)
	copies, err := p.copyFiles(dir)
	if err != nil {
		return nil, err
	}
	var problems diag.List
	for _, depth := range []depth{full, plain, bare} {
		if problems.HasErrors() {
			draft.decide("A fuller draft did not build (%s), so this one has %s. The guesses above may help you to extend it.", firstError(problems), depth)
		}
		if err := os.WriteFile(filepath.Join(dir, "study.yaml"), []byte(p.yaml(req, depth)), 0o644); err != nil {
			return nil, err
		}
		if problems = req.Check(ctx, scratch); !problems.HasErrors() {
			draft.mentionWarnings(problems, req.Slug)
			inRows := slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.Severity != diag.Warning || copies[d.File] == "" })
			return relocate(inRows, func(file string) string { return strings.Replace(file, dir, target, 1) }), os.Rename(dir, target)
		}
	}
	return relocate(problems, func(file string) string { return cmp.Or(copies[file], strings.Replace(file, dir, target, 1)) }), nil
}

// mentionWarnings sums up what a build will say. In full it would bury the guesses.
func (d *Draft) mentionWarnings(problems diag.List, slug string) {
	var codes []string
	for _, problem := range problems.Sorted() {
		if problem.Severity == diag.Warning && !slices.Contains(codes, problem.Code) {
			codes = append(codes, problem.Code)
		}
	}
	if len(codes) > 0 {
		d.decide("The checks warn of %s. `site check %s` gives the details.", diag.Enumerate(codes, len(codes)), slug)
	}
}

func firstError(problems diag.List) string {
	for _, problem := range problems {
		if problem.Severity == diag.Error {
			return problem.Message
		}
	}
	return ""
}

func relocate(problems diag.List, move func(file string) string) diag.List {
	for i := range problems {
		problems[i].File = move(problems[i].File)
		for j := range problems[i].Related {
			problems[i].Related[j].File = move(problems[i].Related[j].File)
		}
	}
	return problems
}

// schemaLine points editors at the schema, where the site has one.
func schemaLine(content string) string {
	if _, err := os.Stat(filepath.Join(content, "..", SchemaFile)); err != nil {
		return ""
	}
	return "# yaml-language-server: $schema=../../../" + SchemaFile
}
