package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// The word between a study and a stat in the name of a macro says which part of the stat it is.
const (
	valuePart    = "Stat"
	fractionPart = "Fraction"
	intervalPart = "Interval"
	countPart    = "N"
	noticePart   = "Notice" // of the whole study
)

// LaTeX defines a macro for each stat, and for its fraction, interval and n.
func (s Stats) LaTeX() string {
	var out strings.Builder
	define := func(part, id, source string) {
		fmt.Fprintf(&out, "\\newcommand{%s}{%s}\n", macroName(s.Slug, part, id), source)
	}

	out.WriteString("\n% What a reader must be told of these numbers. It may be empty.\n")
	define(noticePart, "", escapeLaTeX(strings.Join(s.Notices, " ")))
	if len(s.Notices) > 0 {
		const warning = "\\typeout{Warning: the numbers of %s need their notice, \\string%s.}\n"
		fmt.Fprintf(&out, warning, s.Slug, macroName(s.Slug, noticePart, ""))
	}

	for _, stat := range s.Stats {
		fmt.Fprintf(&out, "\n%% %s: %s\n", stat.ID, oneLine(stat.Label))
		for _, note := range stat.Notes {
			fmt.Fprintf(&out, "%% %s\n", oneLine(note))
		}
		defineCell := func(part string, cell Cell) {
			if !cell.Missing || part == valuePart {
				define(part, stat.ID, escapeLaTeXNumbers(cell.shown())+latexMark(cell.Mark))
			}
		}
		defineCell(valuePart, stat.Value)
		defineCell(fractionPart, stat.Fraction)
		defineCell(intervalPart, stat.Interval)
		defineCell(countPart, stat.N)
	}
	const head = "%% From `site export %s --format latex`: %s\n"
	return fmt.Sprintf(head, s.Slug, oneLine(s.Study)) + withCharDefinition(out.String())
}

// macroName has only letters, and depends on nothing but its arguments, which can all be read back from it.
// So no two are the same, and none changes when another stat is added.
func macroName(slug, part, id string) string {
	parts := []string{valuePart, fractionPart, intervalPart, countPart, noticePart}
	return `\rc` + inLetters(slug, parts) + part + inLetters(id, nil)
}

// idPiece is a word, or any other character.
var idPiece = lazy.Compile(`[A-Za-z][a-z]*|.`)

// spellings name the characters of an id that are no letters.
var spellings = map[string]string{
	"0": "Zero", "1": "One", "2": "Two", "3": "Three", "4": "Four",
	"5": "Five", "6": "Six", "7": "Seven", "8": "Eight", "9": "Nine",
	"-": "Dash", "_": "Under", ".": "Dot",
}

// These stand before a word that had a capital, and before one that would be taken for something else.
const (
	capitalWord = "Cap"
	literalWord = "Word"
)

// inLetters spells an id: "pass-rate" is PassRate, "pass1" PassOne, "pass-1" PassDashOne and "pass-one" PassWordOne.
func inLetters(id string, reserved []string) string {
	var out strings.Builder
	pieces := idPiece.FindAllString(id, -1)
	for i, piece := range pieces {
		word := strings.ToUpper(piece[:1]) + piece[1:]
		switch {
		case piece == "-" && joinsWords(pieces, i):
			// The capital of the next word stands for it.
		case spellings[piece] != "":
			out.WriteString(spellings[piece])
		case word == piece:
			out.WriteString(capitalWord + word)
		case isSpelling(word) || slices.Contains(reserved, word):
			out.WriteString(literalWord + word)
		default:
			out.WriteString(word)
		}
	}
	return out.String()
}

// joinsWords reports whether a piece stands after a word, and before one without a capital.
func joinsWords(pieces []string, at int) bool {
	if at == 0 || at == len(pieces)-1 {
		return false
	}
	return spellings[pieces[at-1]] == "" && 'a' <= pieces[at+1][0] && pieces[at+1][0] <= 'z'
}

func isSpelling(word string) bool {
	for _, spelling := range spellings {
		if word == spelling {
			return true
		}
	}
	return word == capitalWord || word == literalWord
}
