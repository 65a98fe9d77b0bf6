// Package markup writes the small pieces of HTML and SVG that a study has thousands of: shapes, numbers and cells.
// As templates they took most of the time of a build. Everything larger is a template.
package markup

import (
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"
)

// Writer gathers markup. It escapes text and addresses as templ does.
type Writer struct{ written []byte }

var writers = sync.Pool{New: func() any { return new(Writer) }}

// Component lets a template place what write writes.
func Component(write func(*Writer)) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, out io.Writer) error {
		w := writers.Get().(*Writer)
		defer writers.Put(w)
		w.written = w.written[:0]
		write(w)
		_, err := out.Write(w.written)
		return err
	})
}

// Raw is for markup of our own alone.
func (w *Writer) Raw(markup string) { w.written = append(w.written, markup...) }

var escapes = [256]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&#34;", '\'': "&#39;"}

// Text writes any text as text.
func (w *Writer) Text(text string) {
	done := 0
	for i := plainStart(text); i < len(text); i++ {
		if escape := escapes[text[i]]; escape != "" {
			w.Raw(text[done:i])
			w.Raw(escape)
			done = i + 1
		}
	}
	w.Raw(text[done:])
}

// plainStart is a length of text in which nothing needs an escape. Most text has none, so it takes four bytes a step.
func plainStart(text string) int {
	rest := text
	for len(rest) >= 4 {
		if len(escapes[rest[0]])|len(escapes[rest[1]])|len(escapes[rest[2]])|len(escapes[rest[3]]) != 0 {
			break
		}
		rest = rest[4:]
	}
	return len(text) - len(rest)
}

// Element writes one with no attributes, and only text inside.
func (w *Writer) Element(name, text string) {
	w.Raw("<")
	w.Raw(name)
	w.Finish(name, text)
}

// Finish ends an opening tag, and writes the element's text and its closing tag.
func (w *Writer) Finish(name, text string) {
	w.Raw(">")
	w.Text(text)
	w.Raw("</")
	w.Raw(name)
	w.Raw(">")
}

// Attribute writes one, after a space. Its name must be our own, and not that of an address, a style or a script.
func (w *Writer) Attribute(name, value string) {
	w.Raw(" ")
	w.Raw(name)
	w.Raw(`="`)
	w.Text(value)
	w.Raw(`"`)
}

// AttributeIfGiven leaves out an attribute whose value is empty.
func (w *Writer) AttributeIfGiven(name, value string) {
	if value != "" {
		w.Attribute(name, value)
	}
}

// Href writes the address of a link. One that would run a script is replaced.
func (w *Writer) Href(address string) { w.Attribute("href", string(templ.URL(address))) }
