package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/recount/recount/internal/testenv"
)

// describedFlag matches a flag where the manual describes it: at the start of some code, as in `--out DIR`.
var describedFlag = regexp.MustCompile("`--([a-z-]+)")

func flagsDescribedIn(text string) []string {
	var names []string
	for _, match := range describedFlag.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestTheCommandsPageHasEachCommandWithItsFlags(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "reference", "commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n## ")
	sharedFlags := flagsDescribedIn(parts[0])
	sections := map[string]string{}
	for _, part := range parts[1:] {
		heading, text, _ := strings.Cut(part, "\n")
		if command, isCommand := strings.CutPrefix(heading, "site "); isCommand {
			sections[command] = text
		}
	}

	for _, command := range kong.Must(&commands{}).Model.Children {
		section := sections[command.Name]
		delete(sections, command.Name)
		if !strings.HasPrefix(section, "\n```sh\nsite "+command.Name) {
			t.Errorf("site %s needs a section that opens with an example", command.Name)
		}

		var ownFlags []string
		for _, flag := range command.Flags {
			if !slices.Contains(sharedFlags, flag.Name) {
				ownFlags = append(ownFlags, flag.Name)
			}
		}
		slices.Sort(ownFlags)
		if described := flagsDescribedIn(section); !slices.Equal(described, ownFlags) {
			t.Errorf("site %s has the flags %v, and its section describes %v", command.Name, ownFlags, described)
		}
	}
	for command := range sections {
		t.Errorf("the page describes site %s, which is no command", command)
	}
}
