package report

import (
	"fmt"
	"maps"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

// growingColumn is a field of `grows` in one data set.
type growingColumn struct {
	data   *study.DataSet
	field  recipe.Word
	values []scalar.Value
	isNew  map[scalar.Value]bool // since the newest release
}

// recordGrowth notes what a release of the study would remember. If values have joined since the newest release, it
// replays that release without their rows.
func (r *run) recordGrowth(def *study.Study, sets map[string]*measure.Set, labels *figures.Labels) {
	if len(def.Grows) == 0 {
		return
	}
	columns := r.growingColumns(def, sets)
	growth := &schema.Growth{}
	for _, c := range columns {
		values := lists.Map(c.values, scalar.Value.String)
		field := schema.GrowingField{Data: c.data.Name, Field: c.field.Text, Values: values}
		growth.Fields = append(growth.Fields, field)
	}
	r.report.Growth = growth
	if len(r.releases) == 0 {
		return
	}

	newest := r.releases[len(r.releases)-1]
	for _, c := range columns {
		wasReleased := releasedValues(newest.document, c, labels)
		c.isNew = lists.Set(lists.Without(c.values, wasReleased))
	}
	growth.Joined = joinedNames(def.Grows, columns, labels)
	if len(growth.Joined) > 0 {
		growth.Since = newest.name
		growth.Corrected = r.correctedPaths(newest, replayWithoutNewRows(def, sets, columns))
	}
}

// growingColumns finds each field of `grows` in the data sets that have it.
func (r *run) growingColumns(def *study.Study, sets map[string]*measure.Set) []*growingColumn {
	var columns []*growingColumn
	for _, field := range def.Grows {
		before := len(columns)
		for _, data := range def.Data {
			frame := sets[data.Name].Attempts
			if frame.Column(field.Text) == nil {
				continue
			}
			c := &growingColumn{data: data, field: field, values: frame.Distinct(frame.All(), field.Text)}
			r.refuseWithheldValues(c)
			columns = append(columns, c)
		}

		if len(columns) == before {
			message := fmt.Sprintf("no data set has the field %q", field.Text)
			r.diags.Error(field.Pos, diag.CodeUnknownField, message, diag.Suggest(field.Text, namedFields(def)))
		}
	}
	return columns
}

func namedFields(def *study.Study) []string {
	var fields []string
	for _, data := range def.Data {
		fields = append(fields, recipe.Texts(data.Named)...)
	}
	return lists.Distinct(fields)
}

// refuseWithheldValues keeps a release from listing values of withheld rows that no figure shows.
func (r *run) refuseWithheldValues(c *growingColumn) {
	if c.data.Publish != recipe.PublishNone {
		return
	}
	isShown := map[string]bool{}
	for _, f := range r.report.Evidence.Figures {
		if f.Recipe != nil {
			for _, value := range f.Recipe.Where[c.field.Text] {
				isShown[value.String()] = true
			}
		}
	}
	for _, board := range r.report.Evidence.Leaderboards {
		for _, entrant := range board.Entrants {
			isShown[entrant.Value.String()] = true
		}
	}

	hidden := lists.Without(c.values, func(value scalar.Value) bool { return isShown[value.String()] })
	if len(hidden) > 0 {
		message := fmt.Sprintf("a release would list %s = %q, but the rows of %q are withheld",
			c.field.Text, hidden[0], c.data.Name)
		hint := "let the study grow by a field whose values its figures show, or `exclude` those rows"
		r.diags.Error(c.field.Pos, diag.CodeWithheldRows, message, hint)
	}
}

// releasedValues tells which values of a column a release had. One that was frozen without `grows` is taken to have had
// those that it names. A wrong guess can only fail the replay.
func releasedValues(frozen *schema.Document, c *growingColumn, labels *figures.Labels) func(scalar.Value) bool {
	recorded := fieldsNamed(frozen.Growth, c.field.Text)
	if len(recorded) == 0 {
		names := namesIn(frozen)
		return func(value scalar.Value) bool { return names[labels.Name(c.field.Text, value)] }
	}

	// A model that had only a reported score joins when its attempts come. A set that is new goes by all the others.
	if own := lists.Where(recorded, func(f schema.GrowingField) bool { return f.Data == c.data.Name }); len(own) > 0 {
		recorded = own
	}
	isReleased := valuesIn(recorded)
	return func(value scalar.Value) bool { return isReleased[value.String()] }
}

// fieldsNamed has what each data set remembers of one growing field. growth may be nil.
func fieldsNamed(growth *schema.Growth, name string) []schema.GrowingField {
	if growth == nil {
		return nil
	}
	return lists.Where(growth.Fields, func(f schema.GrowingField) bool { return f.Field == name })
}

func valuesIn(fields []schema.GrowingField) map[string]bool {
	values := map[string]bool{}
	for _, field := range fields {
		maps.Copy(values, lists.Set(field.Values))
	}
	return values
}

// namesIn has every series, category and text cell of a document.
func namesIn(doc *schema.Document) map[string]bool {
	names := map[string]bool{}
	for entry := range schema.Entries(doc) {
		names[entry.Place.Series] = true
		names[entry.Place.Label] = true
		if text, isText := entry.Cell.(string); isText {
			names[text] = true
		}
	}
	return names
}

// joinedNames lists the new values of each field that has any.
func joinedNames(fields []recipe.Word, columns []*growingColumn, labels *figures.Labels) []schema.GrowingField {
	var joined []schema.GrowingField
	for _, field := range fields {
		var names []string
		for _, c := range lists.Where(columns, func(c *growingColumn) bool { return c.field == field }) {
			values := lists.Where(c.values, func(value scalar.Value) bool { return c.isNew[value] })
			names = append(names, labels.Names(field.Text, values)...)
		}
		if len(names) > 0 {
			joined = append(joined, schema.GrowingField{Field: field.Text, Values: lists.Distinct(names)})
		}
	}
	return joined
}
