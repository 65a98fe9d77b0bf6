package recipe

import (
	"github.com/recount/recount/internal/jsonout"
	"github.com/recount/recount/internal/scalar"
)

// WriteJSON writes what the struct's tags say, only faster. A test in package evidence holds the two together.
func (f *Figure) WriteJSON(w *jsonout.Writer) {
	w.Open('{')
	w.Key("data").Text(f.Data)
	if len(f.Where) > 0 {
		f.Where.writeJSON(w.Key("where"))
	}
	f.Measure.writeJSON(w.Key("measure"))
	if len(f.Baseline) > 0 {
		f.Baseline.writeJSON(w.Key("baseline"))
	}
	w.TextIfGiven("as", f.As)
	if f.Test != nil {
		w.Key("test").Any(f.Test)
	}
	w.TextsIfGiven("pairBy", f.PairBy)
	if f.Whole != nil {
		f.Whole.writeJSON(w.Key("whole"))
	}
	w.TrueIfGiven("withoutN", f.WithoutN)
	w.Close('}')
}

func (f Filter) writeJSON(w *jsonout.Writer) {
	w.Open('{')
	for _, field := range f.Fields() {
		writeValues(w.Key(field), f[field])
	}
	w.Close('}')
}

func writeValues(w *jsonout.Writer, values []scalar.Value) {
	if values == nil {
		w.Null()
		return
	}
	w.Open('[')
	for _, value := range values {
		if value.Kind == scalar.Text {
			w.Text(value.Text)
		} else {
			w.Any(value)
		}
	}
	w.Close(']')
}

func (m *Measure) writeJSON(w *jsonout.Writer) {
	isRare := len(m.Terms) > 0 || len(m.UpTo) > 0 || !m.Range.IsZero()
	if isRare {
		w.Any(m)
		return
	}
	w.Open('{')
	w.Key("kind").Text(m.Kind)
	w.TextIfGiven("field", m.Field.Text)
	w.TextIfGiven("formula", m.Formula.Text)
	w.TextIfGiven("of", m.Of.Text)
	w.TextIfGiven("any", m.Any.Text)
	w.TextIfGiven("per", m.Per.Text)
	w.TextIfGiven("weight", m.Weight.Text)
	w.TextIfGiven("macro", m.Macro.Text)
	w.TextIfGiven("by", m.By.Text)
	jsonout.NumberUnlessZero(w, "top", m.Top)
	w.TextIfGiven("task", m.Task.Text)
	jsonout.NumberUnlessZero(w, "k", m.K)
	jsonout.NumberUnlessZero(w, "q", m.Q)
	w.TextIfGiven("cluster", m.Cluster.Text)
	w.Key("level").Number(m.Level)
	w.TextIfGiven("interval", m.Interval)
	w.TextIfGiven("missing", m.Missing)
	w.TrueIfGiven("bounded", m.Bounded)
	w.Close('}')
}
