package main

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/draft"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
)

const mostHeadlines = 12 // so that the guesses stay on the screen

// sayDraft tells what was drafted, with the figures of the study's own report.
func (c *console) sayDraft(drafted *draft.Draft, rep *report.Report) {
	c.say("Wrote %s", diag.Printable(drafted.File))
	c.sayResults(rep)
	c.sayList("Guessed:", "", drafted.Guesses)
	c.sayList("Left unread:", "", drafted.Unread)
	c.sayOpen(drafted.Open)
	c.sayList("For you to decide:", "- ", drafted.Decisions)
	c.say("\nNext: `site serve` to look at it, `site build` to write it.")
}

func (c *console) sayList(heading, bullet string, items []string) {
	if len(items) > 0 {
		c.say("\n%s", heading)
	}
	for _, item := range items {
		c.say("  %s%s", bullet, diag.Printable(item))
	}
}

// sayResults gives the top of each leaderboard, or the main figures of a study that has none.
func (c *console) sayResults(rep *report.Report) {
	boards := boardsOf(rep)
	for _, board := range boards {
		c.sayList(diag.Printable(board.Title)+":", "", board.lines(mostHeadlines/len(boards)))
		c.say("  %s", diag.Printable(board.Summary))
	}
	if len(boards) == 0 {
		title, headlines := headlinesOf(rep)
		c.sayList(diag.Printable(title)+":", "", headlineLines(headlines, mostHeadlines))
	}
}

// headlineLines aligns the first headlines, and counts the rest.
func headlineLines(headlines []headline, most int) (lines []string) {
	var names, bases, values column
	for _, h := range lists.First(headlines, most) {
		names.add(h.name)
		bases.add(h.basis())
		values.add(h.value())
	}

	for i := range names.cells {
		lines = append(lines, names.left(i)+"  "+bases.right(i)+"  "+values.right(i))
	}
	if more := len(headlines) - most; more > 0 {
		lines = append(lines, "and "+units.Integer(more)+" more")
	}
	return lines
}

// sayOpen lists each unconfirmed choice, with the flag and the figure of each answer.
func (c *console) sayOpen(questions []draft.Question) {
	if len(questions) == 0 {
		return
	}
	c.say("\nThese guesses are unconfirmed. Until you confirm them, the page has a banner and --strict fails:")
	for _, question := range questions {
		c.say("  %s", diag.Printable(question.Text))
		var flags column
		for _, option := range question.Options {
			flags.add("--" + string(question.Part) + " " + shellWord(option.Name))
		}
		for i, option := range question.Options {
			line := flags.left(i) + "  " + diag.Printable(option.Figure)
			if i == 0 {
				line += "  (drafted)"
			}
			c.say("    %s", strings.TrimSpace(line))
		}
	}
	c.say("  If the draft is right, delete `unconfirmed` from study.yaml.")
	c.say("  If not, remove the study's folder and run this again with the right flag.")
}

var plainWord = lazy.Compile(`^[\pL\pN_./,][\pL\pN_./,-]*$`)

// shellWord quotes a value where a shell would split or expand it.
func shellWord(value string) string {
	if plainWord.MatchString(value) {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}

// column pads its cells to one width on a terminal, where some letters are twice as wide as others.
type column struct {
	cells []string
	width int
}

func (c *column) add(cell string) {
	cell = diag.Printable(cell)
	c.cells = append(c.cells, cell)
	c.width = max(c.width, uniseg.StringWidth(cell))
}

func (c *column) padding(i int) string {
	return strings.Repeat(" ", c.width-uniseg.StringWidth(c.cells[i]))
}
func (c *column) left(i int) string  { return c.cells[i] + c.padding(i) }
func (c *column) right(i int) string { return c.padding(i) + c.cells[i] }
