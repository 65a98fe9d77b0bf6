package jsonscan

// Rows that one program wrote mostly differ only in their values. A shape is the text between the values of a
// row that has passed. A row that has the same text around other valid values is valid too, and has its paths
// in the same places, so its keys need no scanning. Any other row is scanned in full.
type shape struct {
	pieces     []piece
	openArrays bool // the elements of arrays are part of the shape, which suits arrays of one length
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
	pieceLength  = 16
	mostPieces   = 512
	mostPatience = 4096
	longestShape = 1 << 16 // in a longer row the time goes on strings, not on keys
	deepestShape = 6
)

func word(b string) uint64 {
	_ = b[7]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// match picks from a row of the known shape, or fails.
func (s *Scanner) match(text string, i int) int {
	for n := range s.shape.pieces {
		p := &s.shape.pieces[n]
		if len(text)-i <= pieceLength {
			return Failed
		}
		if fixed := text[i : i+pieceLength]; (word(fixed)^p.words[0])&p.masks[0]|(word(fixed[8:])^p.words[1])&p.masks[1] != 0 {
			return Failed
		}
		if i += p.length; !p.hasValue {
			continue
		}
		start := i
		switch c := text[i]; {
		case c == '"':
			if i = special(text, i+1); i < len(text) && text[i] == '"' {
				i++
			} else {
				i = s.restOfString(text, i)
			}
		case c-'0' <= 9:
			i = s.number(text, i)
		default:
			i = s.value(text, i, p.depth, p.at)
		}
		if i < 0 {
			return Failed
		}
		if p.at != nil && p.at.path >= 0 {
			s.Found[p.at.path] = text[start:i]
		}
	}
	return i
}

// adapt is called with each valid row that did not match. Rows that keep changing are learnt ever more rarely.
func (s *Scanner) adapt(row string) {
	h := &s.shape
	if h.misses++; h.misses <= h.patience || s.Repeated != "" || row[0] != '{' || len(row) > longestShape {
		return
	}
	if h.hits > 16*h.misses {
		h.patience = 0 // the shape was good while it lasted
	} else {
		h.openArrays, h.patience = !h.openArrays, min(2*h.patience+1, mostPatience)
	}
	h.pieces, h.misses, h.hits = h.pieces[:0], 0, 0
	fixedFrom := h.learn(row, row, 0, 0, s.Depth, s.root)
	if h.addFixed(row[fixedFrom:]); len(h.pieces) > mostPieces {
		h.pieces = h.pieces[:0]
	}
}

// learn adds the pieces up to the last value inside value, which stands at offset in row. The fixed text that is
// not yet in a piece starts at fixedFrom, and learn returns where it starts afterwards.
func (h *shape) learn(row, value string, offset, fixedFrom, depth int, at *node) int {
	opens := value[0] == '{' || (value[0] == '[' && h.openArrays)
	if !opens || depth >= deepestShape || (at != nil && at.path >= 0) || len(h.pieces) > mostPieces {
		h.addFixed(row[fixedFrom:offset])
		last := &h.pieces[len(h.pieces)-1]
		last.hasValue, last.depth, last.at = true, depth, at
		return offset + len(value)
	}
	for c, index := Children(value), 0; c.Next(); index++ {
		child := at.element(index)
		if value[0] == '{' && at != nil {
			child = at.child(c.Key)
		}
		fixedFrom = h.learn(row, c.Value, offset+c.Start, fixedFrom, depth+1, child)
	}
	return fixedFrom
}

func (h *shape) addFixed(text string) {
	for len(text) > 0 {
		p := piece{length: min(len(text), pieceLength)}
		for i := range p.length {
			p.words[i/8] |= uint64(text[i]) << (i % 8 * 8)
			p.masks[i/8] |= 0xff << (i % 8 * 8)
		}
		h.pieces, text = append(h.pieces, p), text[p.length:]
	}
}
