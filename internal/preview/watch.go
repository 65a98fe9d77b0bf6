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
	root    string
	notify  *fsnotify.Watcher
	folders map[string]bool
	blind   diag.List // a warning about the first folder that could not be watched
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
	w.follow(w.root, false)
	return w, nil
}

func (w *watcher) close() { _ = w.notify.Close() }

func (w *watcher) warnings() diag.List { return slices.Clone(w.blind) }

// follow watches path if it is a folder. It goes through one symbolic link on any way down, which is enough for a
// linked study, and cannot loop.
func (w *watcher) follow(path string, linked bool) {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 && path != w.root {
		if linked {
			return
		}
		linked = true
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return
	}
	if err := w.notify.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && w.blind == nil {
		w.blind.Warn(diag.Pos{File: path}, diag.CodeNotWatched, "changes here, and perhaps in other folders, will go unseen: "+err.Error(),
			"raise the system's limit (fs.inotify.max_user_watches on Linux, ulimit -n on macOS) and start again")
	}
	w.folders[path] = true
	entries, _ := os.ReadDir(path) // the build reports a folder that it cannot read
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !ignored(entry.Name()) {
			w.follow(filepath.Join(path, entry.Name()), linked)
		}
	}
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
	return slices.Contains([]string{".git", ".DS_Store", vimProbe}, name) || strings.HasPrefix(name, ".#") ||
		slices.Contains([]string{".swp", ".swx"}, filepath.Ext(name)) || strings.HasSuffix(name, "~")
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
			pending.add(w.track(event))
		case <-w.notify.Errors: // events were lost
			pending.everything = true
			w.follow(w.root, false)
		case <-settled:
			return
		case <-overdue:
			return
		case <-ctx.Done():
			return
		}
		if settled = time.After(quiet); overdue == nil {
			overdue = time.After(longestBurst)
		}
	}
}

// track keeps the watches in step with an event, and returns its path.
func (w *watcher) track(event fsnotify.Event) string {
	path := filepath.Clean(event.Name)
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		w.forget(path)
	}
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) { // something new may have its name already
		w.follow(path, false)
	}
	return path
}
