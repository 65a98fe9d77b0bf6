//go:build slow && linux

// This test kills 600 builds, which takes minutes: go test -tags slow -run Killed ./cmd/site

package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/recount/recount/internal/starter"
	"github.com/recount/recount/internal/testenv"
)

func TestKilledBuildsLeaveAWholeSiteOrSaySo(t *testing.T) {
	builds := twoBuilds(t)
	t.Run("a folder", func(t *testing.T) { builds.kill200(t, builds.inFolder, false) })
	t.Run("a lower layer", func(t *testing.T) {
		ownMounts(t)
		builds.kill200(t, builds.inLowerLayer, true)
	})
	t.Run("a mount point", func(t *testing.T) {
		ownMounts(t)
		builds.kill200(t, builds.inMountPoint, true)
	})
}

// oldAndNew are two sites that differ in their pages and in the name of their study.
type oldAndNew struct {
	oldOutput, newContent string
	oldFiles, newFiles    map[string]string
}

func twoBuilds(t *testing.T) oldAndNew {
	dir := t.TempDir()
	_, err := starter.Init(dir)
	noError(t, err)
	b := oldAndNew{oldOutput: filepath.Join(dir, "old", "public"), newContent: filepath.Join(dir, "content")}
	b.oldFiles = b.finish(t, b.oldOutput)
	studies := filepath.Join(b.newContent, "studies")
	noError(t, os.Rename(filepath.Join(studies, "sample"), filepath.Join(studies, "renamed")))
	b.newFiles = b.finish(t, filepath.Join(dir, "new"))
	return b
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (b oldAndNew) command(out string) *exec.Cmd {
	return exec.Command("site", "build", "--content", b.newContent, "--out", out)
}

func (b oldAndNew) finish(t *testing.T, out string) (files map[string]string) {
	t.Helper()
	if said, err := b.command(out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return testenv.Tree(t, out)
}

// ownMounts makes what this goroutine mounts private to it and its children. All of it ends with the goroutine.
func ownMounts(t *testing.T) {
	runtime.LockOSThread()
	err := syscall.Unshare(syscall.CLONE_NEWNS)
	if err == nil {
		err = syscall.Mount("", "/", "", syscall.MS_REC|syscall.MS_PRIVATE, "")
	}
	if err != nil {
		t.Skipf("this user may not mount: %v", err)
	}
}

func mount(t *testing.T, kind, dir, options string) {
	noError(t, os.MkdirAll(dir, 0o755))
	if err := syscall.Mount(kind, dir, kind, 0, options); err != nil {
		t.Skipf("cannot mount %s here: %v", kind, err)
	}
	t.Cleanup(func() { noError(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
}

// Each of the next three lays out the old site afresh, and returns its folder.

func (b oldAndNew) inFolder(t *testing.T) string {
	out := filepath.Join(t.TempDir(), "public")
	noError(t, os.CopyFS(out, os.DirFS(b.oldOutput)))
	return out
}

func (b oldAndNew) inLowerLayer(t *testing.T) string {
	const layers = "lowerdir=%s,upperdir=%s,workdir=%s,redirect_dir=off" // off as in Docker
	options, merged := fmt.Sprintf(layers, filepath.Dir(b.oldOutput), t.TempDir(), t.TempDir()), t.TempDir()
	mount(t, "overlay", merged, options)
	return filepath.Join(merged, "public")
}

func (b oldAndNew) inMountPoint(t *testing.T) string {
	out := filepath.Join(t.TempDir(), "public")
	mount(t, "tmpfs", out, "")
	noError(t, os.CopyFS(out, os.DirFS(b.oldOutput)))
	return out
}

func (b oldAndNew) kill200(t *testing.T, layOut func(*testing.T) string, maySayIncomplete bool) {
	start := time.Now()
	b.finish(t, layOut(t))
	wholeBuild := time.Since(start)

	outcomes := map[string]int{}
	for kills := 0; kills < 200; {
		out := layOut(t)
		// The swap is so short that it gets half of the kills to itself.
		if !b.kill(t, out, wholeBuild, kills%2 == 0) {
			continue
		}
		kills++
		outcomes[b.examine(t, out)]++
		if !maps.Equal(b.finish(t, out), b.newFiles) {
			t.Fatal("the next build did not leave exactly the new site")
		}
	}
	t.Log(outcomes)
	if outcomes["incomplete"] > 0 && !maySayIncomplete {
		t.Error("an output that can be moved was replaced in steps")
	}
}

// kill reports whether the build was still running.
func (b oldAndNew) kill(t *testing.T, out string, wholeBuild time.Duration, nearSwap bool) bool {
	cmd := b.command(out)
	noError(t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()

	span := wholeBuild
	if nearSwap {
		span = 5 * time.Millisecond
		lastWritten := filepath.Join(filepath.Dir(out), ".public.recount-new", ".recount-files")
		for len(ended) == 0 && syscall.Access(lastWritten, syscall.F_OK) != nil {
			time.Sleep(100 * time.Microsecond)
		}
	}
	time.Sleep(rand.N(span))
	if err := cmd.Process.Kill(); !errors.Is(err, os.ErrProcessDone) {
		noError(t, err)
	}
	err := <-ended
	if cmd.ProcessState.Exited() {
		noError(t, err)
	}
	return !cmd.ProcessState.Exited()
}

func (b oldAndNew) examine(t *testing.T, out string) (outcome string) {
	files := testenv.Tree(t, out)
	// The manifest and the work folder are the build's own notes, and no part of the site.
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, ".recount-") })
	for outcome, whole := range map[string]map[string]string{"old": b.oldFiles, "new": b.newFiles} {
		files[".recount-files"] = whole[".recount-files"]
		if maps.Equal(files, whole) {
			return outcome
		}
	}

	var said strings.Builder
	status := run(t.Context(), []string{"verify", out}, io.Discard, &said)
	isRefused := status == 1 && strings.Contains(said.String(), "[unfinished-site]")
	if !isRefused || !strings.Contains(files["index.html"], "This site is incomplete") {
		t.Fatalf("half a site does not say so; site verify said:\n%s", &said)
	}
	return "incomplete"
}
