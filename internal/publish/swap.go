package publish

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/recount/recount/internal/address"
)

// Tests replace these, to stand in for other file systems.
var (
	rename   = os.Rename
	exchange = exchangeFolders
)

// swap leaves the new site in the output's place, by the safest way that the file system allows.
func (o output) swap(ctx context.Context) error {
	staged := o.beside(newSuffix)
	if isAbsent(o.dir) {
		return rename(staged, o.dir)
	}
	if exchange(staged, o.dir) == nil {
		return nil
	}

	// Between these two renames there is no output.
	err := rename(o.dir, o.beside(oldSuffix))
	if isImmovable(err) {
		return o.replaceContents(ctx)
	}
	if err != nil {
		return err
	}
	return rename(staged, o.dir)
}

// isImmovable tells the errors of renaming a mount point, a folder in a lower layer of an overlay, or across devices.
func isImmovable(err error) bool {
	return errors.Is(err, syscall.EBUSY) || errors.Is(err, syscall.EXDEV)
}

// workFolder is inside an output that cannot be moved, and so on its device, while its contents are replaced.
const workFolder = ".recount-work"

// replaceContents is for an output that cannot be moved. That takes several steps, so the first puts a notice in
// place of the home page and the last takes it away. Old and new files never stand together.
func (o output) replaceContents(ctx context.Context) error {
	// Two containers may share the output and not the lock beside it. Some file systems cannot lock a folder.
	shared := flock.New(o.dir, flock.SetFlag(os.O_RDONLY))
	_, _ = shared.TryLockContext(ctx, retryEvery)
	defer shared.Close()
	if err := ctx.Err(); err != nil {
		return err
	}

	if err := o.refuseMountsInside(); err != nil { // now, while the old site is whole
		return err
	}

	work := filepath.Join(o.dir, workFolder)
	if err := os.RemoveAll(work); err != nil {
		return err
	}
	defer os.RemoveAll(work) // what cannot go now, the next build removes or reports
	r := replacement{output: o, incoming: filepath.Join(work, "new"), outgoing: filepath.Join(work, "old")}
	for _, step := range []func() error{r.bringNear, ctx.Err, r.claimBoth, r.putUpNotice, r.moveOut, r.moveIn} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// replacement has the steps of replaceContents.
type replacement struct {
	output
	incoming, outgoing string
}

// lastToGo are the files that say what state the output is in. They are replaced, in this order, and never absent.
var lastToGo = []string{manifestName, address.IndexPage}

// bringNear does the slow work, and takes the room that it needs, while the old site is still whole.
func (r replacement) bringNear() error {
	if err := os.MkdirAll(r.outgoing, 0o777); err != nil {
		return err
	}
	err := rename(r.beside(newSuffix), r.incoming)
	if isImmovable(err) {
		return os.CopyFS(r.incoming, os.DirFS(r.beside(newSuffix)))
	}
	return err
}

// claimBoth lists the files of both sites in the manifest, so that the next build may remove whichever it finds.
func (r replacement) claimBoth() error {
	ours, err := readManifest(r.dir)
	if err != nil {
		return err
	}
	incoming, err := readManifest(r.incoming)
	if err != nil {
		return err
	}
	maps.Copy(ours, incoming)
	return r.put(manifestName, strings.Join(slices.Sorted(maps.Keys(ours)), "\n")+"\n")
}

func (r replacement) putUpNotice() error { return r.put(address.IndexPage, notice) }

// put replaces one file of the output in one step.
func (r replacement) put(name, text string) error {
	draft := filepath.Join(r.outgoing, name)
	if err := os.WriteFile(draft, []byte(text), 0o666); err != nil {
		return err
	}
	return rename(draft, filepath.Join(r.dir, name))
}

func (r replacement) moveOut() error {
	entries, err := os.ReadDir(r.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if name == workFolder || name == fileSystemsOwn || slices.Contains(lastToGo, name) {
			continue
		}
		err := rename(filepath.Join(r.dir, name), filepath.Join(r.outgoing, name))
		if isImmovable(err) {
			err = os.RemoveAll(filepath.Join(r.dir, name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r replacement) moveIn() error {
	entries, err := os.ReadDir(r.incoming)
	if err != nil {
		return err
	}
	var names []string
	for _, entry := range entries {
		if !slices.Contains(lastToGo, entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	for _, name := range append(names, lastToGo...) {
		if err := rename(filepath.Join(r.incoming, name), filepath.Join(r.dir, name)); err != nil {
			return err
		}
	}
	return nil
}
