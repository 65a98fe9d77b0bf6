package publish

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

// fileSystem gives the error with which it refuses a rename, if it does.
type fileSystem func(out, from, to string) error

var fileSystems = map[string]fileSystem{
	"plain":       nil,
	"no exchange": func(_, _, _ string) error { return nil },
	"overlay": func(out, from, _ string) error { // the output and its folders are in a lower layer
		info, err := os.Stat(from)
		if from == out || filepath.Dir(from) == out && err == nil && info.IsDir() {
			return syscall.EXDEV
		}
		return nil
	},
	"mount point": func(out, from, to string) error {
		if from == out {
			return syscall.EBUSY
		}
		if contains(out, from) != contains(out, to) {
			return syscall.EXDEV
		}
		return nil
	},
}

func (refuse fileSystem) install(out string) (restore func()) {
	if refuse != nil {
		out, _ = resolve(out)
		exchange = func(_, _ string) error { return errors.ErrUnsupported }
		rename = func(from, to string) error {
			if err := refuse(out, from, to); err != nil {
				return &os.LinkError{Op: "rename", Old: from, New: to, Err: err}
			}
			return os.Rename(from, to)
		}
	}
	return func() { rename, exchange = os.Rename, exchangeFolders }
}

// readVisible is the site without the work folder that a killed build may leave in it.
func readVisible(t *testing.T, out string) site {
	t.Helper()
	files := readSite(t, out)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, workFolder+"/") })
	return files
}

func TestEveryFileSystemGetsTheSameSite(t *testing.T) {
	manifest, err := os.ReadFile(filepath.Join(published(t), manifestName))
	must(t, err)
	for name, system := range fileSystems {
		t.Run(name, func(t *testing.T) {
			out := published(t)
			t.Cleanup(system.install(out))
			for _, v := range []int{1, 0} {
				must(t, build(t.Context(), out, version(v)))
				wantSite(t, out, version(v))
			}
			if got, _ := os.ReadFile(filepath.Join(out, manifestName)); string(got) != string(manifest) {
				t.Errorf("the manifest is\n%s", got)
			}
		})
	}
}

// failRename makes the nth rename from now fail.
func failRename(n int) {
	working := rename
	rename = func(from, to string) error {
		n--
		if n == 0 {
			return syscall.EIO
		}
		return working(from, to)
	}
}

func TestASwapThatFailsAtAnyStep(t *testing.T) {
	for name, wantsNotice := range map[string]bool{"no exchange": false, "overlay": true, "mount point": true} {
		t.Run(name, func(t *testing.T) {
			sawNotice := false
			for step := 1; ; step++ {
				out := published(t)
				t.Cleanup(fileSystems[name].install(out))
				failRename(step)
				err := build(t.Context(), out, version(1))
				if err == nil {
					break
				}
				if IsUnfinished(out) {
					sawNotice = true
					wantRefusal(t, err, "cannot-write", "incomplete")
					wantNoMixture(t, readSite(t, out))
				} else {
					wantRefusal(t, err, "cannot-write", "unchanged")
					wantSite(t, out, version(0))
				}
				must(t, build(t.Context(), out, version(2)))
				wantSite(t, out, version(2))
			}
			if sawNotice != wantsNotice {
				t.Errorf("a notice was left: %t", sawNotice)
			}
		})
	}
}

func wantNoMixture(t *testing.T, files site) {
	t.Helper()
	holdsPartOf := func(whole site) bool {
		for name, content := range whole {
			if got, exists := files[name]; exists && got == content {
				return true
			}
		}
		return false
	}
	if holdsPartOf(version(0)) && holdsPartOf(version(1)) {
		t.Error("old and new files stand together")
	}
}

func TestAnUnfinishedOutputStillKeepsForeignFiles(t *testing.T) {
	out := published(t)
	t.Cleanup(fileSystems["mount point"].install(out))
	failRename(6)
	if build(t.Context(), out, version(1)) == nil || !IsUnfinished(out) {
		t.Fatal("the swap did not stop half way")
	}
	must(t, os.WriteFile(filepath.Join(out, "CNAME"), nil, 0o644))
	wantRefusal(t, build(t.Context(), out, version(2)), "foreign-output", "CNAME")
}

// Two containers that mount one output each have a lock of their own beside it.
func TestBuildsThatShareOnlyTheOutputTakeTurns(t *testing.T) {
	out := published(t)
	t.Cleanup(fileSystems["mount point"].install(out))
	other := flock.New(out, flock.SetFlag(os.O_RDONLY))
	if err := other.Lock(); err != nil {
		t.Skip(err)
	}
	defer other.Close()

	ctx, cancel := context.WithTimeout(t.Context(), 25*retryEvery)
	defer cancel()
	if err := build(ctx, out, version(1)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the build did not wait: %v", err)
	}
	wantSite(t, out, version(0))
}

func TestKilledBetweenTwoRenames(t *testing.T) {
	o := output{dir: published(t)}
	must(t, os.Rename(o.dir, o.beside(oldSuffix)))
	must(t, o.prepare())
	if !maps.Equal(readSite(t, o.dir), version(0)) {
		t.Error("the old site was not put back")
	}
}
