package jsonscan

import "strings"

// Rows that one program wrote mostly differ only in their values. A template is the text between the values of a
// row that has passed. A row that has the same text around other valid values is valid too, and has its paths
// in the same places, so its keys need no scanning. Any other row is scanned in full.
type template struct {
	pieces     []piece
	openArrays bool // the elements of arrays are part of the template, which suits arrays of one length
	patience   int  // rows to scan in full before learning again
	misses     int  // since the last row that was learnt
	hits       int
}

// piece is up to 16 bytes of fixed text, as two masked words, and the value after them if there is one.
type piece struct {
	words, masks [2]uint64
	length       int
	hasValue     bool
	depth        int
	at           *node
}

const (
	pieceLength     = 16
	mostPieces      = 512
	mostPatience    = 4096
	goodHitsPerMiss = 16
	longestLearnt   = 1 << 16 // in a longer row the time goes on strings, not on keys
	deepestLearnt   = 6
)

// match picks from a row that fits the template, or fails.
func (s *Scanner) match(text string, i int) int {
	for n := range s.template.pieces {
		p := &s.template.pieces[n]
		if len(text)-i <= pieceLength {
			return Failed
		}
		fixed := text[i : i+pieceLength]
		differences := (Word(fixed)^p.words[0])&p.masks[0] | (Word(fixed[8:])^p.words[1])&p.masks[1]
		if differences != 0 {
			return Failed
		}
		i += p.length
		if !p.hasValue {
			continue
		}

		// The commonest values are checked here, which saves a call or two for each.
		start := i
		switch {
		case text[i] == '"':
			i = special(text, i+1)
			if isAt(text, i, '"') {
				i++
			} else {
				i = s.restOfString(text, i)
			}
		case IsDigit(text[i]):
			i = s.number(text, i)
		case strings.HasPrefix(text[i:], "true"):
			i += len("true")
		case strings.HasPrefix(text[i:], "false"):
			i += len("false")
		default:
			i = s.value(text, i, p.depth, p.at)
		}
		if i < 0 {
			return Failed
		}
		if p.at.endsPath() {
			s.Found[p.at.path] = text[start:i]
		}
	}
	return i
}

// adapt is called with each valid row that did not match. Rows that keep changing are learnt ever more rarely.
func (s *Scanner) adapt(row string) {
	t := &s.template
	t.misses++
	canLearn := s.Repeated == "" && row[0] == '{' && len(row) <= longestLearnt
	if t.misses <= t.patience || !canLearn {
		return
	}

	if t.hits > goodHitsPerMiss*t.misses {
		t.patience = 0 // the template was good while it lasted
	} else {
		t.openArrays = !t.openArrays
		t.patience = min(2*t.patience+1, mostPatience)
	}
	t.misses = 0
	t.hits = 0

	t.pieces = t.pieces[:0]
	l := learner{template: t, row: row}
	l.addValue(row, 0, s.Depth, s.root)
	t.addFixed(row[l.fixedFrom:])
	if len(t.pieces) > mostPieces {
		t.pieces = t.pieces[:0]
	}
}

// learner makes a template of one row.
type learner struct {
	template  *template
	row       string
	fixedFrom int // where the text that is not yet in a piece starts
}

// addValue adds the pieces up to the last value inside value, which stands at offset in the row.
func (l *learner) addValue(value string, offset, depth int, at *node) {
	t := l.template
	opens := value[0] == '{' || (value[0] == '[' && t.openArrays)
	if !opens || depth >= deepestLearnt || at.endsPath() || len(t.pieces) > mostPieces {
		t.addFixed(l.row[l.fixedFrom:offset])
		last := &t.pieces[len(t.pieces)-1]
		last.hasValue = true
		last.depth = depth
		last.at = at
		l.fixedFrom = offset + len(value)
		return
	}

	for c, index := Children(value), 0; c.Next(); index++ {
		child := at.element(index)
		if value[0] == '{' && at != nil {
			child = at.child(c.Key)
		}
		l.addValue(c.Value, offset+c.Start, depth+1, child)
	}
}

func (t *template) addFixed(text string) {
	for len(text) > 0 {
		p := piece{length: min(len(text), pieceLength)}
		for i := range p.length {
			shift := i % 8 * 8
			p.words[i/8] |= uint64(text[i]) << shift
			p.masks[i/8] |= 0xff << shift
		}
		t.pieces = append(t.pieces, p)
		text = text[p.length:]
	}
}
