//go:build linux || darwin

package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/recount/recount/internal/testenv"
)

// With faultVariable set, the test binary is the command itself, running under that fault.
const faultVariable = "SITE_TEST_FAULT"

func init() {
	var err error
	switch os.Getenv(faultVariable) {
	case "":
		return
	case "full": // writes fail part of the way through a file, as on a full disk
		err = setLimit(syscall.RLIMIT_FSIZE, 4000)
	case "capped": // the kernel ends a process that takes more
		const seconds, size = 20, 1536 << 20
		err = errors.Join(setLimit(syscall.RLIMIT_CPU, seconds), setLimit(syscall.RLIMIT_DATA, size))
	case "unprivileged":
		if os.Getuid() == 0 {
			const nobody = 65534
			err = syscall.Setuid(nobody)
		}
	}
	if err != nil {
		panic(err)
	}
	main()
}

func setLimit(resource int, most uint64) error {
	return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most})
}

const faultStudy = `title: Made-up rows
date: 2026-12-01
data:
  runs: {files: raw/runs.jsonl, publish: raw}
stats:
  - {id: passed, label: Passed, measure: {rate: ok}}
`

func faultRow(i int) string { return fmt.Sprintf(`{"id": %d, "ok": %t}`+"\n", i, i%3 == 0) }

// faultSite is a folder with two contents, "a" and "b", whose sites differ in their paths and in every page.
type faultSite struct {
	*testing.T
	dir   string
	sites map[string]map[string]string // what each content builds to
	took  time.Duration                // from the first file beside the output to the end
}

// newFaultSite leaves the site of "a" in the output.
func newFaultSite(t *testing.T) *faultSite {
	files := map[string]string{}
	for _, name := range []string{"a", "b"} {
		files[name+"/site.yaml"] = "title: Site " + name
		files[name+"/studies/"+name+"/study.yaml"] = faultStudy
		files[name+"/studies/"+name+"/raw/runs.jsonl"] = faultRow(0) + faultRow(1) + faultRow(2)
	}
	s := &faultSite{T: t, dir: testenv.Files(t, files), sites: map[string]map[string]string{}}
	for _, name := range []string{"b", "a"} {
		cmd, said := s.command("none", name)
		s.startWriting(cmd)
		start := time.Now()
		if err := cmd.Wait(); err != nil {
			t.Fatal(err, said)
		}
		s.took = time.Since(start)
		s.sites[name] = s.read()
	}
	return s
}

func (s *faultSite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *faultSite) command(fault, content string) (cmd *exec.Cmd, said *bytes.Buffer) {
	self, err := os.Executable()
	s.must(err)
	said = new(bytes.Buffer)
	cmd = exec.Command(self, "build", "--content", content)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), faultVariable+"="+fault)
	cmd.Stderr = said
	return cmd, said
}

func (s *faultSite) leftovers() []string {
	names, _ := filepath.Glob(filepath.Join(s.dir, ".*"))
	return names
}

// startWriting returns once the build has begun to work beside the output, or has had ample time to.
func (s *faultSite) startWriting(cmd *exec.Cmd) {
	_ = os.Remove(filepath.Join(s.dir, ".public.recount-lock")) // a killed build's, which would look like this one's
	s.must(cmd.Start())
	for start := time.Now(); time.Since(start) < 5*time.Second; time.Sleep(200 * time.Microsecond) {
		if _, err := os.Stat(filepath.Join(s.dir, ".public.recount-lock")); err == nil {
			return
		}
	}
}

func (s *faultSite) read() map[string]string { return testenv.Tree(s, filepath.Join(s.dir, "public")) }

// whole names the content whose site the output is, byte for byte.
func (s *faultSite) whole() string {
	s.Helper()
	got := s.read()
	for name, site := range s.sites {
		if maps.Equal(got, site) {
			return name
		}
	}
	s.Fatal("the output is neither site")
	return ""
}

// failed checks that a build ended with status 1, said why, and left the site of "a" with nothing beside it.
func (s *faultSite) failed(err error, said *bytes.Buffer, reason string) {
	s.Helper()
	exit, exited := errors.AsType[*exec.ExitError](err)
	if !exited || exit.ExitCode() != exitBadInput || !strings.Contains(said.String(), reason) {
		s.Errorf("the build ended with %v and said %s", err, said)
	}
	if s.whole() != "a" || len(s.leftovers()) > 0 {
		s.Errorf("the output changed, or %v stayed", s.leftovers())
	}
}

