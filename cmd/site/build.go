package main

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/publish"
	"github.com/recount/recount/internal/units"
)

// contentFlag is shared by the commands that read a content folder.
type contentFlag struct {
	Content string `default:"content" placeholder:"DIR" help:"The content folder (default: content)."`
}

// options gathers what flags and the environment say about a build.
func (f contentFlag) options(baseURL string) (build.Options, error) {
	base, err := content.ParseBaseURL(baseURL)
	if err != nil {
		return build.Options{}, usageError{err}
	}
	generatedAt, err := sourceDate()
	if err != nil {
		return build.Options{}, usageError{err}
	}
	return build.Options{
		Content:       f.Content,
		BaseURL:       base,
		GeneratedAt:   generatedAt,
		BeforeStudies: collector.noteStudies,
	}, nil
}

// sourceDate reads SOURCE_DATE_EPOCH. It is the zero time where that is not set.
func sourceDate() (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		return time.Time{}, nil
	}
	seconds, err := strconv.ParseInt(epoch, 10, 38) // 38 bits end before the year 10000
	if err != nil || seconds < 0 {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH is %q, not a number of seconds since 1970", epoch)
	}
	return time.Unix(seconds, 0), nil
}

type buildCommand struct {
	contentFlag
	Out     string `default:"public" placeholder:"DIR" help:"The folder to replace with the site (default: public)."`
	BaseURL string `placeholder:"URL" help:"Where the site will be served, in place of site.yaml's baseURL."`
	Strict  bool   `help:"Fail on warnings too, such as findings that are not acknowledged."`
}

func (*buildCommand) Help() string {
	return `A build that fails leaves the last site whole.

Examples:

	site build
	site build --strict --base-url https://example.org/results/`
}

func (b *buildCommand) Run(c *console) error {
	opts, err := b.options(b.BaseURL)
	if err != nil {
		return err
	}
	opts.Strict = b.Strict
	opts.Progress = c.progress()

	wasUnfinished := publish.IsUnfinished(b.Out)
	summary, diags := build.Write(c.ctx, opts, b.Out)
	if summary == nil {
		return c.fail(withoutNotes(diags), whatIsLeft(b.Out))
	}
	c.print(withoutNotes(diags))
	if wasUnfinished {
		c.say("An earlier build was stopped while it replaced the files of %s. The site is whole again.", b.Out)
	}

	files := units.Plural(summary.Files, "file")
	megabytes := float64(summary.Bytes) / 1e6
	studies := describeStudies(summary.Studies, summary.Figures)
	c.say("Built %s into %s: %s, %.1f MB.", studies, b.Out, files, megabytes)
	if summary.BaseURL == "" {
		c.say("The pages will work on any host. For a sitemap and social cards, " +
			"set baseURL in site.yaml or pass --base-url.")
	}
	return nil
}

// whatIsLeft says what an output holds after a build has failed.
func whatIsLeft(out string) string {
	if publish.IsUnfinished(out) {
		return out + " holds an incomplete site, since a build was stopped while it replaced the files. " +
			"Do not publish it until a build succeeds."
	}
	return out + " is unchanged."
}

func describeStudies(studies, numbers int) string {
	return units.PluralAs(studies, "study", "studies") + " with " + units.Plural(numbers, "number")
}
