package preview

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/recount/recount/internal/diag"
)

// One save is several events. A rebuild starts when they have stopped for quiet, or have gone on for longestBurst.
const (
	quiet        = 20 * time.Millisecond
	longestBurst = time.Second
)

type changes struct {
	everything bool
	paths      map[string]bool
}

func (c *changes) add(path string) {
	if c.paths == nil {
		c.paths = map[string]bool{}
	}
	c.paths[path] = true
}

func (c *changes) list() []string {
	if c.everything {
		return nil
	}
	return slices.Sorted(maps.Keys(c.paths))
}

// watcher follows a folder and all below it. fsnotify follows one folder at a time.
type watcher struct {
	root      string
	notify    *fsnotify.Watcher
	folders   map[string]bool
	unwatched diag.List // a warning about the first folder that could not be watched
}

func watch(root string) (*watcher, error) {
	if _, err := os.ReadDir(root); err != nil {
		return nil, err
	}
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{root: filepath.Clean(root), notify: notify, folders: map[string]bool{}}
	w.follow(w.root, mostLinks)
	return w, nil
}

func (w *watcher) close() { _ = w.notify.Close() }

func (w *watcher) warnings() diag.List { return slices.Clone(w.unwatched) }

// mostLinks is how many symbolic links are followed on any way down. One is enough for a linked study, and cannot loop.
const mostLinks = 1

// follow watches path and all below it, if it is a folder.
func (w *watcher) follow(path string, linksLeft int) {
	if path != w.root && isLink(path) {
		linksLeft--
	}
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() || linksLeft < 0 {
		return
	}

	err = w.notify.Add(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && w.unwatched == nil {
		message := "changes here, and perhaps in other folders, will go unseen: " + err.Error()
		hint := "raise the system's limit (fs.inotify.max_user_watches on Linux, ulimit -n on macOS) and start again"
		w.unwatched.Warn(diag.Pos{File: path}, diag.CodeNotWatched, message, hint)
	}
	w.folders[path] = true

	entries, _ := os.ReadDir(path) // the build reports a folder that it cannot read
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !ignored(entry.Name()) {
			w.follow(filepath.Join(path, entry.Name()), linksLeft)
		}
	}
}

func isLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// forget drops a folder that was moved away. Its watches would go on reporting under the old name.
func (w *watcher) forget(path string) {
	if !w.folders[path] {
		return
	}
	for folder := range w.folders {
		if folder == path || strings.HasPrefix(folder, path+string(filepath.Separator)) {
			_ = w.notify.Remove(folder) // the system may have dropped it already
			delete(w.folders, folder)
		}
	}
}

// ignored knows what editors, git and file managers write beside content.
func ignored(name string) bool {
	const vimProbe = "4913"
	isSwapFile := strings.HasSuffix(name, ".swp") || strings.HasSuffix(name, ".swx")
	isLockOrBackup := strings.HasPrefix(name, ".#") || strings.HasSuffix(name, "~")
	return isSwapFile || isLockOrBackup || name == vimProbe || name == ".git" || name == ".DS_Store"
}

// wait adds the next burst of changes to pending.
func (w *watcher) wait(ctx context.Context, pending *changes) {
	var settled, overdue <-chan time.Time
	for {
		select {
		case event := <-w.notify.Events:
			if event.Op == fsnotify.Chmod || ignored(filepath.Base(event.Name)) {
				continue
			}
			path := filepath.Clean(event.Name)
			w.track(event.Op, path)
			pending.add(path)
		case <-w.notify.Errors: // events were lost
			pending.everything = true
			w.follow(w.root, mostLinks)
		case <-settled:
			return
		case <-overdue:
			return
		case <-ctx.Done():
			return
		}
		settled = time.After(quiet)
		if overdue == nil {
			overdue = time.After(longestBurst)
		}
	}
}

// track keeps the watches in step with what happened to a path.
func (w *watcher) track(op fsnotify.Op, path string) {
	if op.Has(fsnotify.Remove | fsnotify.Rename) {
		w.forget(path)
	}
	if op.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) { // something new may have its name already
		w.follow(path, mostLinks)
	}
}
