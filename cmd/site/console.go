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
	_ = diags.Print(c.stderr, c.isTerminal() && os.Getenv("NO_COLOR") == "") // there is nowhere else to report it
}

// finish prints diagnostics, and if they stop the command, a count of them and what that means.
func (c *console) finish(diags diag.List, failed bool, consequence string) error {
	diags = diags.Sorted()
	if c.print(diags); !failed {
		return nil
	}
	fmt.Fprintf(c.stderr, "%s, %s. %s\n", units.Plural(diags.Count(diag.Error), "error"), units.Plural(diags.Count(diag.Warning), "warning"), consequence)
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
			c.bar = progressbar.NewOptions(progressSteps+1, progressbar.OptionSetWriter(c.stderr), progressbar.OptionThrottle(100*time.Millisecond),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionSetWidth(30))
		}
		c.bar.Describe(stage)
		_ = c.bar.Set(int(share * progressSteps)) // a bar that cannot be drawn is no reason to stop
	}
}

func (c *console) endProgress() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}
