package main

import (
	"slices"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/filesync"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/markers"
	"github.com/recount/recount/internal/units"
)

type syncCommand struct {
	contentFlag
	Check   bool     `help:"Write nothing, and exit with 1 if a file is out of date."`
	BaseURL string   `placeholder:"URL" help:"Where the site is served, in place of site.yaml's baseURL."`
	Files   []string `arg:"" name:"file" help:"Markdown or HTML files with markers."`
}

func (*syncCommand) Help() string {
	return `It rewrites the text between markers like these, and leaves the rest of the file as it is:

	<!-- recount: SLUG table ID -->
	<!-- /recount -->

	<!-- recount: SLUG chart ID -->
	<!-- /recount -->

	It passed <!-- recount: SLUG ID --><!-- /recount --> of the tasks.

Examples:

	site sync README.md
	site sync --check README.md docs/*.md`
}

const nothingSynced = "No file was changed."

func (s *syncCommand) Run(c *console) error {
	opts, err := s.options(s.BaseURL)
	if err != nil {
		return err
	}
	site, siteDiags := content.Load(opts.Content)
	if site == nil {
		return c.fail(siteDiags, nothingSynced)
	}
	if opts.BaseURL != "" {
		site.BaseURL = opts.BaseURL
	}

	files, diags := s.readFiles(site.Studies)
	if len(files) == 0 {
		return c.fail(diags, nothingSynced)
	}

	opts.Progress = c.progress()
	opts.FiguresOnly = true
	reports, studyDiags := build.Check(c.ctx, opts, slugsNamedIn(files)...)
	c.endProgress()
	diags.Add(withoutNotes(studyDiags))
	if studyDiags.HasErrors() {
		return c.fail(diags, nothingSynced)
	}

	studies := filesync.NewStudies(site, reports)
	for _, file := range files {
		diags.Add(s.keep(c, studies, file))
	}
	switch {
	case !diags.HasErrors():
		c.print(diags)
		return nil
	case s.Check:
		return c.fail(diags, nothingSynced)
	default:
		return c.fail(diags, "A file with an error was left as it was.")
	}
}

// readFiles gives those that have markers, and no fault in them.
func (s *syncCommand) readFiles(slugs []string) (files []*markers.File, diags diag.List) {
	var unmarked []string
	for _, path := range lists.Distinct(s.Files) {
		file, faults := filesync.Read(path, slugs)
		diags.Add(faults)
		if file != nil && len(file.Regions) == 0 {
			unmarked = append(unmarked, path)
		} else if file != nil {
			files = append(files, file)
		}
	}

	// A pattern such as docs/*.md takes in files without markers, but a run that examines nothing is no pass.
	tell := diags.Warn
	if len(files) == 0 {
		tell = diags.Error
	}
	for _, path := range unmarked {
		hint := "add <!-- recount: SLUG table ID --> and " + markers.Closing + " outside any code, " +
			"or check its tables as they are with `site check SLUG --against " + path + "`"
		tell(diag.Pos{File: path}, diag.CodeNoMarkers, "the file has no markers, so nothing in it was checked", hint)
	}
	return files, diags
}

func slugsNamedIn(files []*markers.File) []string {
	var slugs []string
	for _, file := range files {
		for _, region := range file.Regions {
			slugs = lists.AppendOnce(slugs, region.Slug)
		}
	}
	slices.Sort(slugs)
	return slugs
}

// keep brings one file up to date, or with --check, reports what is stale in it.
func (s *syncCommand) keep(c *console, studies *filesync.Studies, file *markers.File) diag.List {
	update, diags := studies.Plan(file)
	switch {
	case update == nil:
		return diags
	case len(update.Stale) == 0:
		c.say("%s: up to date in its %s.", file.Name, units.Plural(len(file.Regions), "marked place"))
		return diags
	case s.Check:
		return append(diags, update.Stale...)
	}

	written, faults := update.Write()
	for _, path := range written {
		c.say("Wrote %s.", path)
	}
	return append(diags, faults...)
}
