package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"site": main}) }

// TestScripts runs the scenarios in testdata/script. Their rows are made up.
func TestScripts(t *testing.T) {
	commands := map[string]func(*testscript.TestScript, bool, []string){"pluralise": pluralise}
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: commands})
}

// pluralise spells "1 point" in a file as the first release did.
func pluralise(script *testscript.TestScript, _ bool, args []string) {
	text := strings.ReplaceAll(script.ReadFile(args[0]), "1 point", "1 points")
	script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(text), 0o644))
}

func TestExitStatus(t *testing.T) {
	for _, c := range []struct {
		args []string
		want int
	}{
		{[]string{"--help"}, 0},
		{[]string{"help"}, 0},
		{[]string{"help", "new"}, 0},
		{[]string{"help", "biuld"}, 2},
		{[]string{"--version"}, 0},
		{[]string{"check", "--content", os.DevNull}, 1},
		{[]string{"validate", "absent.json"}, 1},
		{nil, 2},
		{[]string{"biuld"}, 2},
		{[]string{"build", "--bogus"}, 2},
		{[]string{"build", "--base-url", "example.org"}, 2},
		{[]string{"diff", "one.json"}, 2},
	} {
		if got := run(t.Context(), c.args, t.Output(), t.Output()); got != c.want {
			t.Errorf("site %v: exit %d, want %d", c.args, got, c.want)
		}
	}
}
