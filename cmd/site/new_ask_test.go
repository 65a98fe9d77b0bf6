package main

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/recount/recount/internal/draft"
)

var whichOutcome = draft.Question{
	Part: draft.Outcome,
	Text: "Which field says whether an attempt passed?",
	Options: []draft.Option{
		{Name: "x1", Values: "true, false", Figure: "a 8/10, b 3/10"},
		{Name: "it's\x1b[2J", Values: "C,\nI", Figure: "a 5/10, b 5/10"},
	},
}

func TestAnswers(t *testing.T) {
	const open = -1
	for typed, want := range map[string]int{
		"\n":           0,
		" 2 \r\n":      1,
		"3\n0\nx\n2\n": 1,
		"S\n":          open,
		"":             open,
		"9\n":          open,
	} {
		var screen strings.Builder
		c := &console{ctx: t.Context(), stdout: &screen}
		got, ok := newInterview(c, strings.NewReader(typed)).ask(whichOutcome)
		if !ok {
			got = open
		}
		if got != want {
			t.Errorf("%q picks %d, want %d", typed, got, want)
		}

		const shown = "  1. x1 (true, false)\n     gives a 8/10, b 3/10\n  2. it's [2J (C, I)\n"
		if !strings.Contains(screen.String(), shown) {
			t.Errorf("the screen has %q", &screen)
		}
	}
}

func TestNothingIsAskedAfterAnInterrupt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	silent, keyboard := io.Pipe()
	defer keyboard.Close()

	var screen strings.Builder
	v := newInterview(&console{ctx: ctx, stdout: &screen}, silent)
	for range 2 {
		if _, ok := v.ask(whichOutcome); ok {
			t.Error("an option was picked")
		}
	}
	if asked := strings.Count(screen.String(), whichOutcome.Text); asked != 1 {
		t.Errorf("it asked %d times, want once", asked)
	}
}

func TestAnOpenQuestionShowsFlagsThatAShellTakes(t *testing.T) {
	var screen strings.Builder
	(&console{stdout: &screen}).sayOpen([]draft.Question{whichOutcome})
	const want = `
    --outcome x1             a 8/10, b 3/10  (drafted)
    --outcome 'it'\''s [2J'  a 5/10, b 5/10
`
	if !strings.Contains(screen.String(), want) {
		t.Errorf("got:\n%s\nwant within it:%s", &screen, want)
	}
}
