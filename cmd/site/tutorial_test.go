package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

var codeBlock = regexp.MustCompile("(?s)```(\\w+)\r?\n(.*?)```")

// TestTutorial follows the tutorial's blocks: it saves the rows, runs the commands, and looks for the output shown.
func TestTutorial(t *testing.T) {
	tutorial, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "guides", "tutorial.md"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	var output strings.Builder
	for _, block := range codeBlock.FindAllStringSubmatch(string(tutorial), -1) {
		language, text := block[1], block[2]
		switch language {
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

	page, err := os.ReadFile("public/benchmarks/two-models/index.html")
	if err != nil || !strings.Contains(string(page), "5/6") {
		t.Errorf("the tutorial does not end in a page with its figures: %v", err)
	}
}

func runTutorialLine(t *testing.T, words []string, output *strings.Builder) {
	switch words[0] {
	case "cd":
		t.Chdir(words[1])
	case "rm":
		_, statErr := os.Stat(words[2])
		if err := errors.Join(statErr, os.RemoveAll(words[2])); err != nil {
			t.Fatalf("cannot remove %s: %v", words[2], err)
		}
	case "site":
		if words[1] == "serve" { // it runs until stopped, and has its own test
			return
		}
		if status := run(t.Context(), words[1:], output, output); status != 0 {
			t.Fatalf("%q failed:\n%s", words, output)
		}
	default:
		t.Fatalf("the test cannot run %q", words)
	}
}
