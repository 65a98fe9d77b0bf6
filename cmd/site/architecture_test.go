package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

const module = "github.com/recount/recount/"

// packageLine matches a row such as "| 1 | `diag` | ...".
var packageLine = regexp.MustCompile("(?m)^\\| (\\d+) \\| `([^`]+)` \\|")

// documentedLayers gives the layer of each package in docs/architecture.md.
func documentedLayers(t *testing.T) map[string]int {
	doc, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	layers := map[string]int{}
	for _, row := range packageLine.FindAllStringSubmatch(string(doc), -1) {
		layers[row[2]], _ = strconv.Atoi(row[1])
	}
	return layers
}

// ownImports lists, for each package of the module, those of the module that it imports.
func ownImports(t *testing.T) map[string][]string {
	list := exec.Command(testenv.Tool(t, "go"), "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		var names []string
		for _, importPath := range strings.Fields(line) {
			if name, isOurs := strings.CutPrefix(importPath, module); isOurs {
				names = append(names, strings.TrimPrefix(name, "internal/"))
			}
		}
		imports[names[0]] = names[1:]
	}
	return imports
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	layers := documentedLayers(t)
	imports := ownImports(t)
	for name, imported := range imports {
		layer, listed := layers[name]
		if !listed {
			t.Errorf("%s has no line in docs/architecture.md", name)
			continue
		}
		for _, other := range imported {
			if layers[other] >= layer {
				t.Errorf("%s, of layer %d, imports %s, of layer %d", name, layer, other, layers[other])
			}
		}
	}
	for name := range layers {
		if _, exists := imports[name]; !exists {
			t.Errorf("docs/architecture.md has %s, which is no package", name)
		}
	}
}
