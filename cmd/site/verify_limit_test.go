package main

import (
	"testing"

	"github.com/alecthomas/kong"

	"github.com/recount/recount/internal/evidence"
)

func TestVerifyReadsByDefaultWhatABuildAllows(t *testing.T) {
	var command verifyCommand
	if _, err := kong.Must(&command).Parse([]string{"public"}); err != nil {
		t.Fatal(err)
	}
	if command.MaxMB != evidence.DefaultStudyMB {
		t.Errorf("--max-mb is %d by default, and a build allows %d", command.MaxMB, evidence.DefaultStudyMB)
	}
}
