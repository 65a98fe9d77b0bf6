package evidence

import (
	"maps"
	"slices"
	"sync"

	"github.com/recount/recount/internal/jsonout"
)

var writers = sync.Pool{New: func() any { return new(jsonout.Writer) }}

// Marshal gives the text of evidence.json: what the structs' tags say, with the figures last. Those are nearly all of
// it, and are written here for speed. A test holds this file to the tags.
func (e *Evidence) Marshal() ([]byte, error) {
	w := writers.Get().(*jsonout.Writer)
	defer writers.Put(w)
	w.Reset()

	w.Any(struct {
		*Evidence
		HidesFigures bool `json:"figures,omitempty"`
	}{Evidence: e})
	w.Reopen()
	w.Key("figures").Open('[')
	for i := range e.Figures {
		e.Figures[i].writeJSON(w)
	}
	w.Close(']')
	w.Close('}')
	w.EndLine()

	text, err := w.Bytes()
	return slices.Clone(text), err
}

func (f *Figure) writeJSON(w *jsonout.Writer) {
	w.Open('{')
	w.Key("id").Text(f.ID)
	writePlace(w.Key("place"), f.Place)
	if len(f.Headings) > 0 {
		writeHeadings(w.Key("headings"), f.Headings)
	}
	w.Key("name").Text(f.Name)
	w.Key("provenance").Text(string(f.Provenance))
	w.Key("source").Text(f.Source)
	if f.Recipe != nil {
		f.Recipe.WriteJSON(w.Key("recipe"))
	}
	w.Key("account").Text(f.Account)

	f.writeMembers(w)
	w.Key("unit").Text(f.Unit)
	jsonout.NumberIfGiven(w, "decimals", f.Decimals)
	jsonout.NumberIfGiven(w, "places", f.Places)
	w.TextIfGiven("show", f.Show)
	w.Key("display").Text(f.Display)

	w.TrueIfGiven("directional", f.Directional)
	w.TrueIfGiven("disputed", f.Disputed)
	w.TextsIfGiven("disputedParts", f.DisputedParts)
	w.TextsIfGiven("disputedWith", f.DisputedWith)
	w.Close('}')
}

func writePlace(w *jsonout.Writer, place Place) {
	w.Open('{')
	w.Key("kind").Text(place.Kind)
	w.Key("id").Text(place.ID)
	w.TextIfGiven("series", place.Series)
	w.TextIfGiven("label", place.Label)
	jsonout.NumberUnlessZero(w, "row", place.Row)
	w.TextIfGiven("column", place.Column)
	w.Close('}')
}

func writeHeadings(w *jsonout.Writer, headings map[string]string) {
	w.Open('{')
	for _, key := range slices.Sorted(maps.Keys(headings)) {
		w.Key(key).Text(headings[key])
	}
	w.Close('}')
}

func (e *Estimate) writeMembers(w *jsonout.Writer) {
	if e.Value == nil {
		w.Key("value").Null()
	}
	jsonout.NumberIfGiven(w, "value", e.Value)
	jsonout.NumberIfGiven(w, "k", e.K)
	jsonout.NumberIfGiven(w, "n", e.N)
	if e.CI != nil {
		w.Key("ci").Open('[')
		w.Number(e.CI[0])
		w.Number(e.CI[1])
		w.Close(']')
	}
	jsonout.NumberIfGiven(w, "se", e.SE)
	jsonout.NumberIfGiven(w, "p", e.P)
	w.TextIfGiven("method", e.Method)
	jsonout.NumberUnlessZero(w, "rows", e.Rows)
	jsonout.NumberUnlessZero(w, "missing", e.Missing)
	w.TextsIfGiven("notes", e.Notes)
}
