// Command bench measures the site command beside DuckDB and Hugo, and prints the results as a Markdown table.
// It builds the command, generates made-up input, runs the programs in turns, and checks that our figures
// equal DuckDB's. Run it from the repository's root; docs/performance.md has the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// suite is one run of the benchmarks.
type suite struct {
	ctx   context.Context
	dir   string // scratch space
	site  string // the command under test
	runs  int
	scale float64
}

type workload struct {
	name string
	run  func(*suite) ([]result, error)
}

var workloads = []workload{
	{"jsonl", auditedAgainstDuckDB(jsonLines)},
	{"array", againstDuckDB(jsonArray, result{must: limits{ratio: 1.5}})},
	{"csv", auditedAgainstDuckDB(csvTable)},
	{"single", (*suite).singleAttempts},
	{"parquet", againstDuckDB(parquetTable, result{must: limits{ratio: 2, memory: 200 * megabyte}})},
	{"tenfold", (*suite).tenfold},
	{"build", (*suite).build},
	{"studies", (*suite).studies},
	{"files", (*suite).manyFiles},
	{"transcripts", (*suite).transcripts},
	{"serve", (*suite).serve},
	{"leaderboard", (*suite).leaderboard},
	{"rerank", (*suite).rerank},
	{"comparisons", (*suite).comparisons},
}

func main() {
	var names []string
	for _, w := range workloads {
		names = append(names, w.name)
	}
	s := &suite{}
	only := flag.String("only", strings.Join(names, ","), "the workloads to run")
	flag.IntVar(&s.runs, "runs", 5, "timed runs of each program, after one to warm up")
	flag.Float64Var(&s.scale, "scale", 1, "multiplies every size, for a quick trial; the targets are for 1")
	flag.StringVar(&s.dir, "dir", "", "where to make the scratch folder, which needs 4 GB (default: the system's)")
	flag.StringVar(&s.site, "site", "", "the command to measure, such as an earlier release (default: build it)")
	flag.Parse()

	chosen := strings.Split(*only, ",")
	isUnknown := func(name string) bool { return !slices.Contains(names, name) }
	if s.runs < 1 || s.scale <= 0 || flag.NArg() > 0 || slices.ContainsFunc(chosen, isUnknown) {
		flag.Usage()
		os.Exit(2)
	}
	if err := s.run(chosen); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (s *suite) run(chosen []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	s.ctx = ctx

	scratch, err := os.MkdirTemp(s.dir, "recount-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	scratch, err = filepath.Abs(scratch)
	if err != nil {
		return err
	}
	if s.site == "" {
		s.site = filepath.Join(scratch, "site.exe")
		if err := s.buildSite(); err != nil {
			return err
		}
	}

	s.printHeading()
	for _, w := range workloads {
		if !slices.Contains(chosen, w.name) {
			continue
		}
		s.dir = filepath.Join(scratch, w.name)
		results, err := w.run(s)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		for _, r := range results {
			fmt.Println(r)
		}
		if err := os.RemoveAll(s.dir); err != nil {
			return err
		}
	}
	return nil
}

func (s *suite) buildSite() error {
	build := exec.CommandContext(s.ctx, "go", "build", "-o", s.site, "./cmd/site")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building ./cmd/site: %w\n%s", err, out)
	}
	return nil
}

func (s *suite) printHeading() {
	machine := fmt.Sprintf("%s, %d cores, %s/%s", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	peers := fmt.Sprintf("DuckDB %s, Hugo %s", version("duckdb", "--version", 0), version("hugo", "version", 1))
	fmt.Printf("%s, %s, %s. Medians of %d runs.\n\n", machine, runtime.Version(), peers, s.runs)
	fmt.Println(tableHeading)
}

// path is a place in the scratch folder of the workload that is running.
func (s *suite) path(parts ...string) string { return filepath.Join(s.dir, filepath.Join(parts...)) }

func (s *suite) scaled(n int) int { return max(1, int(float64(n)*s.scale)) }

// version is one word of what a peer says about itself.
func version(program, argument string, word int) string {
	out, _ := exec.Command(program, argument).Output()
	words := strings.Fields(string(out))
	if len(words) <= word {
		return "absent"
	}
	number, _, _ := strings.Cut(strings.ReplaceAll(words[word], "+", "-"), "-")
	return number
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		key, name, _ := strings.Cut(line, ":")
		if strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "Unknown processor"
}
