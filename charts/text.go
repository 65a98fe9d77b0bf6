package charts

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Sizes of type in pixels. charts.css repeats the first two.
const (
	smallFont = 12
	valueFont = 13
	labelFont = 14
	titleFont = 20

	boldWidening = 1.13
)

// printable replaces what XML cannot hold, and line breaks, which a label has no use for.
func printable(text string) string {
	if isPrintableASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case r == 0xFFFE || r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// textWidth is an upper estimate: the reader's font is unknown, so it follows the widest common one, DejaVu Sans.
func textWidth(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		if r < utf8.RuneSelf {
			ems += asciiWidths[r]
		} else {
			ems += runeWidth(r)
		}
	}
	return ems * size
}

var asciiWidths = func() (widths [utf8.RuneSelf]float64) {
	for r := range rune(utf8.RuneSelf) {
		widths[r] = runeWidth(r)
	}
	return widths
}()

// runeWidth is in ems.
func runeWidth(r rune) float64 {
	switch {
	case strings.ContainsRune(" .,:;'|iljI/", r):
		return 0.33
	case strings.ContainsRune("frt-()[]!", r):
		return 0.41
	case strings.ContainsRune("mMW%@…—", r):
		return 1
	case strings.ContainsRune("w=+×<>#&~^", r):
		return 0.84
	case r >= 'A' && r <= 'Z':
		return 0.76
	case r < 0x250: // the rest of Latin
		return 0.64
	case unicode.In(r, unicode.Mn, unicode.Cf): // combining marks and joiners
		return 0
	case r >= 0x1F000 || unicode.Is(unicode.So, r): // emoji and other symbols
		return 1.3
	case r < 0x900: // Greek, Cyrillic, Hebrew and Arabic
		return 0.8
	}
	return 1.02
}

// wrap breaks text into lines no wider than width, inside a word only where the word alone is too wide.
func wrap(text string, size, width float64) []string {
	lines := breakLines(text, size, width)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}

// breakLines is like wrap, but its lines keep the spaces at their ends, so that joined they are the text again.
func breakLines(text string, size, width float64) []string {
	tooWide := func(line string) bool { return textWidth(strings.TrimRight(line, " "), size) > width }

	text = strings.Join(strings.Fields(printable(text)), " ")
	if text != "" && !tooWide(text) {
		return []string{text}
	}

	var lines []string
	start, end := 0, 0 // of the line that is being filled
	add := func(piece string) {
		if end > start && tooWide(text[start:end+len(piece)]) {
			lines = append(lines, text[start:end])
			start = end
		}
		end += len(piece)
	}

	state := -1 // how uniseg starts
	for rest := text; rest != ""; {
		var word string
		word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if !tooWide(word) {
			add(word)
			continue
		}
		letters := uniseg.NewGraphemes(word)
		for letters.Next() {
			add(letters.Str())
		}
	}

	if end > start {
		lines = append(lines, text[start:end])
	}
	return lines
}

// wrapShort is like wrap, but cuts the text short with an ellipsis where it would take more than mostLines.
func wrapShort(text string, size, width float64, mostLines int) []string {
	lines := wrap(text, size, width)
	if len(lines) <= mostLines {
		return lines
	}
	last := wrap(lines[mostLines-1], size, width-size)[0]
	return append(lines[:mostLines-1], last+"…")
}

// widestWord is the width of the widest piece of a text that a line should not break.
func widestWord(text string, size float64) float64 {
	widest := 0.0
	state := -1 // how uniseg starts
	for text != "" {
		var word string
		word, text, _, state = uniseg.FirstLineSegmentInString(text, state)
		widest = max(widest, textWidth(strings.TrimSpace(word), size))
	}
	return widest
}
