package main

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestImportsFollowTheArchitecture(t *testing.T) {
	const module = "github.com/recount/recount/"
	doc, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	layers := map[string]int{}
	for _, row := range regexp.MustCompile(`(?m)^\| (\d+) \| ([^|]+) \|`).FindAllStringSubmatch(string(doc), -1) {
		for name := range strings.SplitSeq(row[2], ", ") {
			layers[strings.Trim(name, "`")], _ = strconv.Atoi(row[1])
		}
	}
	// listed is the entry of the table that a package belongs to: its own, or the nearest folder's above it.
	listed := func(importPath string) string {
		name := strings.TrimPrefix(strings.TrimPrefix(importPath, module), "internal/")
		for name != "." && layers[name] == 0 {
			name = path.Dir(name)
		}
		return name
	}
	out, err := exec.Command(testenv.Tool(t, "go"), "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		own := listed(fields[0])
		if seen[own] = true; own == "." {
			t.Errorf("%s is not in the table", fields[0])
			continue
		}
		for _, imported := range fields[1:] {
			if other := listed(imported); strings.HasPrefix(imported, module) && other != own && layers[other] >= layers[own] {
				t.Errorf("%s, of layer %d, imports %s, of layer %d", own, layers[own], other, layers[other])
			}
		}
	}
	for name := range layers {
		if !seen[name] {
			t.Errorf("the table has %s, which is no package", name)
		}
	}
}
