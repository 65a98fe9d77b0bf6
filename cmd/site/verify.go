package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/verify"
)

type verifyCommand struct {
	Timeout time.Duration `default:"2m" help:"How long one download, or replaying one study's raw files, may take."`
	MaxMB   uint32        `name:"max-mb" default:"2048" help:"How many megabytes may be read for one study."`
	Site    string        `arg:"" name:"dir-or-url" help:"A built site, or one study's folder in it."`
}

func (*verifyCommand) Help() string {
	return `It checks each file's hash, makes the rows again from raw files where the site has them, and recomputes
every figure of data.json. It fetches nothing outside the given site.

Examples:

	site verify public
	site verify https://example.org/results/`
}

func (v *verifyCommand) Run(c *console) error {
	if v.Timeout <= 0 || v.MaxMB == 0 {
		return usageError{errors.New("--timeout and --max-mb must be above 0")}
	}
	limits := verify.Limits{Timeout: v.Timeout, Bytes: int64(v.MaxMB) << 20}

	var problems diag.List
	matched := 0
	siteProblems := verify.Site(c.ctx, v.Site, limits, func(study verify.Study) {
		describeVerified(c, study)
		problems.Add(study.Problems)
		matched += study.Matched
	})
	problems.Add(siteProblems)
	if problems.HasErrors() {
		return c.fail(problems, "The site is not verified.")
	}
	c.print(problems)

	if matched == 0 {
		c.say("No figure could be recomputed. The site's files agree with each other.")
	} else {
		c.say("Recomputed %s with no difference. This checks arithmetic, not grading.", units.Plural(matched, "figure"))
	}
	return nil
}

func describeVerified(c *console, study verify.Study) {
	figures := units.Plural(study.Matched, "figure")
	files := units.Plural(study.Files, "file")
	outcome := fmt.Sprintf("%s and the hashes of %s match", figures, files)
	if len(study.Problems) > 0 {
		outcome = units.Plural(len(study.Problems), "problem") + "; " + outcome
	}
	c.say("%s: %s", diag.Printable(study.Slug), outcome)

	line := func(kind, text string) {
		if text != "" {
			c.say("  %-15s %s", kind, diag.Printable(text))
		}
	}
	line("from raw files", strings.Join(study.FromRaw, ", "))
	line("from rows/", strings.Join(study.FromRows, ", "))
	for _, what := range study.NotChecked {
		line("not checked", what)
	}
	line("notice", study.Notice)
}
