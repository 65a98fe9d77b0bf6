package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"site": main}) }

// TestScripts runs the scenarios in testdata/script. Their rows are made up.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script"})
}

func TestExitStatus(t *testing.T) {
	for _, c := range []struct {
		args []string
		want int
	}{
		{[]string{"--help"}, 0},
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
