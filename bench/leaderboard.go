package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/units"
)

const (
	plainChart = `charts:
  - {id: solved, title: Tasks solved, kind: dot-range, measure: solved, by: model}
`
	plainBoard = `leaderboards:
  - id: board
    title: Tasks solved
    by: model
    rank: solved
`
	// fullBoard publishes three fields more than the other two, and takes a second measure.
	fullBoard = plainBoard + `    columns: [cost, {label: Maker, field: maker}]
    filters: [maker]
    breakdown: [category]
`
)

func (s *suite) largeField() field { return field{models: 100, tasks: s.scaled(2000)} }

// leaderboard times the build of a large board, in which every pair is tested, beside one chart of the same rows.
func (s *suite) leaderboard() ([]result, error) {
	f := s.largeField()
	err := errors.Join(
		f.write(s.path("plain"), plainBoard),
		f.write(s.path("full"), fullBoard),
		f.write(s.path("chart"), plainChart),
	)
	if err != nil {
		return nil, err
	}
	costs, err := s.inTurns(s.buildAfresh("plain"), s.buildAfresh("full"), s.buildAfresh("chart"))
	if err != nil {
		return nil, err
	}

	plain := result{
		work:   fmt.Sprintf("`site build`, a leaderboard of %d entrants × %s", f.models, units.Plural(f.tasks, "task")),
		ours:   costs[0],
		beside: "One chart",
		theirs: costs[2],
		byCPU:  true,
		output: "a gzipped page",
		must:   limits{ratio: 1.5, memory: 200 * megabyte, size: 60 * kilobyte},
		aim:    limits{ratio: 1.2},
	}
	full := plain
	full.work = "The same with a cost, a filter and a breakdown"
	full.ours = costs[1]

	var plainErr, fullErr error
	plain.size, plainErr = gzippedSize(s.path("plain-public", address.Study(generatedSlug), address.IndexPage))
	full.size, fullErr = gzippedSize(s.path("full-public", address.Study(generatedSlug), address.IndexPage))
	return []result{plain, full}, errors.Join(plainErr, fullErr)
}

func gzippedSize(path string) (int64, error) {
	plain, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(plain)
	err = errors.Join(err, packer.Close())
	return int64(packed.Len()), err
}
