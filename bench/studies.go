package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/units"
)

// hugoSite lays out a finished document as a page of stats, SVG charts and tables.
//
//go:embed hugo
var hugoSite embed.FS

const mostMemoryForStudies = 500 * megabyte

var (
	sampleStudy = filepath.Join("content", "studies", "agent-memory")
	related     = regexp.MustCompile(`(?m)^related:.*\n`)
)

func slug(i int) string { return fmt.Sprintf("study-%04d", i) }

// copyStudies makes a content folder of n copies of the sample study.
func copyStudies(content string, n int) error {
	original, err := os.ReadFile(filepath.Join(sampleStudy, "study.yaml"))
	if err != nil {
		return err
	}
	definition := related.ReplaceAllString(string(original), "")
	for i := range n {
		study := filepath.Join(content, "studies", slug(i))
		if err := os.CopyFS(study, os.DirFS(sampleStudy)); err != nil {
			return err
		}
		if err := writeFile(filepath.Join(study, "study.yaml"), definition); err != nil {
			return err
		}
	}
	return nil
}

// buildAfresh builds the content folder of that name into an empty one beside it.
func (s *suite) buildAfresh(name string) task {
	out := s.path(name + "-public")
	return fresh(out, s.command(s.site, "build", "--content", s.path(name), "--out", out))
}

// fresh removes the last run's output, untimed, before each run of t.
func fresh(out string, t task) task {
	return func() (cost, error) {
		if err := os.RemoveAll(out); err != nil {
			return cost{}, err
		}
		return t()
	}
}

func (s *suite) studies() ([]result, error) {
	few := s.scaled(100)
	many := 10 * few
	if err := errors.Join(copyStudies(s.path("many"), many), copyStudies(s.path("few"), few)); err != nil {
		return nil, err
	}

	// Hugo starts from a document that we have finished.
	buildFew := s.buildAfresh("few")
	if _, err := buildFew(); err != nil {
		return nil, err
	}
	document := s.path("few-public", address.Study(slug(0)), address.DocumentFile)
	if err := writeHugoSite(s.path("hugo"), document, many); err != nil {
		return nil, err
	}
	hugoOut := s.path("hugo-public")
	hugo := fresh(hugoOut, s.command("hugo", "--source", s.path("hugo"), "--destination", hugoOut))

	costs, err := s.inTurns(s.buildAfresh("many"), buildFew, hugo, s.startPreview("many"))
	if err != nil {
		return nil, err
	}
	lastPage, err := os.ReadFile(filepath.Join(hugoOut, slug(many-1), "index.html"))
	if err != nil || !strings.Contains(string(lastPage), "<rect") {
		return nil, errors.Join(errors.New("hugo drew no chart"), err)
	}

	build, buildOfFew, byHugo, serve := costs[0], costs[1], costs[2], costs[3]
	studies, fewer := units.Integer(many)+" studies", units.Integer(few)+" studies"
	againstHugo := func(work string, ours cost) result {
		return result{
			work: work, ours: ours, beside: "Hugo, from finished numbers", theirs: byHugo,
			must: limits{ratio: 2.5, memory: mostMemoryForStudies}, aim: limits{ratio: 1},
		}
	}
	return []result{
		againstHugo("`site build`, "+studies+" from raw rows", build),
		{work: "The same", ours: build, beside: fewer, theirs: buildOfFew, must: limits{ratio: 12}},
		againstHugo("`site serve`, until it serves "+studies, serve),
	}, nil
}

func writeHugoSite(dir, document string, pages int) error {
	data, err := os.ReadFile(document)
	if err != nil {
		return err
	}
	site, err := fs.Sub(hugoSite, "hugo")
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, site); err != nil {
		return err
	}

	for i := range pages {
		page := filepath.Join(dir, "content", slug(i))
		if err := writeFile(filepath.Join(page, "index.md"), "---\ntitle: "+slug(i)+"\n---\n"); err != nil {
			return err
		}
		// Hugo keeps what it has parsed by content, so each page's numbers must differ in some byte.
		own := strings.ReplaceAll(string(data), slug(0), slug(i))
		if err := writeFile(filepath.Join(page, address.DocumentFile), own); err != nil {
			return err
		}
	}
	return nil
}
