package secrets

import (
	"html"
	"io"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// isWorkbookPart knows a member of an Excel workbook that may hold text: a sheet, its texts or its comments.
func isWorkbookPart(name string) bool {
	return strings.HasPrefix(name, "xl/") && strings.HasSuffix(name, ".xml")
}

// workbookPart looks through a part as XML, and also as Excel shows it. In the XML, a key that changes its font
// halfway is split by tags, and the quotes around one may be escaped.
func (u *unpacker) workbookPart(r io.Reader, member string, depth int) error {
	shown := &shownText{out: NewScanner(u.allowed)}
	err := u.scan(io.TeeReader(r, shown), member, depth)
	shown.flush()

	for _, hit := range shown.out.Hits() {
		if !slices.ContainsFunc(u.hits, func(known Hit) bool { return known.Fingerprint == hit.Fingerprint }) {
			hit.Line, hit.Member, hit.Part = 0, member, "a cell or comment"
			u.hits = append(u.hits, hit)
		}
	}
	return err
}

// longestPending, in bytes, is several times the most that a cell holds.
const longestPending = 1 << 20

var (
	// endsText matches the tag that ends a shared text, a cell or a comment.
	endsText = lazy.Compile(`^/(\w+:)?(si|c|text)$`)
	// escapedControl matches such as _x000D_, a carriage return.
	escapedControl = lazy.Compile(`_x00[01][0-9A-Fa-f]_`)
)

// shownText takes XML, and passes on its texts without their tags, a line for each cell.
type shownText struct {
	out       *Scanner
	text, tag []byte
	isInTag   bool
}

func (s *shownText) Write(xml []byte) (int, error) {
	for _, c := range xml {
		switch {
		case c == '<':
			s.isInTag = true
			s.tag = s.tag[:0]
		case s.isInTag && c == '>':
			s.isInTag = false
			if len(s.text) > 0 && endsText.Match(s.tag) {
				s.flush()
			}
		case s.isInTag && len(s.tag) < longestPending:
			s.tag = append(s.tag, c)
		case !s.isInTag && len(s.text) < longestPending:
			s.text = append(s.text, c)
		}
	}
	return len(xml), nil
}

func (s *shownText) flush() {
	text := escapedControl.ReplaceAllString(html.UnescapeString(string(s.text)), " ")
	_, _ = s.out.Write([]byte(text + "\n")) // a Scanner takes anything
	s.text = s.text[:0]
}
