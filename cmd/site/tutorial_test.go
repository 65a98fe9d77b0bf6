package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// TestTutorial follows the tutorial's blocks: it saves the rows, runs the commands, and looks for the output shown.
func TestTutorial(t *testing.T) {
	tutorial, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "tutorial.md"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	var output strings.Builder
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\r?\n(.*?)```").FindAllStringSubmatch(string(tutorial), -1) {
		switch kind, text := block[1], block[2]; kind {
		case "csv":
			if err := os.WriteFile("runs.csv", []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		case "sh":
			output.Reset()
			for line := range strings.Lines(text) {
				runTutorialLine(t, strings.Fields(line), &output)
			}
		default:
			for line := range strings.Lines(text) {
				if !strings.Contains(output.String(), strings.TrimSpace(line)) {
					t.Errorf("the tutorial shows %q, which is not in:\n%s", line, &output)
				}
			}
		}
	}
	if page, err := os.ReadFile("public/benchmarks/two-models/index.html"); err != nil || !strings.Contains(string(page), "5/6") {
		t.Errorf("the tutorial does not end in a page with its figures: %v", err)
	}
}

func runTutorialLine(t *testing.T, words []string, output *strings.Builder) {
	switch {
	case words[0] == "cd":
		t.Chdir(words[1])
	case words[0] == "rm":
		if _, err := os.Stat(words[2]); err != nil || os.RemoveAll(words[2]) != nil {
			t.Fatalf("cannot remove %s: %v", words[2], err)
		}
	case words[0] != "site":
		t.Fatalf("the test cannot run %q", words)
	case words[1] == "serve": // it runs until stopped, and has its own test
	case run(t.Context(), words[1:], output, output) != 0:
		t.Fatalf("%q failed:\n%s", words, output)
	}
}
