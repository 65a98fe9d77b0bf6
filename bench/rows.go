package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/recount/recount/internal/units"
)

const million = 1_000_000

func (s *suite) check(in input) task { return s.command(s.site, "check", "--content", in.content) }

// againstDuckDB is the workload of a million rows in one layout. targets holds its limits.
func againstDuckDB(l layout, targets result) func(*suite) ([]result, error) {
	return func(s *suite) ([]result, error) {
		rows := s.scaled(million)
		in, err := generate(s.path("content"), inputSpec{layout: l, rows: rows, files: 1})
		if err != nil {
			return nil, err
		}
		costs, err := s.inTurns(s.check(in), s.command("duckdb", "-c", in.query()))
		if err != nil {
			return nil, err
		}

		r := targets
		r.work = describeCheck(in, rows)
		r.ours = costs[0]
		r.beside = "DuckDB"
		r.theirs = costs[1]
		return []result{r}, s.checkFigures(in)
	}
}

// auditedAgainstDuckDB is againstDuckDB for a study with a design, and then for the plain one.
func auditedAgainstDuckDB(l layout) func(*suite) ([]result, error) {
	return func(s *suite) ([]result, error) {
		rows := s.scaled(million)
		plain, audited, err := s.generateBoth(l, rows, auditedStudyYAML)
		if err != nil {
			return nil, err
		}
		costs, err := s.inTurns(s.check(audited), s.check(plain), s.command("duckdb", "-c", plain.query()))
		if err != nil {
			return nil, err
		}

		r := result{beside: "DuckDB", theirs: costs[2]}
		r.must, r.aim = limits{ratio: 1, memory: 150 * megabyte}, limits{ratio: 0.6}
		designed, without := r, r
		designed.work, designed.ours = describeCheck(plain, rows)+", with a design and a comparison", costs[0]
		without.work, without.ours = "The same, with neither", costs[1]
		return []result{designed, without}, errors.Join(s.checkFigures(audited), s.checkFigures(plain))
	}
}

// singleAttempts is the CSV with a design, where the same rows are spread over many more tasks.
func (s *suite) singleAttempts() ([]result, error) {
	rows, l := s.scaled(million), csvTable
	l.hasNoRepeats = true
	plain, audited, err := s.generateBoth(l, rows, singleAttemptStudyYAML)
	if err != nil {
		return nil, err
	}
	costs, err := s.inTurns(s.check(audited), s.command("duckdb", "-c", plain.query()))
	if err != nil {
		return nil, err
	}

	return []result{{
		work:   describeCheck(plain, rows) + ", with a design, a comparison and no repeats",
		ours:   costs[0],
		beside: "DuckDB",
		theirs: costs[1],
		aim:    limits{ratio: 1, memory: 150 * megabyte},
	}}, s.checkFigures(audited)
}

// generateBoth makes one file of rows, with the plain study and with another definition.
func (s *suite) generateBoth(l layout, rows int, definition string) (plain, audited input, err error) {
	plain, err = generate(s.path("plain"), inputSpec{layout: l, rows: rows, files: 1})
	if err != nil {
		return plain, audited, err
	}
	audited, err = plain.withStudy(s.path("audited"), definition)
	return plain, audited, err
}

func describeCheck(in input, rows int) string {
	return fmt.Sprintf("`site check`, %s as %s, %s", units.Plural(rows, "row"), in.layout.name, showSize(in.bytes))
}

// growth times a study beside a smaller one, and checks the figures of the larger.
func (s *suite) growth(largeSpec, smallSpec inputSpec) (r result, largeBytes int64, err error) {
	large, err := generate(s.path("large"), largeSpec)
	if err != nil {
		return r, 0, err
	}
	small, err := generate(s.path("small"), smallSpec)
	if err != nil {
		return r, 0, err
	}
	costs, err := s.inTurns(s.check(large), s.check(small))
	if err != nil {
		return r, 0, err
	}
	return result{ours: costs[0], theirs: costs[1]}, large.bytes, s.checkFigures(large)
}

func (s *suite) tenfold() ([]result, error) {
	rows := s.scaled(million)
	r, bytes, err := s.growth(
		inputSpec{layout: jsonLines, rows: 10 * rows, files: 1},
		inputSpec{layout: jsonLines, rows: rows, files: 1},
	)
	r.work = fmt.Sprintf("`site check`, %s as JSONL, %s", units.Plural(10*rows, "row"), showSize(bytes))
	r.beside = units.Plural(rows, "row")
	r.must = limits{ratio: 11, memory: 1000 * megabyte}
	return []result{r}, err
}

func (s *suite) manyFiles() ([]result, error) {
	files := s.scaled(10_000)
	r, _, err := s.growth(
		inputSpec{layout: jsonLines, rows: 10 * files, files: 10 * files},
		inputSpec{layout: jsonLines, rows: files, files: files},
	)
	r.work = fmt.Sprintf("`site check`, %s of one attempt", units.Plural(10*files, "file"))
	r.beside = units.Plural(files, "file")
	r.must = limits{ratio: 12}
	return []result{r}, err
}

func (s *suite) transcripts() ([]result, error) {
	rows := s.scaled(2000)
	r, bytes, err := s.growth(
		inputSpec{layout: withTranscript(100_000), rows: rows, files: 1},
		inputSpec{layout: withTranscript(10_000), rows: rows, files: 1},
	)
	r.work = fmt.Sprintf("`site check`, %s with 100 kB transcripts, %s", units.Plural(rows, "row"), showSize(bytes))
	r.beside = "10 kB transcripts"
	r.must = limits{ratio: 12, memory: r.theirs.memory * 3 / 2}
	return []result{r}, err
}

func (s *suite) build() ([]result, error) {
	rows := s.scaled(million)
	in, err := generate(s.path("content"), inputSpec{layout: jsonLines, rows: rows, files: 1})
	if err != nil {
		return nil, err
	}
	build := s.command(s.site, "build", "--content", in.content, "--out", s.path("public"))
	costs, err := s.inTurns(build, s.check(in), in.hash)
	if err != nil {
		return nil, err
	}

	checking, hashing := costs[1].wall, costs[2].wall
	return []result{{
		work:   "`site build`, " + units.Plural(rows, "row") + " as JSONL",
		ours:   costs[0],
		beside: fmt.Sprintf("`site check` (%s) and SHA-256 (%s)", showTime(checking), showTime(hashing)),
		theirs: cost{wall: checking + hashing},
		must:   limits{ratio: 1},
	}}, nil
}

func (in input) hash() (cost, error) {
	start := time.Now()
	file, err := os.Open(in.rawFile(0))
	if err != nil {
		return cost{}, err
	}
	defer file.Close()
	_, err = io.Copy(sha256.New(), file)
	return cost{wall: time.Since(start)}, err
}
