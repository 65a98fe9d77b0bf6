package figures

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// recordCopies tells the evidence of the fields that a table with `by` shows besides those that name its rows.
func (b *builder) recordCopies(def *study.Table, selected selection, columns []column) {
	copied := evidence.Copy{
		Table:      def.ID,
		Data:       def.Data.Name,
		Where:      selected.where,
		By:         map[string]string{},
		Fields:     map[string]string{},
		Total:      def.Total,
		Provenance: b.study.Provenance(def.Source, def.Data).Copied(),
	}
	for _, c := range columns {
		if !c.showsField() {
			continue
		}
		field := c.def.Field.Text
		if slices.Contains(recipe.Texts(def.By), field) {
			copied.By[c.key] = field
		} else {
			copied.Fields[c.key] = field
		}
	}
	if len(copied.Fields) > 0 {
		b.result.Copies = append(b.result.Copies, copied)
	}
}