func TestBuildKilledAt200RandomMoments(t *testing.T) {
	s := newFaultSite(t)
	random := rand.New(rand.NewPCG(1, 2))
	other := map[string]string{"a": "b", "b": "a"}
	current := "a"
	swaps := 0
	for range 200 {
		cmd, _ := s.command("none", other[current])
		s.startWriting(cmd)
		time.Sleep(time.Duration(random.Float64() * 1.2 * float64(min(s.took, 100*time.Millisecond))))
		_ = cmd.Process.Kill() // it may have ended
		_ = cmd.Wait()
		if now := s.whole(); now != current {
			current = now
			swaps++
		}
	}
	t.Logf("%d of 200 kills came after the swap", swaps)

	cmd, _ := s.command("none", "b")
	s.must(cmd.Run())
	if s.whole() != "b" || len(s.leftovers()) > 0 {
		t.Errorf("the next build left %v", s.leftovers())
	}
}

func TestBuildOnAFullDisk(t *testing.T) {
	s := newFaultSite(t)
	cmd, said := s.command("full", "b")
	s.failed(cmd.Run(), said, "make room")
}

func TestBuildInAnUnwritableFolder(t *testing.T) {
	s := newFaultSite(t)
	s.must(errors.Join(os.Chmod(filepath.Dir(s.dir), 0o755), os.Chmod(s.dir, 0o555)))
	cmd, said := s.command("unprivileged", "b")
	err := cmd.Run()
	s.must(os.Chmod(s.dir, 0o755))
	s.failed(err, said, "must be able to write")
}

func TestBuildsAtOnce(t *testing.T) {
	s := newFaultSite(t)
	var running []*exec.Cmd
	for _, content := range []string{"a", "b", "a", "b"} {
		cmd, _ := s.command("none", content)
		s.must(cmd.Start())
		running = append(running, cmd)
	}
	for _, cmd := range running {
		s.must(cmd.Wait())
	}
	t.Logf("the site of %q came last", s.whole())
	if len(s.leftovers()) > 0 {
		t.Errorf("%v stayed", s.leftovers())
	}
}

func (s *faultSite) addRows(from, to int) {
	var rows strings.Builder
	for i := from; i < to; i++ {
		rows.WriteString(faultRow(i))
	}
	file, err := os.OpenFile(filepath.Join(s.dir, "b/studies/b/raw/runs.jsonl"), os.O_WRONLY|os.O_APPEND, 0)
	s.must(err)
	_, err = file.WriteString(rows.String())
	s.must(errors.Join(err, file.Close()))
}

func TestBuildInterrupted(t *testing.T) {
	s := newFaultSite(t)
	s.addRows(3, 500_000) // so that the build is still at work
	cmd, said := s.command("none", "b")
	s.startWriting(cmd)
	s.must(cmd.Process.Signal(os.Interrupt))
	s.failed(cmd.Wait(), said, "interrupted")
}

func TestBuildWhileARawFileGrows(t *testing.T) {
	s, rows := newFaultSite(t), 50_000
	s.addRows(3, rows)
	cmd, said := s.command("none", "b")
	s.must(cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for ; len(ended) == 0; rows++ {
		s.addRows(rows, rows+1)
		time.Sleep(time.Millisecond)
	}
	if err := <-ended; err != nil { // it may have met half a row
		t.Log(said)
		s.failed(err, said, "runs.jsonl")
		return
	}
	site := s.read()
	raw := site["benchmarks/raw/b/runs.jsonl"]
	if !strings.Contains(site["benchmarks/b/evidence.json"], fmt.Sprintf("%x", sha256.Sum256([]byte(raw)))) {
		t.Error("the published hash is not that of the published file")
	}
	if n := strings.Count(raw, "\n"); !strings.Contains(site["benchmarks/b/data.json"], fmt.Sprintf(`"n": %d,`, n)) {
		t.Errorf("the published figures are not of the file's %d rows", n)
	}
}
