//go:build linux || darwin

package publish

import (
	"context"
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
)

// A test that must kill or restrict a build runs this binary again, with its orders in these variables.
const (
	faultVariable  = "PUBLISH_TEST_FAULT"
	outVariable    = "PUBLISH_TEST_OUT"
	systemVariable = "PUBLISH_TEST_SYSTEM"
)

func TestMain(m *testing.M) {
	if fault := os.Getenv(faultVariable); fault != "" {
		var refusal *Error
		if err := buildUnder(fault, os.Getenv(outVariable)); errors.As(err, &refusal) {
			fmt.Println(refusal.Code, refusal.Hint)
		} else {
			fmt.Println(err)
		}
		return
	}
	os.Exit(m.Run())
}

func buildUnder(fault, out string) (err error) {
	switch fault {
	case "kill":
		fileSystems[os.Getenv(systemVariable)].install(out)
		fmt.Println("ready")
		for v := 1; err == nil; v++ {
			err = build(context.Background(), out, version(v))
		}
	case "full": // writes fail part of the way through a file, as on a full disk
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: 1000})
	case "unwritable":
		if os.Getuid() == 0 { // to whom nothing is unwritable
			const nobody = 65534
			err = syscall.Setuid(nobody)
		}
	}
	if err != nil {
		return err
	}
	return build(context.Background(), out, version(1))
}

func child(fault, out string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), faultVariable+"="+fault, outVariable+"="+out)
	return cmd
}

func TestKilledAt200RandomMoments(t *testing.T) {
	for _, system := range []string{"plain", "overlay", "mount point"} {
		t.Run(system, func(t *testing.T) {
			out := published(t)
			t.Cleanup(fileSystems[system].install(out))
			start := time.Now()
			must(t, build(t.Context(), out, version(0)))
			span := min(2*time.Since(start), 20*time.Millisecond)
			random := rand.New(rand.NewPCG(1, 2))
			duringABuild, duringASwap := 0, 0
			for range 200 {
				buildAndKill(t, system, out, time.Duration(random.Int64N(int64(span))))
				if !isAbsent(output{dir: out}.beside(newSuffix)) {
					duringABuild++
				}
				if system != "plain" && IsUnfinished(out) {
					duringASwap++
					must(t, build(t.Context(), out, version(0)))
				}
				if !maps.Equal(readVisible(t, out), version(versionOf(t, out))) {
					t.Fatal("the output is not one whole site, and does not say so")
				}
			}
			if duringABuild == 0 {
				t.Error("no kill came during a build")
			}
			t.Logf("%d kills left the notice", duringASwap)
			must(t, build(t.Context(), out, version(0)))
			wantSite(t, out, version(0))
		})
	}
}

func buildAndKill(t *testing.T, system, out string, after time.Duration) {
	t.Helper()
	cmd := child("kill", out)
	cmd.Env = append(cmd.Env, systemVariable+"="+system)
	ready, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = ready.Read(make([]byte, 1))
	time.Sleep(after)
	must(t, errors.Join(err, cmd.Process.Kill()))
	_ = cmd.Wait()
	if cmd.ProcessState.Exited() {
		t.Fatal("a build failed after the last was killed")
	}
}

func TestFullDisk(t *testing.T) {
	out := published(t)
	if said, _ := child("full", out).CombinedOutput(); !strings.HasPrefix(string(said), "cannot-write make room") {
		t.Errorf("the build said %s", said)
	}
	wantSite(t, out, version(0))
}

func TestUnwritableFolder(t *testing.T) {
	for _, folder := range []string{"..", "."} {
		out := published(t)
		for _, around := range []string{"..", "../.."} { // so that only one folder is in the way of another user
			must(t, os.Chmod(filepath.Join(out, around), 0o777))
		}
		folder = filepath.Join(out, folder)
		must(t, os.Chmod(folder, 0o555))
		said, _ := child("unwritable", out).CombinedOutput()
		must(t, os.Chmod(folder, 0o755))
		if !strings.HasPrefix(string(said), "cannot-write a build must be able to write") {
			t.Errorf("the build said %s", said)
		}
		wantSite(t, out, version(0))
	}
}
