// Package xmlscan streams the elements of an XML file in bounded memory, and says where and how a file is damaged.
//
// It gives tags only. The text between them is checked and dropped, and no entity or outside file is ever loaded.
package xmlscan

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

// Test runners nest a few levels, write an attribute as long as a stack trace, and text as long as a test's log.
const (
	mostDepth     = 64
	mostTagBytes  = 2 << 20
	mostTextBytes = 32 << 20
	mostElements  = 5_000_000 // ten for each of half a million tests
)

// Damage is a kind of Fault.
type Damage uint8

// The kinds of damage.
const (
	Malformed Damage = iota
	CutShort
	TooLarge
	TooMany // elements, or levels of them
	DeclaresEntities
)

// Fault is what is wrong with a file's XML.
type Fault struct {
	Damage  Damage
	Line    int
	Message string
}

func (f *Fault) Error() string { return f.Message }

// Tag is the start or the end of an element. An empty element gives both.
type Tag struct {
	Name       string // without any namespace
	Attributes []xml.Attr
	IsEnd      bool
	Line       int
}

// Get is the value of an attribute, or "".
func (t *Tag) Get(name string) string {
	for _, attribute := range t.Attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// Scanner reads the tags of one file.
type Scanner struct {
	source  *boundedSource
	decoder *xml.Decoder
	depth   int
	started int // elements
}

// New starts to scan text that is UTF-8 by now, whatever it declares.
func New(text io.Reader) *Scanner {
	source := &boundedSource{Reader: bufio.NewReader(text)}
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader = func(_ string, same io.Reader) (io.Reader, error) { return same, nil }
	return &Scanner{source: source, decoder: decoder}
}

// Next gives the next tag, or io.EOF. An error that is not the reader's own is a *Fault.
func (s *Scanner) Next() (Tag, error) {
	for {
		line, _ := s.decoder.InputPos()
		s.source.startToken()
		token, err := s.decoder.Token()
		if err != nil {
			return Tag{}, s.explain(err, line)
		}

		switch token := token.(type) {
		case xml.StartElement:
			if err := s.enter(line); err != nil {
				return Tag{}, err
			}
			return Tag{Name: token.Name.Local, Attributes: token.Attr, Line: line}, nil
		case xml.EndElement:
			s.depth--
			return Tag{Name: token.Name.Local, IsEnd: true, Line: line}, nil
		case xml.Directive:
			if bytes.Contains(token, []byte("ENTITY")) {
				return Tag{}, &Fault{DeclaresEntities, line, "the file declares XML entities, which are never expanded"}
			}
		}
	}
}

// enter counts an element that starts on a line.
func (s *Scanner) enter(line int) error {
	s.depth++
	s.started++
	if s.depth > mostDepth {
		return &Fault{TooMany, line, fmt.Sprintf("elements are nested more than %d deep", mostDepth)}
	}
	if s.started > mostElements {
		return &Fault{TooMany, line, fmt.Sprintf("the file has more than %d million elements", mostElements/1_000_000)}
	}
	return nil
}

// IsBlank reports whether there has been nothing but white space so far.
func (s *Scanner) IsBlank() bool { return !s.source.hasText }

// explain is for an error in the token that starts on a line.
func (s *Scanner) explain(err error, line int) error {
	if errors.Is(err, errLongTag) || errors.Is(err, errLongText) {
		return &Fault{TooLarge, line, err.Error()}
	}

	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case isSyntax && s.source.err != nil:
		return &Fault{CutShort, syntax.Line, "the file looks cut short: it ends in the middle of an element"}
	case isSyntax:
		const longest = 200 // the message may quote the file
		return &Fault{Malformed, syntax.Line, fmt.Sprintf("this is not valid XML: %.*s", longest, syntax.Msg)}
	case s.source.err != nil:
		return err
	}
	return &Fault{Malformed, line, "this XML cannot be read: " + err.Error()}
}

// Root is the name of the first element in the start of a file, or "" if the file does not start as XML does.
func Root(head []byte) string {
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return ""
	}

	// A damaged file is still XML, and reading it will say what is wrong.
	decoder := New(bytes.NewReader(head)).decoder
	decoder.Strict = false
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return ""
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name.Local
		}
	}
}
