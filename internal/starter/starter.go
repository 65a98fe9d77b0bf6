// Package starter starts a site: Init writes a sample study, a Makefile and settings for two hosts into a folder.
package starter

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/study"
)

//go:embed all:site
var site embed.FS

// SchemaFile is where a site keeps the JSON Schema of study.yaml, beside its content folder.
const SchemaFile = "study.schema.json"

const contentAttributes = "# Raw files are hashed, so git must not change their line ends.\n* -text\n"

// outputAttribute keeps git from changing the line ends of a built site.
const outputAttribute = "/public/** -text"

// MissingAttribute gives the line that the author's own .gitattributes in dir lacks, or "". Init cannot put such a
// file in public/, as it does in content/, since a build replaces that folder.
func MissingAttribute(dir string) string {
	attributes, _ := os.ReadFile(filepath.Join(dir, ".gitattributes")) // what cannot be read protects nothing
	for line := range strings.Lines(string(attributes)) {
		if strings.TrimSpace(line) == outputAttribute {
			return ""
		}
	}
	return outputAttribute
}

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
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		return os.WriteFile(name, data, 0o644)
	}

	err = fs.WalkDir(site, "site", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := site.ReadFile(path)
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(path, "site/")
		if name == "gitignore" || name == "gitattributes" { // under their own names they would apply to this repository
			name = "." + name
		}
		return write(name, data)
	})
	// The author's own attributes stay, and those of a folder below them win.
	if err == nil && slices.Contains(kept, filepath.Join(dir, ".gitattributes")) {
		err = write("content/.gitattributes", []byte(contentAttributes))
	}
	if err == nil {
		err = write(SchemaFile, study.JSONSchema())
	}
	return kept, err
}
