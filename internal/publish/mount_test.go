package publish

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// mountAt makes the output, and some paths in it, pass for mount points.
func mountAt(t *testing.T, out string, inside ...string) {
	t.Helper()
	dir, err := resolve(out)
	must(t, err)
	mounted := []string{dir}
	for _, name := range inside {
		mounted = append(mounted, filepath.Join(dir, name))
	}
	isMountPoint = func(path string) bool { return slices.Contains(mounted, path) }
	t.Cleanup(func() { isMountPoint = isMountedOn })
	t.Cleanup(fileSystems["mount point"].install(out))
}

func TestADisksOwnFolderIsLeftAlone(t *testing.T) {
	want := site{"lost+found/#12": "recovered"}
	out := filepath.Join(testenv.Files(t, site{"disk/lost+found/#12": "recovered"}), "disk")
	mountAt(t, out)
	must(t, build(t.Context(), out, version(1)))
	maps.Copy(want, version(1))
	wantSite(t, out, want)
}

func TestLostAndFoundIsForeignAnywhereElse(t *testing.T) {
	dir := testenv.Files(t, site{"plain/lost+found/thesis.tex": "years", "disk/deep/lost+found/thesis.tex": "years"})
	wantRefusal(t, build(t.Context(), filepath.Join(dir, "plain"), version(1)), "foreign-output", "thesis.tex")
	mountAt(t, filepath.Join(dir, "disk"))
	wantRefusal(t, build(t.Context(), filepath.Join(dir, "disk"), version(1)), "foreign-output", "thesis.tex")
}

func TestAMountPointInsideIsRefusedWhileTheSiteIsWhole(t *testing.T) {
	for _, inside := range []string{"pages", "pages/3", "top-0"} {
		t.Run(inside, func(t *testing.T) {
			out := published(t)
			mountAt(t, out, inside)
			err := build(t.Context(), out, version(1))
			wantRefusal(t, err, "cannot-write", "may be a mount point; the site that was there is unchanged")
			wantSite(t, out, version(0))
		})
	}
}
