package xlsxfile

import (
	"archive/zip"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lazy"
)

// These bound the one part that is held in memory whole. Real texts take some 30 bytes of XML each, or more.
const (
	largestTexts = 128 << 20
	mostTexts    = 4_000_000
)

// sharedTexts are the texts that cells give by their index, end to end.
type sharedTexts struct {
	content []byte
	ends    []uint32
}

func (w *workbook) readTexts(member *zip.File) error {
	if size := member.UncompressedSize64; size > largestTexts {
		return tooLarge("the workbook's texts take %d MiB, and the limit is %d MiB", size>>20, largestTexts>>20)
	}

	texts := &w.texts
	add := func(name string, text []byte) {
		if name == "t" {
			texts.content = append(texts.content, text...)
		}
	}
	return eachElement(w.ctx, member, func(p *part, e element) error {
		if texts.content == nil {
			// Growing by steps would need twice the room, and what is never written to costs no memory.
			texts.content = make([]byte, 0, member.UncompressedSize64)
		}
		if e.Name.Local != "si" {
			return nil
		}
		if len(texts.ends) == mostTexts {
			return tooLarge("the workbook has more than %d million texts", mostTexts/1_000_000)
		}
		err := p.inside(add)
		texts.ends = append(texts.ends, uint32(len(texts.content)))
		return err
	})
}

func (t *sharedTexts) at(index int) (text string, ok bool) {
	if index < 0 || index >= len(t.ends) {
		return "", false
	}
	var start uint32
	if index > 0 {
		start = t.ends[index-1]
	}
	return formats.AsText(t.content[start:t.ends[index]]), true
}

var escapes = lazy.Compile(`(_x[0-9A-Fa-f]{4}_)+`)

// unescape undoes the form in which a workbook keeps what XML cannot hold, such as _x000D_ for a carriage return.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for digits := range strings.SplitSeq(run[len("_x"):len(run)-1], "__x") {
			unit, _ := strconv.ParseUint(digits, 16, 16) // the pattern has checked them
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
