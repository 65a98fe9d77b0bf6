package diag

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// mostPrinted caps a flood. It is high enough to name every figure that one changed file can move.
const mostPrinted = 1000

// The terminal's codes for styles of text.
const (
	bold       = "1"
	faint      = "2"
	cyan       = "36"
	boldRed    = "1;31"
	boldYellow = "1;33"
	boldCyan   = "1;36"
)

var severityStyles = map[Severity]string{Error: boldRed, Warning: boldYellow, Note: boldCyan}

// Print writes the list in file order as "file:line:col: error: message [code]", each with its hint below.
func (l List) Print(w io.Writer, colour bool) error {
	p := printer{colour: colour}
	sorted := l.Sorted()
	for _, d := range sorted.gravest(mostPrinted) {
		p.print(d)
	}
	if len(sorted) > mostPrinted {
		fmt.Fprintf(&p.out, "and %d more; `site check --json` lists them all\n", len(sorted)-mostPrinted)
	}
	_, err := io.WriteString(w, p.out.String())
	return err
}

// gravest keeps at most so many, in their order. It drops notes first and errors last, so that a flood of warnings
// cannot hide what stopped the build.
func (l List) gravest(most int) List {
	isKept := make([]bool, len(l))
	for _, severity := range []Severity{Error, Warning, Note} {
		for i, d := range l {
			if d.Severity == severity && most > 0 {
				isKept[i] = true
				most--
			}
		}
	}

	var kept List
	for i, d := range l {
		if isKept[i] {
			kept = append(kept, d)
		}
	}
	return kept
}

type printer struct {
	out    strings.Builder
	colour bool
}

func (p *printer) print(d Diagnostic) {
	if d.File != "" {
		p.out.WriteString(p.styled(bold, Printable(d.String())+":") + " ")
	}
	severity := p.styled(severityStyles[d.Severity], string(d.Severity)+":")
	fmt.Fprintf(&p.out, "%s %s %s\n", severity, Printable(d.Message), p.styled(faint, "["+d.Code+"]"))

	for _, related := range d.Related {
		fmt.Fprintf(&p.out, "  %s: %s\n", Printable(related.String()), Printable(related.Message))
	}
	if d.Hint != "" {
		fmt.Fprintf(&p.out, "  %s %s\n", p.styled(cyan, "hint:"), Printable(d.Hint))
	}
}

func (p *printer) styled(style, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// Printable keeps text from the input from moving the cursor or forging a line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
