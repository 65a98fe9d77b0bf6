package markers

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/mdlimit"
)

// LargestFile is in bytes.
const LargestFile = 4 << 20

// mostCells is about as many as the largest file has room for.
const mostCells = 1_000_000

const mostRegions = 10_000

// source is the text of a file, by lines.
type source struct {
	name, text string
	lineStarts diag.Lines
	isHTML     bool
}

func newSource(name, text string) source {
	extension := strings.ToLower(filepath.Ext(name))
	isHTML := slices.Contains([]string{".html", ".htm"}, extension)
	return source{name: name, text: text, lineStarts: diag.LinesOf(text), isHTML: isHTML}
}

func (s source) checkLimits(diags *diag.List) {
	const useSmaller = "keep the results in a smaller file"
	if len(s.text) > LargestFile {
		message := fmt.Sprintf("the file is larger than %d MiB", LargestFile>>20)
		diags.Error(diag.Pos{File: s.name, Line: 1}, diag.CodeLimit, message, useSmaller)
	} else if at := strings.IndexByte(s.text, 0); at >= 0 {
		hint := "`site sync` keeps Markdown and HTML; save the file as UTF-8"
		diags.Error(s.pos(at), diag.CodeEncoding, "the file is not UTF-8 text", hint)
	} else if line, excess := mdlimit.Excess([]byte(s.text), mostCells); line > 0 && !s.isHTML {
		diags.Error(diag.Pos{File: s.name, Line: line}, diag.CodeLimit, excess, useSmaller)
	}
}

// pos is the line of a byte.
func (s source) pos(offset int) diag.Pos {
	line, _ := s.lineStarts.At(offset)
	return diag.Pos{File: s.name, Line: line}
}

func (s source) between(region Region) string { return s.text[region.opening.end:region.closing.start] }

// before is the start of a byte's line, up to that byte.
func (s source) before(offset int) string {
	_, start := s.lineStarts.At(offset)
	return strings.TrimPrefix(s.text[start:offset], byteOrderMark)
}

// after is the rest of a line, without its line feed.
func (s source) after(offset int) string {
	line, _ := s.lineStarts.At(offset)
	if line == len(s.lineStarts) {
		return s.text[offset:]
	}
	return s.text[offset : s.lineStarts[line]-1]
}

const byteOrderMark = "\uFEFF"

var (
	// containers matches what puts a line in a quotation or a list.
	containers = lazy.Compile(`^(?:[ \t>]|(?:[-*+]|\d+[.)])[ \t])*$`)
	listMarker = lazy.Compile(`[^ \t>]`)
)

// standsAlone reports whether a region has its lines to itself.
func (s source) standsAlone(region Region) bool {
	startsLine := containers.MatchString(s.before(region.opening.start))
	endsLine := strings.TrimSpace(s.after(region.closing.end)) == ""
	return startsLine && endsLine
}

// indent keeps further lines in the quotation or list of a region that stands alone.
func (s source) indent(region Region) string {
	return listMarker.ReplaceAllString(s.before(region.opening.start), " ")
}

// lineEnding is that of a region's first line, or of the line above where it is the file's last.
func (s source) lineEnding(region Region) string {
	end := region.opening.end + len(s.after(region.opening.end))
	if end == len(s.text) {
		end = max(0, strings.LastIndexByte(s.text, '\n'))
	}
	if strings.HasSuffix(s.text[:end], "\r") {
		return "\r\n"
	}
	return "\n"
}
