package main

import (
	"bufio"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/recount/recount/internal/units"
)

// hugoSite lays out a finished document as a page of stats, SVG charts and tables.
//
//go:embed hugo
var hugoSite embed.FS

var (
	sampleStudy = filepath.Join("content", "studies", "agent-memory")
	related     = regexp.MustCompile(`(?m)^related:.*\n`)
)

func slug(i int) string { return fmt.Sprintf("study-%04d", i) }

// copyStudies makes a content folder of n copies of the sample study.
func copyStudies(content string, n int) error {
	definition, err := os.ReadFile(filepath.Join(sampleStudy, "study.yaml"))
	if err != nil {
		return err
	}
	for i := range n {
		study := filepath.Join(content, "studies", slug(i))
		if err := os.CopyFS(study, os.DirFS(sampleStudy)); err != nil {
			return err
		}
		if err := writeFile(filepath.Join(study, "study.yaml"), related.ReplaceAllString(string(definition), "")); err != nil {
			return err
		}
	}
	return nil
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
	many, in := 10*few, func(name string) string { return filepath.Join(s.dir, name) }
	if err := errors.Join(copyStudies(in("many"), many), copyStudies(in("few"), few)); err != nil {
		return nil, err
	}
	build := func(name string) task {
		return fresh(in(name+"-public"), s.command(s.site, "build", "--content", in(name), "--out", in(name+"-public")))
	}
	if _, err := build("few")(); err != nil {
		return nil, err
	}
	if err := writeHugoSite(in("hugo"), filepath.Join(in("few-public"), "benchmarks", slug(0), "data.json"), many); err != nil {
		return nil, err
	}
	costs, err := s.inTurns(build("many"), build("few"), fresh(in("hugo-public"), s.command("hugo", "--source", in("hugo"), "--destination", in("hugo-public"))))
	if err != nil {
		return nil, err
	}
	if page, err := os.ReadFile(filepath.Join(in("hugo-public"), slug(many-1), "index.html")); err != nil || !strings.Contains(string(page), "<rect") {
		return nil, errors.Join(errors.New("hugo drew no chart"), err)
	}
	work := fmt.Sprintf("`site build`, %s studies from raw rows", units.Number(float64(many)))
	return []result{
		{work: work, ours: costs[0], beside: fmt.Sprintf("%d studies", few), theirs: costs[1], mostRatio: 12},
		{work: "The same", ours: costs[0], beside: "Hugo, from finished numbers", theirs: costs[2], mostRatio: 1, aim: true},
	}, nil
}

func writeHugoSite(dir, document string, pages int) error {
	data, readErr := os.ReadFile(document)
	site, subErr := fs.Sub(hugoSite, "hugo")
	if err := errors.Join(readErr, subErr); err != nil {
		return err
	}
	err := os.CopyFS(dir, site)
	for i := 0; i < pages && err == nil; i++ {
		page := filepath.Join(dir, "content", slug(i))
		// Hugo keeps what it has parsed by content, so each page's numbers must differ in some byte.
		own := strings.ReplaceAll(string(data), slug(0), slug(i))
		err = errors.Join(writeFile(filepath.Join(page, "index.md"), "---\ntitle: "+slug(i)+"\n---\n"), writeFile(filepath.Join(page, "data.json"), own))
	}
	return err
}

// serve times from saving one study's definition to the preview saying that it has rebuilt.
func (s *suite) serve() ([]result, error) {
	n := s.scaled(1000)
	if err := copyStudies(s.dir, n); err != nil {
		return nil, err
	}
	server := exec.CommandContext(s.ctx, s.site, "serve", "--content", s.dir, "--port", "0")
	output, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	server.Stderr = server.Stdout
	if err := server.Start(); err != nil {
		return nil, err
	}
	watchdog := time.AfterFunc(10*time.Minute, func() { _ = server.Process.Kill() })
	costs, err := s.timeEdits(output, filepath.Join(s.dir, "studies", slug(n/2), "study.yaml"))
	watchdog.Stop()
	_, _ = server.Process.Kill(), server.Wait() // it runs until stopped
	if err != nil {
		return nil, err
	}
	return []result{{work: "`site serve`, one study changed among " + units.Number(float64(n)),
		ours: cost{wall: costs[0].wall, memory: peakMemory(server.ProcessState)}, mostTime: 200 * time.Millisecond}}, nil
}

func (s *suite) timeEdits(output io.Reader, path string) ([]cost, error) {
	lines := bufio.NewScanner(output)
	await := func(start string) error {
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), start) {
				return nil
			} else if strings.Contains(lines.Text(), "error:") {
				return errors.New(lines.Text())
			}
		}
		return fmt.Errorf("site serve stopped before it said %q", start)
	}
	original, err := os.ReadFile(path)
	if err := errors.Join(err, await("Serving ")); err != nil {
		return nil, err
	}
	definition := string(original)
	return s.inTurns(func() (cost, error) {
		definition = strings.Replace(definition, "title: ", "title: New ", 1)
		start := time.Now()
		if err := writeFile(path, definition); err != nil {
			return cost{}, err
		}
		err := await("Built in ")
		return cost{wall: time.Since(start)}, err
	})
}
