package xlsxfile

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/recount/recount/internal/diag"
)

const (
	// largestElement bounds a tag, a text, and all of one cell. Excel's own limit is 32,767 characters.
	largestElement = 1 << 20
	// deepest bounds the nesting of elements, of which the decoder keeps a stack.
	deepest = 100
)

// fault is a reason to refuse a workbook.
type fault struct {
	code, message, hint string
	row                 int // 0 if it has none
}

func (f *fault) Error() string { return f.message }

func tooLarge(format string, args ...any) error {
	const hint = "if it really is rows, save them as CSV or Parquet"
	return &fault{code: diag.CodeLimit, message: fmt.Sprintf(format, args...), hint: hint}
}

// part reads one XML file of a workbook's zip, a token at a time and in bounded memory.
type part struct {
	ctx     context.Context
	name    string
	content io.ReadCloser
	decoder *xml.Decoder
	depth   int
	pending int // bytes read since the last call of next
}

func openPart(ctx context.Context, member *zip.File) (*part, error) {
	content, err := member.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", member.Name, err)
	}
	p := &part{ctx: ctx, name: member.Name, content: content}
	p.decoder = xml.NewDecoder(bufio.NewReader(p))
	return p, nil
}

func (p *part) close() { p.content.Close() }

func (p *part) Read(buffer []byte) (int, error) {
	if p.pending > largestElement {
		return 0, tooLarge("the workbook's %s has a cell or tag of more than %d MiB", p.name, largestElement>>20)
	}
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := p.content.Read(buffer)
	p.pending += n
	return n, err
}

func (p *part) token() (xml.Token, error) {
	token, err := p.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		p.depth++
	case xml.EndElement:
		p.depth--
	}
	if p.depth > deepest {
		return nil, tooLarge("the workbook's %s is nested more than %d deep", p.name, deepest)
	}
	return token, err
}

// element is the start of an XML element.
type element xml.StartElement

// attribute is the value of an attribute in any namespace, or "".
func (e element) attribute(name string) string {
	for _, attribute := range e.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (e element) isSet(name string) bool {
	value := e.attribute(name)
	return value == "1" || value == "true"
}

// next gives the next element at any depth. The error is io.EOF once the part has ended whole, with a sound checksum.
func (p *part) next() (element, error) {
	for {
		p.pending = 0
		token, err := p.token()
		if start, ok := token.(xml.StartElement); ok || err != nil {
			return element(start), err
		}
	}
}

// inside reads to the end of the element that has just started. It tells of each element in it with no text, and
// then of each of that element's texts.
func (p *part) inside(visit func(name string, text []byte)) error {
	name := ""
	skipped := 0 // the depth of a guide to pronunciation, which is no part of a text
	for outer := p.depth; p.depth >= outer; {
		token, err := p.token()
		if err != nil {
			return err
		}
		if p.depth < skipped {
			skipped = 0
		}
		switch token := token.(type) {
		case xml.StartElement:
			name = token.Name.Local
			if name == "rPh" {
				skipped = p.depth
			}
			visit(name, nil)
		case xml.EndElement:
			name = ""
		case xml.CharData:
			if skipped == 0 {
				visit(name, token)
			}
		}
	}
	return nil
}

// eachElement visits every element of a member. The visitor may take what is inside one.
func eachElement(ctx context.Context, member *zip.File, visit func(*part, element) error) error {
	p, err := openPart(ctx, member)
	if err != nil {
		return err
	}
	defer p.close()

	for {
		start, err := p.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(p, start)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", member.Name, err)
		}
	}
}
