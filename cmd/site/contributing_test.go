package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

var (
	sourcePath  = regexp.MustCompile("`((?:charts|cmd|internal|schema|templates)/[a-z_0-9/.-]+\\.\\w+)`")
	quotedValue = regexp.MustCompile("(?s)```go\n(var .*?)```")
)

func TestContributingPointsAtRealCode(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(testenv.Root(t), name))
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	guide := read("CONTRIBUTING.md")
	var named strings.Builder
	for _, path := range sourcePath.FindAllStringSubmatch(guide, -1) {
		named.WriteString(read(path[1]))
	}

	examples := quotedValue.FindAllStringSubmatch(guide, -1)
	if len(examples) != 4 {
		t.Errorf("found %d examples, want a measure, a kind of chart, a format and a check", len(examples))
	}
	for _, example := range examples {
		if !strings.Contains(named.String(), example[1]) {
			t.Errorf("no named file has:\n%s", example[1])
		}
	}
}
