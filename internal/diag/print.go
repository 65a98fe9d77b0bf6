package diag

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// mostPrinted caps a flood. It is high enough to name every figure that one changed file can move.
const mostPrinted = 1000

var severityColours = map[Severity]string{Error: "1;31", Warning: "1;33", Note: "1;36"}

// Print writes the list in file order as "file:line:col: error: message [code]", each with its hint below.
func (l List) Print(w io.Writer, colour bool) error {
	paint := func(style, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	sorted := l.Sorted()
	var out strings.Builder
	for _, d := range sorted[:min(len(sorted), mostPrinted)] {
		if d.File != "" {
			out.WriteString(paint("1", Printable(d.String())+":") + " ")
		}
		fmt.Fprintf(&out, "%s %s %s\n", paint(severityColours[d.Severity], string(d.Severity)+":"), Printable(d.Message), paint("2", "["+d.Code+"]"))
		for _, related := range d.Related {
			fmt.Fprintf(&out, "  %s: %s\n", Printable(related.String()), Printable(related.Message))
		}
		if d.Hint != "" {
			fmt.Fprintf(&out, "  %s %s\n", paint("36", "hint:"), Printable(d.Hint))
		}
	}
	if len(sorted) > mostPrinted {
		fmt.Fprintf(&out, "and %d more; `site check --json` lists them all\n", len(sorted)-mostPrinted)
	}
	_, err := io.WriteString(w, out.String())
	return err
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
