package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/against"
	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/secrets"
	"github.com/recount/recount/internal/units"
)

// againstFlags are those of `site check` that hold Markdown files against a study. A heading may have a comma, so
// none of them splits its value.
type againstFlags struct {
	Against []string `sep:"none" placeholder:"FILE" help:"Check the tables of a Markdown file against the study."`
	Column  []string `sep:"none" placeholder:"HEADING=NAME" help:"Say what a column of that file is, or - to skip it."`
	Row     []string `sep:"none" placeholder:"LABEL=NAME" help:"Say what a row of that file is, or - to skip it."`
	Section []string `sep:"none" placeholder:"HEADING[=NAME]" help:"Check only this section, or say what it is about."`
}

// rules reads the flags. It gives nil where there is no file to check.
func (f *againstFlags) rules(slugs []string) (*against.Rules, error) {
	hasRules := len(f.Column)+len(f.Row)+len(f.Section) > 0
	switch {
	case len(f.Against) == 0 && hasRules:
		return nil, usageError{errors.New("--column, --row and --section go with --against FILE")}
	case len(f.Against) == 0:
		return nil, nil
	case len(slugs) != 1:
		return nil, usageError{errors.New("--against needs one study, as in `site check SLUG --against README.md`")}
	}
	rules, err := against.ParseRules(f.Column, f.Row, f.Section)
	if err != nil {
		return nil, usageError{err}
	}
	return rules, nil
}

// checkFiles holds the files against the one study. It gives nil where there are no files, or the study failed.
func (f *againstFlags) checkFiles(
	c *console, opts build.Options, reports []*report.Report, rules *against.Rules,
) ([]against.File, diag.List) {
	if rules == nil || len(reports) == 0 {
		return nil, nil
	}
	dir := filepath.Join(opts.Content, address.ContentStudies, reports[0].Slug)
	return against.Check(c.ctx, dir, reports[0], f.Against, rules)
}

// describeFiles says how each table was read, and ends with what became of all their cells.
func describeFiles(c *console, opts build.Options, files []against.File, diags diag.List) error {
	say := func(text string) { c.say("%s", diag.Printable(secrets.Mask(text))) }
	var total against.Counts
	for _, file := range files {
		total.Add(file.Counts)
		isTold := map[against.Column]bool{}
		for _, table := range file.Tables {
			say(fmt.Sprintf("%s:%d: %s: %s", file.Path, table.Line, tableName(table), describeCounts(table.Counts)))
			for _, column := range table.Columns {
				if !isTold[column] {
					say("  " + column.Heading + ": " + column.ReadAs)
				}
				isTold[column] = true
			}
			if len(table.Absent) > 0 {
				say("  not in the table: " + diag.Enumerate(table.Absent, mostAbsentNamed))
			}
		}
	}

	if opts.Fails(diags) {
		return c.fail(diags, "The check failed: "+describeCounts(total)+".")
	}
	c.print(diags)
	warnings := units.Plural(diags.Sorted().Count(diag.Warning), "warning")
	c.say("Checked %s: %s; %s.", units.Plural(len(files), "file"), describeCounts(total), warnings)
	return nil
}

const mostAbsentNamed = 20

func tableName(table against.Table) string {
	switch {
	case table.About != "":
		return "table for " + table.About
	case table.Title != "":
		return "table under “" + table.Title + "”"
	}
	return "table"
}

// describeCounts gives "38 cells agree, 2 differ, 5 not matched".
func describeCounts(counts against.Counts) string {
	parts := []string{units.PluralAs(counts.Agree, "cell agrees", "cells agree")}
	if counts.Agree+counts.Differ == 0 {
		parts[0] = "no cell was checked"
	}
	for _, part := range []struct {
		count     int
		one, many string
	}{
		{counts.Differ, "differs", "differ"},
		{counts.Unmatched, "not matched", "not matched"},
		{counts.LeftOut, "skipped", "skipped"},
		{counts.Blank, "without a number", "without a number"},
	} {
		if part.count > 0 {
			parts = append(parts, units.PluralAs(part.count, part.one, part.many))
		}
	}
	return strings.Join(parts, ", ")
}
