package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
)

// query asks DuckDB for the generated study's figures.
func (in input) query() string {
	const query = `SELECT model, condition, count(*) AS n, avg(passed::INT) AS passed, median(%s) AS tokens,
		sum(costUsd) / nullif(sum(passed::INT), 0) AS cost
		FROM %s('%s') GROUP BY ALL ORDER BY ALL`
	files := strings.ReplaceAll(filepath.Join(in.rawDir, "*"), "'", "''")
	return fmt.Sprintf(query, in.layout.sqlTokens, in.layout.sqlReader, files)
}

// checkFigures builds the study, and holds each of its unrounded figures to DuckDB's.
func (s *suite) checkFigures(in input) error {
	out := in.content + "-public"
	build := s.command(s.site, "build", "--content", in.content, "--out", out)
	if _, err := build(); err != nil {
		return err
	}
	ours, err := os.ReadFile(filepath.Join(out, address.Study(generatedSlug), address.EvidenceFile))
	if err != nil {
		return err
	}
	theirs, err := exec.CommandContext(s.ctx, "duckdb", "-json", "-c", in.query()).Output()
	if err != nil {
		return fmt.Errorf("duckdb: %w", err)
	}
	return compare(ours, theirs)
}

// group is one row of the query's result.
type group struct {
	Model, Condition string
	N                int
	Passed, Tokens   float64
	Cost             *float64 // null where nothing passed
}

func compare(evidenceJSON, duckJSON []byte) error {
	var ours struct{ Figures []evidence.Figure }
	var groups []group
	if err := errors.Join(json.Unmarshal(evidenceJSON, &ours), json.Unmarshal(duckJSON, &groups)); err != nil {
		return err
	}

	charts := []string{"passed", "tokens", "cost"}
	type point struct{ chart, model, condition string }
	figures := map[point]evidence.Figure{}
	for _, figure := range ours.Figures {
		if slices.Contains(charts, figure.Place.ID) {
			figures[point{figure.Place.ID, figure.Place.Series, figure.Place.Label}] = figure
		}
	}
	if len(groups) == 0 || len(figures) != len(charts)*len(groups) {
		return fmt.Errorf("we have %d figures for DuckDB's %d groups", len(figures), len(groups))
	}

	for _, g := range groups {
		for chart, want := range map[string]*float64{"passed": &g.Passed, "tokens": &g.Tokens, "cost": g.Cost} {
			got := figures[point{chart, g.Model, g.Condition}]
			if got.Rows != g.N || !isClose(got.Value, want) {
				return fmt.Errorf("%s of %s, %s differs from DuckDB's: ours is %s on %d rows",
					chart, g.Model, g.Condition, got.Display, got.Rows)
			}
		}
	}
	return nil
}

// isClose allows for DuckDB's sums, whose last digits depend on how its threads divide the rows.
func isClose(got, want *float64) bool {
	const tolerance = 1e-9
	if got == nil || want == nil {
		return got == want
	}
	return math.Abs(*got-*want) <= tolerance*math.Abs(*want)
}
