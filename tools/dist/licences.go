package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_]\w+)?(\.(txt|md))?$`)

// otherLicences are those that a module keeps elsewhere than in a folder of Go code, or one above it.
var otherLicences = map[string]string{
	"github.com/recount/recount": "charts/assets/*.LICENSE.txt",
	"golang.org/x/image":               "font/gofont/ttfs/README",
	"gonum.org/v1/gonum":               "THIRD_PARTY_LICENSES/*",
}

// licences is the text of the licences of everything in the binary. A module that has none is an error.
func licences(env []string) ([]byte, error) {
	files, err := findLicences(env)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	for _, title := range slices.Sorted(maps.Keys(files)) {
		licence, err := os.ReadFile(files[title])
		if err != nil {
			return nil, err
		}
		underline := strings.Repeat("=", len(title))
		fmt.Fprintf(&text, "%s\n%s\n\n%s\n\n", title, underline, bytes.TrimSpace(licence))
	}
	return text.Bytes(), nil
}

// findLicences gives the path of each licence by its title, such as "Go: LICENSE".
func findLicences(env []string) (map[string]string, error) {
	const format = "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}"
	root, err := output(env, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	packages, err := output(env, "go", "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return nil, err
	}

	files := map[string]string{"Go: LICENSE": goLicence(strings.TrimSpace(root))}
	for line := range strings.Lines(packages) {
		parts := strings.Split(strings.TrimSpace(line), "\t")
		module, moduleDir, packageDir := parts[0], parts[1], parts[2]
		found := licenceFiles(moduleDir, packageDir)
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no licence file", module)
		}
		if pattern, ok := otherLicences[module]; ok {
			others, _ := fs.Glob(os.DirFS(moduleDir), pattern) // the patterns are well formed
			found = append(found, others...)
		}
		for _, name := range found {
			files[module+": "+name] = filepath.Join(moduleDir, name)
		}
	}
	return files, nil
}

// goLicence allows for Homebrew, which keeps it above GOROOT.
func goLicence(root string) string {
	if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil {
		root = filepath.Dir(root)
	}
	return filepath.Join(root, "LICENSE")
}

// licenceFiles lists those in a package's folder and the folders above it, by their paths in the module.
func licenceFiles(moduleDir, packageDir string) (names []string) {
	dir := path.Clean("./" + filepath.ToSlash(strings.TrimPrefix(packageDir, moduleDir)))
	for {
		entries, _ := os.ReadDir(filepath.Join(moduleDir, dir)) // go list has just read it
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				names = append(names, path.Join(dir, entry.Name()))
			}
		}
		if dir == "." {
			return names
		}
		dir = path.Dir(dir)
	}
}
