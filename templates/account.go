package templates

import (
	"github.com/a-h/templ"

	"github.com/recount/recount/internal/markup"
	"github.com/recount/recount/templates/view"
)

// Account explains one number.
func Account(a *view.Account) templ.Component {
	if len(a.Disputes) == 0 && len(a.Findings) == 0 {
		return templ.Join(accountStart(a), accountEnd)
	}
	return templ.Join(accountStart(a), disputes(a.Disputes), concerns(a.Findings), accountEnd)
}

var accountEnd = templ.Raw("</div>")

// accountStart is what every account has: the number, its recipe, its facts and its notes.
func accountStart(a *view.Account) templ.Component {
	return markup.Component(func(w *markup.Writer) {
		w.Raw(`<div class="account"`)
		w.Attribute("id", a.ID)
		w.Raw(">")
		w.Element("h3", a.Name)
		w.Raw(`<p class="value">`)
		w.Element("b", a.Display)
		writeProvenance(w, a.Provenance)
		w.Raw("</p>")
		w.Element("p", a.Recipe)

		w.Raw("<dl>")
		writeFacts(w, a.Facts)
		if a.Data.Href != "" {
			writeDataSet(w, a)
		}
		w.Raw("</dl>")

		for _, note := range a.Notes {
			w.Raw(`<p class="note"`)
			w.Finish("p", note)
		}
	})
}

func writeDataSet(w *markup.Writer, a *view.Account) {
	w.Raw("<div><dt>Data set</dt><dd><a")
	w.Href(a.Data.Href)
	w.Raw(" data-set")
	w.Finish("a", a.Data.Text)
	w.Raw(": ")
	w.Text(a.Data.Note)
	w.Raw(" ")
	writeSpan(w, &view.Span{Text: a.Rows.Text, Href: a.Rows.Href})
	w.Raw("</dd></div>")
}
