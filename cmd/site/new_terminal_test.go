package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/recount/recount/internal/testenv"
)

// twoOutcomes is made up. By x1, a passes 3 of 4 and b 1; by x2, a passes 2 and b 3.
const twoOutcomes = `model,task,x1,x2
a,t1,true,false
a,t2,true,true
a,t3,true,false
a,t4,false,true
b,t1,false,true
b,t2,true,false
b,t3,false,true
b,t4,false,true
`

const (
	prompt       = "mark it unconfirmed: "
	ctrlC, ctrlD = "\x03", "\x04"
)

// draftAtTerminal runs `site new` as a process on a pseudo-terminal, and types an answer at each prompt.
func draftAtTerminal(t *testing.T, flags []string, answers ...string) (dir, screen string, status int) {
	t.Helper()
	dir = testenv.Files(t, map[string]string{"runs.csv": twoOutcomes})
	site := exec.CommandContext(t.Context(), "site", append([]string{"new", "--slug", "s", "runs.csv"}, flags...)...)
	site.Dir = dir
	terminal, err := pty.Start(site)
	if errors.Is(err, pty.ErrUnsupported) || errors.Is(err, fs.ErrNotExist) {
		testenv.Absent(t, "a pseudo-terminal")
	}
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	stopHanging := time.AfterFunc(time.Minute, func() { _ = site.Process.Kill() })
	defer stopHanging.Stop()

	buffer := make([]byte, 4096)
	for typed := 0; err == nil; { // reading fails once the process has ended
		var count int
		count, err = terminal.Read(buffer)
		screen += string(buffer[:count])
		if strings.Count(screen, prompt) > typed && typed < len(answers) {
			_, err = terminal.WriteString(answers[typed])
			typed++
		}
	}
	_ = site.Wait() // the status is returned
	if asked := strings.Count(screen, prompt); asked != len(answers) {
		t.Fatalf("it asked %d times, want %d:\n%s", asked, len(answers), screen)
	}
	return dir, strings.ReplaceAll(screen, "\r\n", "\n"), site.ProcessState.ExitCode()
}

func TestQuestionsAtATerminal(t *testing.T) {
	const byX1, byX2 = "  a  3/4  75%\n  b  1/4  25%\n", "  a  2/4  50%\n  b  3/4  75%\n"
	for name, c := range map[string]struct {
		flags, answers []string
		figures        string
		isUnconfirmed  bool
	}{
		"Enter":          {answers: []string{"\n"}, figures: byX1},
		"a number":       {answers: []string{"2\n"}, figures: byX2},
		"a wrong answer": {answers: []string{"7\n", "2\n"}, figures: byX2},
		"a skip":         {answers: []string{"s\n"}, figures: byX1, isUnconfirmed: true},
		"end of input":   {answers: []string{ctrlD}, figures: byX1, isUnconfirmed: true},
		"no input":       {flags: []string{"--no-input"}, figures: byX1, isUnconfirmed: true},
		"a flag":         {flags: []string{"--outcome", "x2"}, figures: byX2},
	} {
		t.Run(name, func(t *testing.T) {
			dir, screen, status := draftAtTerminal(t, c.flags, c.answers...)
			if status != 0 || !strings.Contains(screen, c.figures) {
				t.Fatalf("exit %d, want 0 and\n%sin:\n%s", status, c.figures, screen)
			}
			if len(c.answers) > 0 && !strings.Contains(screen, "gives a 2/4 and b 3/4") {
				t.Errorf("the question lacks the rival's figure:\n%s", screen)
			}

			study := testenv.Tree(t, filepath.Join(dir, "content"))["studies/s/study.yaml"]
			isMarked := strings.Contains(study, "\nunconfirmed:")
			isTold := strings.Contains(screen, "--outcome x2")
			if isMarked != c.isUnconfirmed || isTold != c.isUnconfirmed {
				t.Errorf("unconfirmed should be %t in:\n%s\nand:\n%s", c.isUnconfirmed, study, screen)
			}
		})
	}
}

func TestCtrlCAtAQuestionLeavesNothing(t *testing.T) {
	dir, screen, status := draftAtTerminal(t, nil, ctrlC)
	if status != exitBadInput || !strings.Contains(screen, "No study was written.") {
		t.Errorf("exit %d after:\n%s", status, screen)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) != 1 {
		t.Errorf("the folder holds %v, want only runs.csv (%v)", left, err)
	}
}

// typist is a screen that types an answer when it is shown the prompt.
type typist struct {
	keyboard *os.File
	answer   string
}

func (s typist) Write(shown []byte) (n int, err error) {
	if strings.HasSuffix(string(shown), prompt) {
		_, err = s.keyboard.WriteString(s.answer)
	}
	return len(shown), err
}

func TestAnEnterBeforeTheQuestionIsNoAnswer(t *testing.T) {
	keyboard, terminal, err := pty.Open()
	if err != nil {
		testenv.Absent(t, "a pseudo-terminal")
	}
	defer keyboard.Close()
	defer terminal.Close()
	if _, err := keyboard.WriteString("\n"); err != nil {
		t.Fatal(err)
	}

	c := &console{ctx: t.Context(), stdout: typist{keyboard: keyboard, answer: "2\n"}}
	if picked, ok := newInterview(c, terminal).ask(whichOutcome); picked != 1 || !ok {
		t.Errorf("got option %d (%t), want the second", picked+1, ok)
	}
}
