package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
)

const million = 1_000_000

func (s *suite) check(in input) task { return s.command(s.site, "check", "--content", in.content) }

func (in input) query() string {
	return fmt.Sprintf(`SELECT model, condition, count(*) AS n, avg(passed::INT) AS passed, median(%s) AS tokens, sum(costUsd) / nullif(sum(passed::INT), 0) AS cost FROM %s('%s') GROUP BY ALL ORDER BY ALL`,
		in.tokens, in.reader, strings.ReplaceAll(in.pattern, "'", "''"))
}

func (s *suite) againstDuckDB(l layout, mostRatio float64, mostMegabytes int64) ([]result, error) {
	rows := s.scaled(million)
	in, err := l.generate(filepath.Join(s.dir, "content"), rows, 1)
	if err != nil {
		return nil, err
	}
	costs, err := s.inTurns(s.check(in), s.command("duckdb", "-c", in.query()))
	if err != nil {
		return nil, err
	}
	return []result{{work: fmt.Sprintf("`site check`, %s as %s, %s", units.Plural(rows, "row"), l.name, showSize(in.bytes)), ours: costs[0],
		beside: "DuckDB", theirs: costs[1], mostRatio: mostRatio, mostMemory: mostMegabytes * megabyte}}, s.agree(in)
}

// agree builds the study, and holds each of its unrounded figures to DuckDB's.
func (s *suite) agree(in input) error {
	out := in.content + "-public"
	if _, err := s.command(s.site, "build", "--content", in.content, "--out", out)(); err != nil {
		return err
	}
	ours, err := os.ReadFile(filepath.Join(out, "benchmarks", "large", "evidence.json"))
	if err != nil {
		return err
	}
	theirs, err := exec.CommandContext(s.ctx, "duckdb", "-json", "-c", in.query()).Output()
	if err != nil {
		return fmt.Errorf("duckdb: %w", err)
	}
	return compare(ours, theirs)
}

// tolerance allows for DuckDB's sums, whose last digits depend on how its threads divide the rows.
const tolerance = 1e-9

func compare(evidenceJSON, duckJSON []byte) error {
	var ours struct{ Figures []evidence.Figure }
	var groups []struct {
		Model, Condition string
		N                int
		Passed, Tokens   float64
		Cost             *float64 // null where nothing passed
	}
	if err := errors.Join(json.Unmarshal(evidenceJSON, &ours), json.Unmarshal(duckJSON, &groups)); err != nil {
		return err
	}
	figures := map[[3]string]evidence.Figure{}
	for _, figure := range ours.Figures {
		figures[[3]string{figure.Place.ID, figure.Place.Series, figure.Place.Label}] = figure
	}
	if len(groups) == 0 || len(figures) != 3*len(groups) {
		return fmt.Errorf("we have %d figures for DuckDB's %d groups", len(figures), len(groups))
	}
	for _, g := range groups {
		for chart, want := range map[string]*float64{"passed": &g.Passed, "tokens": &g.Tokens, "cost": g.Cost} {
			got := figures[[3]string{chart, g.Model, g.Condition}]
			if got.Rows != g.N || (got.Value == nil) != (want == nil) || (want != nil && math.Abs(*got.Value-*want) > tolerance*math.Abs(*want)) {
				return fmt.Errorf("%s of %s, %s differs from DuckDB's: ours is %s on %d rows", chart, g.Model, g.Condition, got.Display, got.Rows)
			}
		}
	}
	return nil
}

// growth times a study beside a smaller one, and checks the figures of the larger.
func (s *suite) growth(large, small layout, rows, fewerRows, files, fewerFiles int) (r result, bytes int64, err error) {
	a, errA := large.generate(filepath.Join(s.dir, "large"), rows, files)
	b, errB := small.generate(filepath.Join(s.dir, "small"), fewerRows, fewerFiles)
	if err := errors.Join(errA, errB); err != nil {
		return r, 0, err
	}
	costs, err := s.inTurns(s.check(a), s.check(b))
	if err != nil {
		return r, 0, err
	}
	return result{ours: costs[0], theirs: costs[1]}, a.bytes, s.agree(a)
}

func (s *suite) tenfold() ([]result, error) {
	rows := s.scaled(million)
	r, bytes, err := s.growth(jsonLines, jsonLines, 10*rows, rows, 1, 1)
	r.work, r.beside = fmt.Sprintf("`site check`, %s as JSONL, %s", units.Plural(10*rows, "row"), showSize(bytes)), units.Plural(rows, "row")
	r.mostRatio, r.mostMemory = 11, 1000*megabyte
	return []result{r}, err
}

func (s *suite) manyFiles() ([]result, error) {
	files := s.scaled(10_000)
	r, _, err := s.growth(jsonLines, jsonLines, 10*files, files, 10*files, files)
	r.work, r.beside, r.mostRatio = fmt.Sprintf("`site check`, %s of one attempt", units.Plural(10*files, "file")), units.Plural(files, "file"), 12
	return []result{r}, err
}

func (s *suite) transcripts() ([]result, error) {
	rows := s.scaled(2000)
	r, bytes, err := s.growth(withTranscript(100_000), withTranscript(10_000), rows, rows, 1, 1)
	r.work, r.beside = fmt.Sprintf("`site check`, %s with 100 kB transcripts, %s", units.Plural(rows, "row"), showSize(bytes)), "10 kB transcripts"
	r.mostRatio, r.mostMemory = 12, r.theirs.memory*3/2
	return []result{r}, err
}

func (s *suite) build() ([]result, error) {
	rows := s.scaled(million)
	in, err := jsonLines.generate(filepath.Join(s.dir, "content"), rows, 1)
	if err != nil {
		return nil, err
	}
	costs, err := s.inTurns(s.command(s.site, "build", "--content", in.content, "--out", filepath.Join(s.dir, "public")), s.check(in), in.hash)
	if err != nil {
		return nil, err
	}
	return []result{{work: "`site build`, " + units.Plural(rows, "row") + " as JSONL", ours: costs[0], mostRatio: 1,
		beside: fmt.Sprintf("`site check` (%s) and SHA-256 (%s)", showTime(costs[1].wall), showTime(costs[2].wall)), theirs: cost{wall: costs[1].wall + costs[2].wall}}}, nil
}

func (in input) hash() (cost, error) {
	start := time.Now()
	file, err := os.Open(filepath.Join(filepath.Dir(in.pattern), "000000-"+in.file))
	if err != nil {
		return cost{}, err
	}
	defer file.Close()
	_, err = io.Copy(sha256.New(), file)
	return cost{wall: time.Since(start)}, err
}
