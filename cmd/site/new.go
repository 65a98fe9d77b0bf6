package main

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/draft"
	"github.com/recount/recount/internal/report"
)

type newCommand struct {
	contentFlag
	Slug    string   `required:"" help:"The study's name in its address, such as two-prompts."`
	NoInput bool     `help:"Ask nothing, and mark what is unclear as unconfirmed."`
	Paths   []string `arg:"" name:"file-or-dir" help:"Results: a table, JSON, or a harness's output."`

	Parts partFlags `embed:"" group:"Name the fields yourself, instead of having them guessed:"`
}

type partFlags struct {
	Rows    string   `placeholder:"PATH" help:"Where the attempts are in a JSON file, such as tasks.{task}.trials."`
	Outcome string   `placeholder:"FIELD" help:"The field that says whether an attempt passed."`
	Pass    []string `placeholder:"VALUE" help:"The values of the outcome that count as a pass."`
	Score   string   `placeholder:"FIELD" help:"The field that holds an attempt's score."`
	Task    string   `placeholder:"FIELD" help:"The field that names the task."`
	By      []string `placeholder:"FIELD" help:"The fields that name the conditions to compare."`
	Repeat  string   `placeholder:"FIELD" help:"The field that tells the repeats of a task apart."`
}

func (*newCommand) Help() string {
	return `It copies the files, writes a study.yaml that is ready to build, and prints its results and its guesses.
If the data leaves a choice open, it asks you. Without a terminal, it marks the choice as unconfirmed.
Pass "none" if there is no such field, as in --repeat none. No file is overwritten.

Examples:

	site new --slug prompts runs.jsonl
	site new --slug models logs/
	site new --slug agents sessions/ grades.csv
	site new --slug quiz --outcome grade --pass C --by model,prompt --repeat none answers.csv`
}

func (f partFlags) said() draft.Said {
	said := draft.Said{}
	for part, values := range map[draft.Part][]string{
		draft.Rows:    {f.Rows},
		draft.Outcome: {f.Outcome},
		draft.Pass:    f.Pass,
		draft.Score:   {f.Score},
		draft.Task:    {f.Task},
		draft.By:      f.By,
		draft.Repeat:  {f.Repeat},
	} {
		for _, value := range values {
			if value := strings.TrimSpace(value); value != "" {
				said[part] = append(said[part], value)
			}
		}
	}
	return said
}

func (n *newCommand) Run(c *console) error {
	if err := draft.CheckNewSlug(n.Slug); err != nil {
		return usageError{err}
	}

	var checked []*report.Report // by the last check, which is of the study that is kept
	progress := c.progress()
	request := draft.Request{
		Content: n.Content,
		Slug:    n.Slug,
		Paths:   n.Paths,
		Date:    time.Now().Format(time.DateOnly),
		Said:    n.Parts.said(),
		Progress: func(share float64) {
			if progress != nil {
				progress("Looking at the files", share)
			}
		},
		Check: func(ctx context.Context, content string) (diags diag.List) {
			checked, diags = build.Check(ctx, build.Options{Content: content, FiguresOnly: true, Progress: progress})
			return diags
		},
	}
	if !n.NoInput && c.canAsk() {
		request.Ask = newInterview(c, os.Stdin).ask
	}

	drafted, diags := draft.New(c.ctx, request)
	if drafted == nil {
		return c.fail(diags, "No study was written.")
	}
	c.print(diags)
	c.sayDraft(drafted, checked[0])
	return nil
}
