package audit

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// partition is a way to split the rows into those that one run of a script may have written. The zero value keeps
// them together.
type partition struct {
	noun   string // one of its parts: "condition", "file"
	fields []string
	files  *attempts.Column // set where it splits by file too
}

// mostGroupingFields bounds the work on a study whose figures filter by many fields.
const mostGroupingFields = 2

// partitionsOf lists the ways that are worth trying, from the coarsest.
func partitionsOf(data *dataSet) []partition {
	design := data.def.Design
	conditions := byCondition(data)
	files := data.set.Attempts.FileColumn()
	repeat := recipe.Texts(recipe.Given(design.Repeat))

	var partitions []partition
	add := func(p partition) {
		p.fields = varyingFields(data, p.fields)
		isKnown := func(other partition) bool { return slices.Equal(other.fields, p.fields) && other.files == p.files }
		if (len(p.fields) > 0 || p.files != nil) && !slices.ContainsFunc(partitions, isKnown) {
			partitions = append(partitions, p)
		}
	}
	add(partition{noun: "condition", fields: recipe.Texts(recipe.Given(design.Condition))})
	add(partition{noun: "experiment", fields: recipe.Texts(design.Within)})
	for _, field := range groupingFields(data) {
		add(partition{noun: "group", fields: []string{field}})
	}
	add(partition{noun: "file", files: files})
	add(conditions)
	add(partition{noun: "repeat", fields: repeat})
	add(partition{noun: "run", fields: slices.Concat(conditions.fields, repeat)})
	add(partition{noun: "run", fields: conditions.fields, files: files})
	return partitions
}

// byCondition splits by experiment and condition, or without a design, by what the figures set side by side.
func byCondition(data *dataSet) partition {
	design := data.def.Design
	fields := recipe.Texts(slices.Concat(design.Within, recipe.Given(design.Condition)))
	if design.Condition.IsZero() {
		fields = groupingFields(data)
	}
	return partition{noun: "condition", fields: varyingFields(data, fields)}
}

// groupingFields lists the first few fields by which figures pick rows, other than the task, the repeat or a status.
func groupingFields(data *dataSet) []string {
	design := data.def.Design
	var fields []string
	for _, named := range data.def.Named {
		field := named.Text
		filters := func(f *figures.Figure) bool { return f.Recipe.Where[field] != nil }
		hasOtherPart := field == design.Task.Text || field == design.Repeat.Text || markerOf(field).mishap != noMishap
		if !hasOtherPart && slices.ContainsFunc(data.figures, filters) {
			fields = append(fields, field)
		}
	}
	fields = varyingFields(data, fields)
	return fields[:min(len(fields), mostGroupingFields)]
}

// varyingFields keeps the fields that the rows have before grouping, and not all with one value.
func varyingFields(data *dataSet, fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), func(field string) bool {
		column := data.set.Attempts.Column(field)
		if column == nil {
			return true
		}
		_, levels := column.Levels()
		return len(levels) < 2
	})
}

// split keeps the order of the rows within each part.
func (p partition) split(data *dataSet, rows []int32) [][]int32 {
	var columns []*attempts.Column
	for _, field := range p.fields {
		columns = append(columns, data.set.Attempts.Column(field))
	}
	if p.files != nil {
		columns = append(columns, p.files)
	}
	if len(columns) == 0 {
		return [][]int32{rows}
	}
	return measure.SplitRows(rows, columns...)
}

// nameOf is the part that a row is in, for the reader: “Sonnet, repeat 2”.
func (p partition) nameOf(data *dataSet, row int32) string {
	var names []string
	for _, field := range p.fields {
		value := data.set.Attempts.Column(field).Value(int(row))
		if !data.canName(field, value) {
			return "one " + p.noun
		}
		name := data.name(field, value)
		if field == data.def.Design.Repeat.Text && value.Kind == scalar.Number {
			name = "repeat " + name
		}
		names = append(names, name)
	}
	if p.files != nil {
		names = append(names, p.files.Value(int(row)).Text)
	}
	return quoted(strings.Join(names, ", "))
}

// namesOf lists some parts, or counts them where the rows are withheld.
func (p partition) namesOf(data *dataSet, parts [][]int32) string {
	if data.isWithheld() {
		return units.Plural(len(parts), p.noun)
	}
	names := make([]string, len(parts))
	for i, rows := range parts {
		names[i] = p.nameOf(data, rows[0])
	}
	return diag.Enumerate(names, mostNamed)
}

// addSpread gives a finding a line for each condition that has some of the rows at fault, and points at the first.
func addSpread(found *finding, data *dataSet, faulty []int32, why string) {
	frame := data.set.Attempts
	for _, row := range faulty[:min(len(faulty), mostDetails)] {
		found.addRow(frame, row, why)
	}
	conditions := byCondition(data)
	if len(conditions.fields) == 0 {
		return
	}

	isFaulty := rowMask(frame.Len(), faulty)
	for _, rows := range conditions.split(data, frame.All()) {
		count := 0
		for _, row := range rows {
			if isFaulty[row] {
				count++
			}
		}
		if count > 0 {
			name := conditions.nameOf(data, rows[0])
			found.addDetail("%s: %s of %s", name, units.Integer(count), rowCount(len(rows)))
		}
	}
}

// someRows is "3 of 40 rows", with the data set's name where the study has several.
func (d *dataSet) someRows(count int) string {
	return units.Integer(count) + " of " + rowCount(d.set.Attempts.Len()) + d.inSet()
}
