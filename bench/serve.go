package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/units"
)

// preview is a running `site serve`.
type preview struct {
	server *exec.Cmd
	output *bufio.Scanner
	url    string
}

// withPreview serves a content folder while use runs. It gives the time until the site was first served, and the CPU
// time and memory of the whole run.
func (s *suite) withPreview(content string, use func(preview) error) (cost, error) {
	p := preview{server: exec.CommandContext(s.ctx, s.site, "serve", "--content", content, "--port", "0")}
	output, err := p.server.StdoutPipe()
	if err != nil {
		return cost{}, err
	}
	p.server.Stderr = p.server.Stdout
	p.output = bufio.NewScanner(output)
	start := time.Now()
	if err := p.server.Start(); err != nil {
		return cost{}, err
	}
	stop := func() { _ = p.server.Process.Kill() } // it runs until stopped
	watchdog := time.AfterFunc(10*time.Minute, stop)
	defer watchdog.Stop()

	serving, err := p.awaitLine("Serving ")
	untilServed := time.Since(start)
	if err == nil {
		_, after, _ := strings.Cut(serving, " at http")
		p.url = "http" + strings.Fields(after)[0]
		err = use(p)
	}
	stop()
	_ = p.server.Wait()
	return costOf(p.server.ProcessState, untilServed), err
}

// startPreview times `site serve` until it first serves the content folder of that name.
func (s *suite) startPreview(name string) task {
	return func() (cost, error) { return s.withPreview(s.path(name), func(preview) error { return nil }) }
}

// serve times from saving one study's definition to the preview saying that it has rebuilt. It then opens the page of
// every study, so that its memory is that of a preview which has been used.
func (s *suite) serve() ([]result, error) {
	studies := s.scaled(1000)
	if err := copyStudies(s.dir, studies); err != nil {
		return nil, err
	}

	var edits, openings []cost
	whole, err := s.withPreview(s.dir, func(p preview) (err error) {
		edits, err = s.timeEdits(p, s.path("studies", slug(studies/2), "study.yaml"))
		if err != nil {
			return err
		}
		openings, err = p.openStudies(studies)
		return err
	})
	if err != nil {
		return nil, err
	}

	among := " among " + units.Integer(studies)
	return []result{
		{
			work: "`site serve`, one study changed" + among,
			ours: cost{wall: edits[0].wall},
			must: limits{time: 200 * time.Millisecond},
		},
		{
			work: "`site serve`, opening each study's page" + among,
			ours: cost{wall: typical(openings).wall, memory: whole.memory},
			must: limits{memory: mostMemoryForStudies},
		},
	}, nil
}

func (s *suite) timeEdits(p preview, path string) ([]cost, error) {
	original, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}

	definition := string(original)
	return s.inTurns(func() (cost, error) {
		definition = strings.Replace(definition, "title: ", "title: New ", 1)
		start := time.Now()
		if err := writeFile(path, definition); err != nil {
			return cost{}, err
		}
		_, err := p.awaitLine("Built in ")
		return cost{wall: time.Since(start)}, err
	})
}

func (p preview) openStudies(studies int) ([]cost, error) {
	costs := make([]cost, studies)
	for i := range costs {
		start := time.Now()
		if err := p.open(address.Study(slug(i))); err != nil {
			return nil, err
		}
		costs[i].wall = time.Since(start)
	}
	return costs, nil
}

func (p preview) open(path string) error {
	response, err := http.Get(p.url + path)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

func (p preview) awaitLine(start string) (string, error) {
	for p.output.Scan() {
		line := p.output.Text()
		if strings.HasPrefix(line, start) {
			return line, nil
		}
		if strings.Contains(line, "error:") {
			return "", errors.New(line)
		}
	}
	return "", fmt.Errorf("site serve stopped before it said %q", start)
}
