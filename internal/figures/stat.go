package figures

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

func (b *builder) addStat(def *study.Stat) {
	selected, ok := b.selectRows(&def.Figure)
	if !ok {
		return
	}
	f, ok := b.compute(&def.Figure, selected.recipe())
	if !ok {
		return
	}

	b.place(f, evidence.StatID(def.ID), evidence.StatPlace(def.ID))
	if f.Value == nil {
		message := fmt.Sprintf("stat %s has no value: there is nothing to measure or to divide by in its %s",
			def.ID, units.Plural(f.Rows, "row"))
		b.diags.Warn(def.Pos, diag.CodeNoValue, message, checkWhereHint)
		const told = "there is nothing to measure or to divide by."
		b.diags.TellReader(diag.Doubt{Kind: evidence.InStat, ID: def.ID, Message: told})
	}
	b.checkExpected(&def.Figure, []keyedFigure{{figure: f}})

	stat := f.Stat()
	stat.ID = def.ID
	stat.Label = def.Label
	stat.Note = def.Note.Text
	b.result.Stats = append(b.result.Stats, stat)
	b.result.Named[def.ID] = f
}
