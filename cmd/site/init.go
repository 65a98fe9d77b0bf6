package main

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/starter"
)

type initCommand struct {
	Dir string `arg:"" help:"The folder of the new site."`
}

func (*initCommand) Help() string {
	return `It writes a sample study with made-up rows, a Makefile, settings for Netlify and GitHub Pages,
and a workflow that checks pull requests. No file is overwritten.

Examples:

	site init results
	site init .`
}

func (i *initCommand) Run(c *console) error {
	kept, err := starter.Init(i.Dir)
	if err != nil {
		return err
	}
	for _, file := range kept {
		c.say("Left as it was: %s", diag.Printable(file))
	}
	if line := starter.MissingAttribute(i.Dir); line != "" {
		c.say("If you will commit public/, add this line to .gitattributes, so that git keeps its bytes: %s", line)
	}
	c.say(`Started a site in %s. From that folder:

  site serve                     preview it
  site new --slug NAME FILE      draft a study from your results
  site build                     write public/`, diag.Printable(i.Dir))
	return nil
}
