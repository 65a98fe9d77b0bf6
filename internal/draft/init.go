package draft

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/recount/recount/internal/study"
)

//go:embed all:starter
var starter embed.FS

// Init starts a site in dir, which may exist but must have no content folder. It returns the files that
// were there already, and that it left as they were.
func Init(dir string) (kept []string, err error) {
	content := filepath.Join(dir, "content")
	if _, err := os.Lstat(content); err == nil {
		return nil, fmt.Errorf("%s exists, so there is a site here already; `site new` adds a study to it", content)
	}
	write := func(name string, data []byte) error {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Lstat(name); err == nil {
			kept = append(kept, name)
			return nil
		}
		return create(name, bytes.NewReader(data))
	}
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return nil, err
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if name == "gitignore" { // under its own name it would apply to this repository
			name = ".gitignore"
		}
		return errors.Join(err, write(name, data))
	})
	if err == nil {
		err = write(SchemaFile, study.JSONSchema())
	}
	return kept, err
}
