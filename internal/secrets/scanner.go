// Package secrets finds what looks like an API key or a private key in files that are about to be published.
// It gives the kind and the line, and never the secret.
package secrets

import (
	"bytes"
	"math/bits"
)

// Hit is a line that holds a secret.
type Hit struct {
	Line   int    // from 1, in the text as unpacked
	Kind   string // "Anthropic API key", "private key"
	Member string // the file inside a zip archive, if any
}

const (
	mostHits   = 100
	lookBehind = 16
	lookAhead  = 8 << 10 // a JSON Web Token is known by its last part
	window     = 128 << 10
)

// Scanner looks through the text that is written to it, in constant memory. It does not unpack; Scan does.
type Scanner struct {
	text  []byte
	next  int // where in text to go on looking
	lines int // newlines before next
	zeros int // zero bytes at the end of what was written
	hits  []Hit
}

// NewScanner starts at line 1.
func NewScanner() *Scanner { return &Scanner{} }

// Write never fails.
func (s *Scanner) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		piece := rest[:min(len(rest), window-len(s.text))]
		rest = rest[len(piece):]
		s.take(piece)
		if len(s.text) == window {
			s.look(window - lookAhead)
			s.slideWindow()
		}
	}
	return len(p), nil
}

// slideWindow drops the text that has been looked through, but for what tells whether a word starts.
func (s *Scanner) slideWindow() {
	kept := copy(s.text, s.text[s.next-lookBehind:])
	s.text = s.text[:kept]
	s.next = lookBehind
}

// take drops the zero bytes that UTF-16 and UTF-32 put between ASCII letters, even in a part of a file.
// More zeros than that are padding, and part words.
func (s *Scanner) take(piece []byte) {
	const leastPadding = 4
	if bytes.IndexByte(piece, 0) < 0 {
		s.text = append(s.text, piece...)
		s.zeros = 0
		return
	}
	for _, b := range piece {
		if b != 0 {
			s.text = append(s.text, b)
			s.zeros = 0
			continue
		}
		s.zeros++
		if s.zeros == leastPadding {
			s.text = append(s.text, ' ')
		}
	}
}

// Hits lists the first 100 lines with a secret, once everything is written.
func (s *Scanner) Hits() []Hit {
	s.look(len(s.text))
	return s.hits
}

// look finds the secrets that start before end.
func (s *Scanner) look(end int) {
	text := s.text
	stop := min(end, len(text)-3) // slot reads four bytes
	for i := s.next; i < stop; i++ {
		ruleBits := candidates[slot(text[i:])]
		if ruleBits != 0 && len(s.hits) < mostHits {
			s.try(i, ruleBits)
		}
	}
	s.advance(end)
}

func (s *Scanner) advance(to int) {
	s.lines += bytes.Count(s.text[s.next:to], []byte("\n"))
	s.next = to
}

// try tries, at one place, each rule whose bit is set.
func (s *Scanner) try(at int, ruleBits uint32) {
	if !startsWord(s.text[max(0, at-lookBehind):at]) {
		return
	}
	ahead := s.text[at:min(at+lookAhead, len(s.text))]
	for ruleBits != 0 {
		index := bits.TrailingZeros32(ruleBits)
		ruleBits &^= 1 << index
		if rules[index].matches(ahead) {
			s.advance(at)
			s.record(&rules[index])
			return
		}
	}
}

// record keeps one hit for a line. In "Bearer sk-ant-…" the second says more.
func (s *Scanner) record(r *rule) {
	hit := Hit{Line: s.lines + 1, Kind: r.kind}
	last := len(s.hits) - 1
	if last < 0 || s.hits[last].Line != hit.Line {
		s.hits = append(s.hits, hit)
	} else if !r.vague {
		s.hits[last] = hit
	}
}
