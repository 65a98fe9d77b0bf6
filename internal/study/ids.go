package study

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// useAsIDs is use for fields that tell rows or groups apart.
func (d *DataSet) useAsIDs(fields ...recipe.Word) {
	d.use(fields...)
	d.addIDs(fields)
}

// useMeasure is use for the fields of a measure.
func (d *DataSet) useMeasure(m recipe.Measure) {
	d.use(m.Fields()...)
	d.classifyFields(m)
}

// addStepIDs records the fields by which the data set's own steps tell rows apart.
func (d *DataSet) addStepIDs() {
	d.addIDs(d.Key)
	if d.Fill != nil {
		d.addIDs(d.Fill.Design.Fields())
	}
	if d.Join != nil {
		d.addIDs(d.Join.On)
	}
	if d.Dedupe != nil {
		d.addIDs(d.Dedupe.By)
	}
	if d.Group == nil {
		return
	}
	d.addIDs(d.Group.By)
	for _, field := range d.Group.Fields {
		d.classifyFields(field.Measure)
	}
}

// classifyFields takes each field of a measure for an id or an amount. One that is used as both is an amount.
func (d *DataSet) classifyFields(m recipe.Measure) {
	d.addIDs(m.GroupingFields())
	if m.Kind == measure.Distinct.Name {
		d.addIDs(m.ValueFields())
		return
	}
	d.addOutcomes(m)
	d.amounts = append(d.amounts, recipe.Texts(m.ValueFields())...)
	d.IDs = slices.DeleteFunc(d.IDs, d.isAmount)
	for _, field := range m.ValueFields() {
		if !slices.Contains(d.labels, field.Text) {
			d.Measured = lists.AppendOnce(d.Measured, field.Text)
		}
	}
}

func (d *DataSet) addIDs(fields []recipe.Word) {
	for _, field := range recipe.Given(fields...) {
		d.labels = lists.AppendOnce(d.labels, field.Text)
		d.Measured = slices.DeleteFunc(d.Measured, func(name string) bool { return name == field.Text })
		if !d.isAmount(field.Text) && !slices.Contains(d.IDs, field.Text) {
			d.IDs = append(d.IDs, field.Text)
		}
	}
}

func (d *DataSet) isAmount(field string) bool { return slices.Contains(d.amounts, field) }
