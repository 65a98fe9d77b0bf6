// Command site builds, checks and verifies a Recount site. It holds flags and printing, and nothing else.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	exitBadInput = 1
	exitBadCall  = 2
)

const description = `Recount turns raw benchmark attempts into a results site on which every number can be recounted.

Examples:

	site init results                        start a site
	site new --slug prompts runs.jsonl       draft a study from raw files
	site serve                               preview it while you edit
	site build --base-url https://example.org/results/

The exit status is 0 on success, 1 for a problem in the input, and 2 for a wrong command or flag.`

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Init     initCommand     `cmd:"" help:"Start a site."`
	New      newCommand      `cmd:"" help:"Draft a study from results files."`
	Build    buildCommand    `cmd:"" help:"Recompute every study and write the site."`
	Check    checkCommand    `cmd:"" help:"Recompute and audit studies, and write nothing."`
	Serve    serveCommand    `cmd:"" help:"Preview the site, rebuilt as you edit."`
	Validate validateCommand `cmd:"" help:"Check results files in the agent-public-bench@1 format."`
	Verify   verifyCommand   `cmd:"" help:"Recount a published site from its own downloads."`
	Export   exportCommand   `cmd:"" help:"Print a table or the stats as Markdown, LaTeX or CSV."`
	Sync     syncCommand     `cmd:"" help:"Update the marked tables, charts and numbers of a README."`
	Freeze   freezeCommand   `cmd:"" help:"Record a study's numbers as a release."`
	Diff     diffCommand     `cmd:"" help:"List the numbers that differ between two versions of a study."`
}

// errReported ends a command whose diagnostics have been printed.
var errReported = errors.New("reported")

// usageError is a wrong call that the flag parser cannot see.
type usageError struct{ error }

// exitRequest carries the flag parser's wish to exit, after --help or --version, back to run.
type exitRequest int

func main() {
	collector.start()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	defer func() {
		cause := recover()
		if request, ok := cause.(exitRequest); ok {
			status = int(request)
		} else if cause != nil {
			panic(cause)
		}
	}()

	parser := kong.Must(&commands{},
		kong.Name("site"),
		kong.Description(description),
		kong.Writers(stdout, stderr),
		kong.Vars{"version": versionLine()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(status int) { panic(exitRequest(status)) }),
	)
	call, err := parser.Parse(withHelpAsFlag(args))
	if err != nil {
		return reportError(stderr, usageError{err})
	}
	if err := call.Run(&console{ctx: ctx, stdout: stdout, stderr: stderr}); err != nil {
		return reportError(stderr, err)
	}
	return 0
}

// withHelpAsFlag reads `site help` as `site --help`, and `site help build` as `site build --help`.
func withHelpAsFlag(args []string) []string {
	if len(args) == 0 || args[0] != "help" {
		return args
	}
	return slices.Concat(args[1:], []string{"--help"})
}

// reportError prints what the command has not, and gives the exit status.
func reportError(stderr io.Writer, err error) (status int) {
	if _, wrongCall := errors.AsType[usageError](err); wrongCall {
		fmt.Fprintf(stderr, "site: %v\nRun `site --help` for the commands, or `site COMMAND --help` for one.\n", err)
		return exitBadCall
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintf(stderr, "site: error: %v\n", err)
	}
	return exitBadInput
}
