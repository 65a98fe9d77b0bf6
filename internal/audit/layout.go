package audit

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// layout says which fields of a frame place a row in the experiment. A cell is the rows of one task in one setup.
type layout struct {
	data  *dataSet
	frame *measure.Frame

	task, repeat string   // empty where the frame has none
	setup        []string // the condition, the `within` fields, and any other that most figures keep apart
	cellCount    int
}

// layoutOf lays out the data set's counted rows, or its rows before grouping.
func (d *dataSet) layoutOf(frame *measure.Frame) *layout {
	if d.layouts[frame] == nil {
		d.layouts[frame] = newLayout(d, frame)
	}
	return d.layouts[frame]
}

func newLayout(d *dataSet, frame *measure.Frame) *layout {
	design := d.def.Design
	l := &layout{data: d, frame: frame}
	if frame.Column(design.Task.Text) != nil {
		l.task = design.Task.Text
	}
	if frame.Column(design.Repeat.Text) != nil {
		l.repeat = design.Repeat.Text
	}
	for _, field := range append(recipe.Given(design.Condition), design.Within...) {
		if frame.Column(field.Text) != nil {
			l.setup = append(l.setup, field.Text)
		}
	}

	// Rows of two models are no repeats of one another, even where the design leaves the model out.
	l.cellCount = l.count(l.cellFields()...)
	for _, field := range d.fieldsKeptApart() {
		if frame.Column(field) == nil || l.cellCount == frame.Len() {
			continue
		}
		if finer := l.count(append(l.cellFields(), field)...); finer > l.cellCount {
			l.setup = append(l.setup, field)
			l.cellCount = finer
		}
	}
	return l
}

// fieldsKeptApart lists the fields outside the design of which most estimates take one value, and that none measures.
func (d *dataSet) fieldsKeptApart() []string {
	others := append(recipe.Texts(d.def.Design.Fields()), d.valueFields()...)
	estimates := 0
	uses := map[string]int{}
	for _, f := range d.figures {
		if figures.IsTally(f.Recipe) {
			continue
		}
		estimates++
		for field, values := range f.Recipe.Where {
			if len(values) == 1 {
				uses[field]++
			}
		}
	}

	var fields []string
	for field, count := range uses {
		if 2*count > estimates && !slices.Contains(others, field) {
			fields = append(fields, field)
		}
	}
	slices.Sort(fields)
	return fields
}

// valueFields lists the outcomes and quantities that figures, or the grouping, measure.
func (d *dataSet) valueFields() []string {
	var fields []string
	add := func(m recipe.Measure) {
		traits := measure.TraitsOf(m)
		if !traits.Quantity && !traits.CountsOutcomes && !traits.CountsRows {
			return
		}
		for _, field := range m.ValueFields() {
			fields = lists.AppendOnce(fields, field.Text)
		}
	}
	for _, leaf := range leavesOf(d.figures) {
		add(leaf)
	}
	if group := d.def.Group; group != nil {
		for _, field := range group.Fields {
			for _, leaf := range field.Measure.Leaves() {
				add(leaf)
			}
		}
	}
	return fields
}

// cellFields is the task, if there is one, and the setup. The caller may append to it.
func (l *layout) cellFields() []string {
	if l.task == "" {
		return slices.Clip(l.setup)
	}
	return slices.Concat([]string{l.task}, l.setup)
}

func (l *layout) columns(fields ...string) []*attempts.Column { return columnsIn(l.frame, fields...) }

// count is the number of combinations that some fields have.
func (l *layout) count(fields ...string) int {
	return measure.CountGroups(l.frame.All(), l.columns(fields...)...)
}

// split groups all the rows by some fields.
func (l *layout) split(fields ...string) [][]int32 {
	return measure.SplitRows(l.frame.All(), l.columns(fields...)...)
}

// number gives each row the number of its combination of some fields.
func (l *layout) number(fields ...string) (ids []int32, count int) {
	return measure.NumberGroups(l.frame.All(), l.columns(fields...)...)
}

// followsTask reports whether a field has one value for each task, as a category has.
func (l *layout) followsTask(field string) bool {
	return l.task != "" && l.count(l.task, field) == l.count(l.task)
}

// sortAsRun puts the rows of each group in the order of their repeats, then of their times, then of their files,
// and else as read.
func (l *layout) sortAsRun(groups [][]int32) {
	var keys [][]float64
	if l.repeat != "" {
		repeats, _ := l.frame.Column(l.repeat).Numbers()
		keys = append(keys, repeats)
	}
	if times := l.data.set.Times; times != nil && l.frame == l.data.set.Attempts {
		keys = append(keys, times)
	}
	if len(l.data.set.Files) > 1 {
		keys = append(keys, l.fullestFilesFirst())
	}

	for _, key := range slices.Backward(keys) {
		for _, rows := range groups {
			slices.SortStableFunc(rows, func(a, b int32) int { return cmp.Compare(key[a], key[b]) })
		}
	}
}

// fullestFilesFirst gives each row a key by which results.jsonl comes before results-retry.jsonl, which has fewer rows
// and is read first.
func (l *layout) fullestFilesFirst() []float64 {
	key := make([]float64, l.frame.Len())
	for _, file := range l.frame.Files() {
		for row := file.Start; row < file.End; row++ {
			key[row] = float64(file.Start - file.End)
		}
	}
	return key
}

// namesAt shows a row's values of some fields: "Sonnet, No memory".
func (l *layout) namesAt(row int32, fields ...string) string {
	return l.data.names(fields, l.frame.Split([]int32{row}, fields...)[0].Values)
}

// roles names fields by their parts in the design, where they have one: "task, condition and “seed”".
func (l *layout) roles(fields []string) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		switch field {
		case l.task:
			names[i] = "task"
		case l.data.def.Design.Condition.Text:
			names[i] = "condition"
		case l.repeat:
			names[i] = "repeat"
		default:
			names[i] = quoted(field)
		}
	}
	return listAll(names)
}

// bySetup sorts groups of rows, none of which spans setups, into their setups.
func (l *layout) bySetup(groups [][]int32) [][][]int32 {
	setups, _ := l.number(l.setup...)
	return lists.GroupBy(groups, func(rows []int32) int32 { return setups[rows[len(rows)-1]] })
}
