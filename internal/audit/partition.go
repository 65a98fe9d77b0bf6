package audit

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// partition is a way to split the rows into those that one run of a script may have written. With no fields and no
// files, it keeps them together.
type partition struct {
	data   *dataSet
	noun   string // one of its parts: "condition", "file"
	fields []string
	files  *attempts.Column // set where it splits by file too
}

// groupNoun is that of a partition by a field which figures pick rows by.
const groupNoun = "group"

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
		p.data = data
		p.fields = varyingFields(data, p.fields)
		isKnown := func(other partition) bool { return slices.Equal(other.fields, p.fields) && other.files == p.files }
		if (len(p.fields) > 0 || p.files != nil) && !slices.ContainsFunc(partitions, isKnown) {
			partitions = append(partitions, p)
		}
	}
	add(partition{noun: "condition", fields: recipe.Texts(recipe.Given(design.Condition))})
	add(partition{noun: "experiment", fields: recipe.Texts(design.Within)})
	for _, field := range groupingFields(data) {
		add(partition{noun: groupNoun, fields: []string{field}})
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
	fields := conditionFields(data.def.Design)
	if data.def.Design.Condition.IsZero() {
		fields = groupingFields(data)
	}
	return partition{data: data, noun: "condition", fields: varyingFields(data, fields)}
}

// groupingFields lists the first few fields by which figures pick rows, other than the task, the repeat or a status.
func groupingFields(data *dataSet) []string {
	design := data.def.Design
	var fields []string
	for _, named := range data.def.Named {
		field := named.Text
		filters := func(f *figures.Figure) bool { return f.Recipe.Where[field] != nil }
		hasOtherPart := field == design.Task.Text || field == design.Repeat.Text || mishap.IsMarker(field)
		if !hasOtherPart && slices.ContainsFunc(data.figures, filters) {
			fields = append(fields, field)
		}
	}
	fields = varyingFields(data, fields)
	return lists.First(fields, mostGroupingFields)
}

// varyingFields keeps the fields that the rows have before grouping, and not all with one value.
func varyingFields(data *dataSet, fields []string) []string {
	return lists.Without(fields, func(field string) bool {
		column := data.set.Attempts.Column(field)
		if column == nil {
			return true
		}
		_, levels := column.Levels()
		return len(levels) < 2
	})
}

// split keeps the order of the rows within each part.
func (p partition) split(rows []int32) [][]int32 {
	columns := p.columns()
	if len(columns) == 0 {
		return [][]int32{rows}
	}
	return measure.SplitRows(rows, columns...)
}

func (p partition) columns() []*attempts.Column {
	columns := columnsIn(p.data.set.Attempts, p.fields...)
	if p.files != nil {
		columns = append(columns, p.files)
	}
	return columns
}

// kind is the noun, or for a field that has no part in the design, its name.
func (p partition) kind() string {
	if p.noun == groupNoun {
		return quoted(p.fields[0])
	}
	return p.noun
}

// nameOf is the part that a row is in, for the reader: “Sonnet, repeat 2”.
func (p partition) nameOf(row int32) string {
	data := p.data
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
func (p partition) namesOf(parts [][]int32) string {
	if p.data.isWithheld() {
		return units.Plural(len(parts), p.noun)
	}
	names := make([]string, len(parts))
	for i, rows := range parts {
		names[i] = p.nameOf(rows[0])
	}
	return listFew(names)
}

// addSpread gives a finding a line for each condition that has some of the rows at fault, and points at the first.
func addSpread(found *finding, data *dataSet, faulty []int32, why string) {
	frame := data.set.Attempts
	for _, row := range lists.First(faulty, mostDetails) {
		found.addRow(frame, row, why)
	}
	conditions := byCondition(data)
	if len(conditions.fields) == 0 {
		return
	}

	isFaulty := byrow.Mask(frame.Len(), faulty)
	for _, rows := range conditions.split(frame.All()) {
		count := lists.Count(rows, func(row int32) bool { return isFaulty[row] })
		if count > 0 {
			name := conditions.nameOf(rows[0])
			found.addDetail("%s: %s of %s", name, units.Integer(count), rowCount(len(rows)))
		}
	}
}
