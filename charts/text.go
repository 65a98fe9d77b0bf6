package charts

import (
	"strings"
	"unicode"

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

// textWidth is an upper estimate: the reader's font is unknown, so it follows the widest common one, DejaVu Sans.
func textWidth(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		ems += runeWidth(r)
	}
	return ems * size
}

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
	case r < 0x250:
		return 0.64
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return 0
	case r >= 0x1F000 || unicode.Is(unicode.So, r):
		return 1.3
	case r < 0x900:
		return 0.8
	}
	return 1.02
}

// wrap breaks text into lines no wider than width, inside a word only where the word alone is too wide.
func wrap(text string, size, width float64) []string {
	var lines []string
	line := ""
	add := func(piece string) {
		if line != "" && textWidth(strings.TrimRight(line+piece, " "), size) > width {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		line += piece
	}
	for rest, state := strings.Join(strings.Fields(printable(text)), " "), -1; rest != ""; {
		var word string
		word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if textWidth(strings.TrimRight(word, " "), size) <= width {
			add(word)
			continue
		}
		for letters := uniseg.NewGraphemes(word); letters.Next(); {
			add(letters.Str())
		}
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}
