package templates

import (
	"github.com/a-h/templ"

	"github.com/recount/recount/internal/markup"
	"github.com/recount/recount/templates/view"
)

func text(t view.Text) templ.Component {
	return markup.Component(func(w *markup.Writer) { writeText(w, t) })
}

func span(s view.Span) templ.Component {
	return markup.Component(func(w *markup.Writer) { writeSpan(w, &s) })
}

// Flag is the mark that follows a number which is "directional" or "disputed". Any other kind writes nothing.
func Flag(kind string) templ.Component {
	return markup.Component(func(w *markup.Writer) { writeFlag(w, kind) })
}

func facts(all []view.Fact) templ.Component {
	return markup.Component(func(w *markup.Writer) { writeFacts(w, all) })
}

func writeFacts(w *markup.Writer, all []view.Fact) {
	for _, fact := range all {
		w.Raw("<div>")
		w.Element("dt", fact.Label)
		w.Raw("<dd>")
		writeText(w, fact.Value)
		w.Raw("</dd></div>")
	}
}

func provenance(kinds ...view.Provenance) templ.Component {
	return markup.Component(func(w *markup.Writer) {
		for _, kind := range kinds {
			writeProvenance(w, kind)
		}
	})
}

func writeProvenance(w *markup.Writer, p view.Provenance) {
	w.Raw(`<span class="provenance"`)
	w.Attribute("data-provenance", p.Kind)
	w.Finish("span", p.Text)
}

func rows(all ...view.Row) templ.Component {
	return markup.Component(func(w *markup.Writer) {
		for _, row := range all {
			w.Raw("<tr>")
			for i := range row {
				writeCell(w, &row[i])
			}
			w.Raw("</tr>")
		}
	})
}

func cell(c view.Cell) templ.Component {
	return markup.Component(func(w *markup.Writer) { writeCell(w, &c) })
}

func writeCell(w *markup.Writer, c *view.Cell) {
	if c.Header {
		w.Raw(`<th scope="row"`)
		w.AttributeIfGiven("data-sort", c.Sort)
		w.Finish("th", c.Text)
		return
	}
	w.Raw("<td")
	w.AttributeIfGiven("class", c.Class)
	w.AttributeIfGiven("data-sort", c.Sort)
	w.Raw(">")
	writeSpan(w, &c.Span)
	w.Raw("</td>")
}

func writeText(w *markup.Writer, t view.Text) {
	for i := range t {
		writeSpan(w, &t[i])
	}
}

func writeSpan(w *markup.Writer, s *view.Span) {
	switch {
	case s.Figure != "":
		w.Raw(`<a class="n"`)
		w.Href(s.Href)
		w.Attribute("data-figure", s.Figure)
		w.Attribute("data-part", s.Part)
		w.Finish("a", s.Text)
	case s.Phrase != "":
		w.Raw("<span")
		w.Attribute("data-board", s.Board)
		w.Attribute("data-phrase", s.Phrase)
		w.Finish("span", s.Text)
	case s.Href != "":
		w.Raw("<a")
		w.Href(s.Href)
		w.Finish("a", s.Text)
	default:
		w.Text(s.Text)
	}
	writeFlag(w, s.Flag)
}

func writeFlag(w *markup.Writer, kind string) {
	switch kind {
	case "directional":
		w.Raw(`<abbr class="flag" title="Directional: rests on one or two values">†</abbr>`)
	case "disputed":
		w.Raw(`<abbr class="flag" title="Disputed: printed elsewhere with another value">‡</abbr>`)
	}
}
