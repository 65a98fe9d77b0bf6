// Command bench measures the site command beside DuckDB and Hugo, and prints the results as a Markdown table.
// It builds the command, generates made-up input, runs the programs in turns, and checks that our figures equal DuckDB's.
// Run it from the repository's root; docs/performance.md has the method.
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
	{"jsonl", func(s *suite) ([]result, error) { return s.againstDuckDB(jsonLines, 1.0, 150) }},
	{"array", func(s *suite) ([]result, error) { return s.againstDuckDB(jsonArray, 1.5, 0) }},
	{"csv", func(s *suite) ([]result, error) { return s.againstDuckDB(csvTable, 1.5, 0) }},
	{"tenfold", (*suite).tenfold},
	{"build", (*suite).build},
	{"studies", (*suite).studies},
	{"files", (*suite).manyFiles},
	{"transcripts", (*suite).transcripts},
	{"serve", (*suite).serve},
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
	flag.Parse()
	chosen := strings.Split(*only, ",")
	if s.runs < 1 || s.scale <= 0 || flag.NArg() > 0 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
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
	scratch, err := os.MkdirTemp(s.dir, "recount-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if scratch, err = filepath.Abs(scratch); err != nil {
		return err
	}
	s.ctx, s.site = ctx, filepath.Join(scratch, "site.exe")
	build := exec.CommandContext(ctx, "go", "build", "-o", s.site, "./cmd/site")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building ./cmd/site: %w\n%s", err, out)
	}
	fmt.Printf("%s, %d cores, %s/%s, %s, DuckDB %s, Hugo %s. Medians of %d runs.\n\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH,
		runtime.Version(), version("duckdb", "--version", 0), version("hugo", "version", 1), s.runs)
	fmt.Println("| Work | Time | CPU time | Peak memory | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|---|---|")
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

func (s *suite) scaled(n int) int { return max(1, int(float64(n)*s.scale)) }

// version is one word of what a peer says about itself.
func version(program, argument string, word int) string {
	out, _ := exec.Command(program, argument).Output()
	if words := strings.Fields(string(out)); len(words) > word {
		number, _, _ := strings.Cut(strings.ReplaceAll(words[word], "+", "-"), "-")
		return number
	}
	return "absent"
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "Unknown processor"
}
