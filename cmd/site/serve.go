package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/preview"
)

type serveCommand struct {
	contentFlag
	Port uint16 `default:"8040" placeholder:"N" help:"The port on 127.0.0.1, or 0 for any free one (default: 8040)."`

	BaseURL string `placeholder:"URL" help:"Preview under this URL's path, in place of site.yaml's baseURL."`
}

func (*serveCommand) Help() string {
	return `Open pages reload when the content changes. Errors are shown on top of the page.
Only this computer can reach the preview, and nothing is written to disk.

Examples:

	site serve
	site serve --port 9000 --base-url https://example.org/results/`
}

func (s *serveCommand) Run(c *console) error {
	opts, err := s.options(s.BaseURL)
	if err != nil {
		return err
	}
	listener, err := preview.Listen(int(s.Port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}

	session := build.NewSession(opts)
	err = preview.Serve(c.ctx, listener, preview.Options{
		ContentDir: s.Content,
		Update: func(ctx context.Context, changed []string) (preview.Site, diag.List) {
			site, diags := session.Update(ctx, changed)
			if site == nil {
				return nil, withoutNotes(diags) // a nil *build.Site would be no nil preview.Site
			}
			return site, withoutNotes(diags)
		},
		Report: s.reporter(c),
	})
	if errors.Is(err, fs.ErrNotExist) {
		const remedy = "name one with --content, or start a site with `site init`"
		return fmt.Errorf("there is no content folder %s; %s", s.Content, remedy)
	}
	return err
}

// reporter prints the outcome of each build, and the site's address whenever that changes.
func (s *serveCommand) reporter(c *console) func(preview.Result) {
	announced := ""
	return func(result preview.Result) {
		built := fmt.Sprintf("Built in %v", result.Took.Round(time.Millisecond))
		switch {
		case !result.OK:
			_ = c.fail(result.Diagnostics, "Waiting for a change.") // the preview carries on
		case result.Diagnostics.HasErrors():
			_ = c.fail(result.Diagnostics, built+", but `site build` would fail.")
		default:
			c.print(result.Diagnostics)
			c.say("%s.", built)
		}
		if result.URL != announced {
			c.say("Serving %s at %s (Ctrl-C to stop)", s.Content, result.URL)
			announced = result.URL
		}
	}
}
