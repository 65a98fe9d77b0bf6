package xlsxfile

import (
	"archive/zip"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/recount/recount/internal/lazy"
)

// style is what a number stands for. A date is a count of days, which only its style tells from any other number.
type style uint8

const (
	asNumber style = iota
	asDate
	asDuration // or a time of day
)

// largestStyles is several times what Excel's 65,490 styles take.
const largestStyles = 32 << 20

func (w *workbook) readStyles(member *zip.File) error {
	if size := member.UncompressedSize64; size > largestStyles {
		return tooLarge("the workbook's styles take %d MiB, and the limit is %d MiB", size>>20, largestStyles>>20)
	}

	const sectionDepth = 2
	section := ""
	custom := map[int]style{}
	return eachElement(w.ctx, member, func(p *part, e element) error {
		if p.depth == sectionDepth {
			section = e.Name.Local
		}
		id, _ := strconv.Atoi(e.attribute("numFmtId")) // none is 0, the general format
		if section == "numFmts" && e.Name.Local == "numFmt" {
			custom[id] = styleOfCode(e.attribute("formatCode"))
		}
		if section == "cellXfs" && e.Name.Local == "xf" {
			s, isCustom := custom[id]
			if !isCustom {
				s = builtInStyle(id)
			}
			w.styles = append(w.styles, s)
		}
		return nil
	})
}

// builtInStyle goes by the numbers that ECMA-376 gives its formats. Those from 27 to 36 and from 50 are East Asian.
func builtInStyle(id int) style {
	switch {
	case id >= 18 && id <= 21, id >= 45 && id <= 47, id == 32, id == 33:
		return asDuration
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return asDate
	}
	return asNumber
}

var (
	elapsedUnit = lazy.Compile(`\[(h+|m+|s+)\]`)
	// literals are the parts of a format that show nothing of the value: "ms", \s, [Red] and the like.
	literals = lazy.Compile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)
	// Seconds can have decimals, as in ss.00. Any other digit makes a format that of a number.
	decimalsOfSeconds = lazy.Compile(`s[.,]0+`)
)

// styleOfCode reads a format such as yyyy-mm-dd or 0.0"ms".
func styleOfCode(code string) style {
	code = strings.ToLower(code)
	shown := decimalsOfSeconds.ReplaceAllString(literals.ReplaceAllString(code, ""), "s")
	switch {
	case strings.ContainsAny(shown, "0#?"), strings.Contains(shown, "general"), strings.Contains(shown, "standard"):
		return asNumber
	case elapsedUnit.MatchString(code):
		return asDuration
	case strings.ContainsAny(shown, "yd"):
		return asDate
	case strings.ContainsAny(shown, "hs"):
		return asDuration
	case strings.Contains(shown, "m"):
		return asDate
	}
	return asNumber
}

// lastDay is 31 December 9999.
const lastDay = 2_958_465

// spellDays writes a date in ISO 8601, and a duration as 01:02:03. A number that can be neither gives "".
func (w *workbook) spellDays(days float64, as style) string {
	const (
		millisecondsPerDay = 24 * 60 * 60 * 1000
		firstOfMarch       = 61 // 1900 is counted as a leap year
	)
	if days < 0 || days > lastDay {
		return ""
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if w.is1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if days < firstOfMarch {
		epoch = epoch.AddDate(0, 0, 1)
	}

	elapsed := int64(math.Round(days * millisecondsPerDay))
	moment := time.UnixMilli(epoch.UnixMilli() + elapsed).UTC()
	if as == asDuration {
		return fmt.Sprintf("%02d:%s", elapsed/time.Hour.Milliseconds(), moment.Format("04:05.999"))
	}
	if elapsed%millisecondsPerDay == 0 {
		return moment.Format(time.DateOnly)
	}
	return moment.Format("2006-01-02T15:04:05.999")
}
