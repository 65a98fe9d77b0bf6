package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/draft"
)

// canAsk reports whether there is someone to see a question and to answer it.
func (c *console) canAsk() bool {
	out, isFile := c.stdout.(*os.File)
	return isFile && term.IsTerminal(int(out.Fd())) && term.IsTerminal(int(os.Stdin.Fd()))
}

// interview puts a draft's questions to the author.
type interview struct {
	console *console
	input   io.Reader
	answers *bufio.Scanner
	isOver  bool // the input has ended, or the author has pressed Ctrl-C
}

func newInterview(c *console, input io.Reader) *interview {
	return &interview{console: c, input: input, answers: bufio.NewScanner(input)}
}

// ask gives the index of the option that the author picks, or false to leave the question open.
func (v *interview) ask(question draft.Question) (picked int, ok bool) {
	if v.isOver {
		return 0, false
	}
	c := v.console
	c.endProgress()
	if terminal, isFile := v.input.(*os.File); isFile {
		discardTyped(terminal) // an Enter that was pressed during the wait would confirm the first option
	}
	c.sayQuestion(question)
	defer c.say("")

	for {
		fmt.Fprint(c.stdout, "Type a number, Enter for 1, or s to skip and mark it unconfirmed: ")
		answer := v.readAnswer()
		number, _ := strconv.Atoi(answer)
		switch {
		case v.isOver:
			c.say("") // ends the line that Enter would have
			return 0, false
		case answer == "s" || answer == "skip":
			return 0, false
		case answer == "":
			return 0, true
		case number >= 1 && number <= len(question.Options):
			return number - 1, true
		}
		c.say("The options are numbered 1 to %d.", len(question.Options))
	}
}

// readAnswer waits for a line. It reads apart, since Ctrl-C does not end a read of the terminal.
func (v *interview) readAnswer() string {
	hasLine := make(chan bool, 1)
	go func() { hasLine <- v.answers.Scan() }()

	select {
	case ok := <-hasLine:
		v.isOver = !ok
		return strings.ToLower(strings.TrimSpace(v.answers.Text()))
	case <-v.console.ctx.Done():
		v.isOver = true
		return ""
	}
}

func (c *console) sayQuestion(question draft.Question) {
	c.say("%s", diag.Printable(question.Text))
	for i, option := range question.Options {
		line := option.Name
		if option.Values != "" {
			line += " (" + option.Values + ")"
		}
		c.say("%3d. %s", i+1, diag.Printable(line))
		if option.Figure != "" {
			c.say("     gives %s", diag.Printable(option.Figure))
		}
	}
}
