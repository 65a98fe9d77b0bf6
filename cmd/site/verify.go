package main

import (
	"errors"
	"slices"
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
	return `It checks each file's hash, reads the raw files again if the site has them, and recomputes every number
in data.json. It fetches nothing outside the given site. It does not read the pages: to check those too,
run "node public/assets/recount.mjs public".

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
	studies, matched := 0, 0
	siteProblems := verify.Site(c.ctx, v.Site, limits, func(study verify.Study) {
		describeVerified(c, study)
		problems.Add(study.Problems)
		matched += study.Matched
		studies++
		collector.noteStudies(studies)
	})
	problems.Add(siteProblems)
	if problems.HasErrors() {
		return c.fail(problems, whyNotVerified(problems))
	}
	c.print(problems)

	if matched == 0 {
		c.say("No number could be recomputed. The files that were read agree with each other.")
	} else {
		c.say("Recomputed %s with no difference. This checks arithmetic, not grading.", units.Plural(matched, "number"))
	}
	c.say("Pages, badges and the downloads of charts and tables were not read. To check those, " +
		"use a study's Recount button, or run the site's assets/recount.mjs with Node.")
	return nil
}

// whyNotVerified tells files that did not arrive, which say nothing against a site, from differences.
func whyNotVerified(problems diag.List) string {
	isDifference := func(d diag.Diagnostic) bool { return d.Code != diag.CodeUnreadable }
	if slices.ContainsFunc(problems, isDifference) {
		return "The site is not verified."
	}
	return "The site is not verified: the check could not run, since not every file could be read. Try again."
}

// describeMatches gives "85 numbers and 2 file hashes match".
func describeMatches(study verify.Study) string {
	if study.Matched == 0 && study.Files == 0 {
		return "no number was verified"
	}
	hashes := units.PluralAs(study.Files, "file hash", "file hashes")
	return units.Plural(study.Matched, "number") + " and " + hashes + " match"
}

func describeVerified(c *console, study verify.Study) {
	outcome := describeMatches(study)
	if len(study.Problems) > 0 {
		outcome = units.Plural(len(study.Problems), "problem") + "; " + outcome
	}
	c.say("%s: %s", diag.Printable(study.Slug), outcome)

	line := func(kind, text string) {
		if text != "" {
			c.say("  %-15s %s", kind, diag.Printable(text))
		}
	}
	read := slices.Clone(study.Read)
	if study.RawRead > 0 {
		read = append(read, units.Plural(study.RawRead, "raw file"))
	}
	line("read", strings.Join(read, ", "))
	line("from raw files", strings.Join(study.FromRaw, ", "))
	line("from rows/", strings.Join(study.FromRows, ", "))
	for _, what := range study.NotChecked {
		line("not checked", what)
	}
	line("notice", study.Notice)
}
