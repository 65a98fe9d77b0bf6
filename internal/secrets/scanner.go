// Package secrets finds what looks like an API key or a private key in files that are about to be published.
// It gives the kind and the line, and never the secret.
package secrets

import (
	"bytes"
	"io"
	"slices"
	"sync"
)

// Hit is a line that holds a secret.
type Hit struct {
	Line   int    // from 1, in the text as unpacked
	Kind   string // "Anthropic API key", "private key"
	Member string // the file inside a zip archive, if any
	Part   string // what holds it, where that is no line of text: "this row"

	Fingerprint string // by which an author can allow it
	IsAdvisory  bool   // edition 1 only warns of its shape; any other hit is fatal in every edition
}

const (
	mostHits   = 100
	lookBehind = 64      // the name that a value is given
	lookAhead  = 8 << 10 // a JSON Web Token is known by its last part
	window     = 128 << 10
)

// Scanner looks through the text that is written to it, in constant memory. It does not unpack; Scan does.
type Scanner struct {
	text  []byte
	next  int // where in text to go on looking
	lines int // newlines before next
	zeros int // zero bytes at the end of what was written

	allowed   *Allowed
	hits      []Hit
	fatalHits int // how many of the hits are not advisory
}

// NewScanner starts at line 1. It passes over what is allowed, which may be nil.
func NewScanner(allowed *Allowed) *Scanner { return &Scanner{allowed: allowed} }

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

// windows are reused, since a study has several files to scan and most are smaller than one.
var windows = sync.Pool{New: func() any { return new([window]byte) }}

// ScanText lists the hits of a text as it stands, without unpacking it.
func ScanText(text []byte, allowed *Allowed) []Hit {
	hits, _ := scanAll(bytes.NewReader(text), allowed) // reading memory does not fail
	return hits
}

// scanAll reads to the end, and lists the hits as Scanner.Hits does.
func scanAll(r io.Reader, allowed *Allowed) ([]Hit, error) {
	room := windows.Get().(*[window]byte)
	defer windows.Put(room)
	scanner := &Scanner{text: room[:0], allowed: allowed}
	_, err := io.Copy(scanner, r)
	return scanner.Hits(), err
}

// slideWindow drops the text that has been looked through, but for what a rule looks back at.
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
	return firstHits(slices.Clone(s.hits))
}

// look finds the secrets that start before end.
func (s *Scanner) look(end int) {
	for found := range matches(s.text, s.next, end) {
		fingerprint := found.fingerprint(s.text)
		if !s.allowed.use(fingerprint) {
			s.advance(found.opening)
			s.record(found.rule, fingerprint)
		}
		if s.fatalHits >= mostHits {
			break
		}
	}
	s.advance(end)
}

func (s *Scanner) advance(to int) {
	s.lines += bytes.Count(s.text[s.next:to], []byte("\n"))
	s.next = to
}

// record keeps one hit for a line. In "Bearer sk-ant-…" the second says more. An advisory hit never takes the
// place of a fatal one, on its line or in the list.
func (s *Scanner) record(r *rule, fingerprint string) {
	hit := Hit{Line: s.lines + 1, Kind: r.kind, Fingerprint: fingerprint, IsAdvisory: r.isAdvisory}
	last := len(s.hits) - 1
	if last >= 0 && s.hits[last].Line == hit.Line {
		if r.isAdvisory || (r.vague && !s.hits[last].IsAdvisory) {
			return
		}
		if s.hits[last].IsAdvisory {
			s.fatalHits++
		}
		s.hits[last] = hit
		return
	}

	if !r.isAdvisory {
		s.fatalHits++
	} else if len(s.hits) >= mostHits {
		return
	}
	s.hits = append(s.hits, hit)
}
