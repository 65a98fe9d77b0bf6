package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/units"
)

const (
	progressDelay = time.Second
	progressSteps = 1000
)

// console is what every command runs with.
type console struct {
	ctx            context.Context
	stdout, stderr io.Writer
	bar            *progressbar.ProgressBar
}

func (c *console) isTerminal() bool {
	file, ok := c.stderr.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// say prints a line of a command's result.
func (c *console) say(format string, args ...any) { fmt.Fprintf(c.stdout, format+"\n", args...) }

// print writes diagnostics to standard error.
func (c *console) print(diags diag.List) {
	c.endProgress()
	colour := c.isTerminal() && os.Getenv("NO_COLOR") == ""
	_ = diags.Print(c.stderr, colour) // there is nowhere else to report it

	if slices.ContainsFunc(diags, func(d diag.Diagnostic) bool { return d.Advisory }) {
		const remark = "Some of these warnings do not fail --strict in edition 1. With `edition: %d` they would.\n"
		fmt.Fprintf(c.stderr, remark, edition.Latest)
	}
}

// fail prints the diagnostics that stop a command, a count of them, and what that means.
func (c *console) fail(diags diag.List, consequence string) error {
	diags = diags.Sorted()
	c.print(diags)
	errorCount := units.Plural(diags.Count(diag.Error), "error")
	warningCount := units.Plural(diags.Count(diag.Warning), "warning")
	fmt.Fprintf(c.stderr, "%s, %s. %s\n", errorCount, warningCount, consequence)
	return errReported
}

// withoutNotes drops the remarks that need no action, which `site check` shows.
func withoutNotes(diags diag.List) diag.List {
	return slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Note })
}

// progress gives a function that draws a bar once work has taken a second, or nil where there is no terminal.
func (c *console) progress() func(stage string, share float64) {
	if !c.isTerminal() {
		return nil
	}
	start := time.Now()
	return func(stage string, share float64) {
		if time.Since(start) < progressDelay {
			return
		}
		if c.bar == nil {
			c.bar = newBar(c.stderr)
		}
		c.bar.Describe(stage)
		_ = c.bar.Set(int(share * progressSteps)) // a bar that cannot be drawn is no reason to stop
	}
}

// newBar has a step to spare, so that it does not end with the first stage.
func newBar(w io.Writer) *progressbar.ProgressBar {
	return progressbar.NewOptions(progressSteps+1,
		progressbar.OptionSetWriter(w),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetWidth(30),
	)
}

func (c *console) endProgress() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}
