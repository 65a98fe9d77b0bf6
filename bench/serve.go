package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/recount/recount/internal/units"
)

// serve times from saving one study's definition to the preview saying that it has rebuilt.
func (s *suite) serve() ([]result, error) {
	studies := s.scaled(1000)
	if err := copyStudies(s.dir, studies); err != nil {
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
	costs, err := s.timeEdits(bufio.NewScanner(output), s.path("studies", slug(studies/2), "study.yaml"))
	watchdog.Stop()
	_ = server.Process.Kill() // it runs until stopped
	_ = server.Wait()
	if err != nil {
		return nil, err
	}

	return []result{{
		work: "`site serve`, one study changed among " + units.Integer(studies),
		ours: cost{wall: costs[0].wall, memory: peakMemory(server.ProcessState)},
		must: limits{time: 200 * time.Millisecond},
	}}, nil
}

func (s *suite) timeEdits(output *bufio.Scanner, path string) ([]cost, error) {
	original, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := awaitLine(output, "Serving "); err != nil {
		return nil, err
	}

	definition := string(original)
	return s.inTurns(func() (cost, error) {
		definition = strings.Replace(definition, "title: ", "title: New ", 1)
		start := time.Now()
		if err := writeFile(path, definition); err != nil {
			return cost{}, err
		}
		err := awaitLine(output, "Built in ")
		return cost{wall: time.Since(start)}, err
	})
}

func awaitLine(output *bufio.Scanner, start string) error {
	for output.Scan() {
		line := output.Text()
		if strings.HasPrefix(line, start) {
			return nil
		}
		if strings.Contains(line, "error:") {
			return errors.New(line)
		}
	}
	return fmt.Errorf("site serve stopped before it said %q", start)
}
