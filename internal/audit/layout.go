package audit

import (
	"cmp"
	"math"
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
	d.layoutsMutex.Lock()
	defer d.layoutsMutex.Unlock()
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

// present keeps the fields that the frame has.
func (l *layout) present(fields []string) []string {
	return lists.Without(fields, func(field string) bool { return l.frame.Column(field) == nil })
}

// count is the number of combinations that some fields have.
func (l *layout) count(fields ...string) int {
	return l.frame.CountAll(l.present(fields)...)
}

// split groups all the rows by some fields. The groups are shared, and must not be changed.
func (l *layout) split(fields ...string) [][]int32 {
	return l.frame.SplitAll(l.present(fields)...)
}

// followsTask reports whether a field has one value for each task, as a category has.
func (l *layout) followsTask(field string) bool {
	if l.task == "" {
		return false
	}
	const firstRows = 50_000 // most fields show in far fewer that they do not
	follows := func(rows []int32) bool {
		return measure.CountGroups(rows, l.columns(l.task, field)...) == measure.CountGroups(rows, l.columns(l.task)...)
	}
	all := l.frame.All()
	return (len(all) <= firstRows || follows(all[:firstRows])) && follows(all)
}

// sortedAsRun has the rows of each group in the order of their repeats, then of their times, then of their files,
// and else as read.
func (l *layout) sortedAsRun(groups [][]int32) [][]int32 {
	var keys []func(row int32) float64
	if l.repeat != "" {
		keys = append(keys, l.frame.Column(l.repeat).NumberAt())
	}
	if times := l.data.set.Times; times != nil && l.frame == l.data.set.Attempts {
		keys = append(keys, func(row int32) float64 { return times[row] })
	}
	if len(l.data.set.Files) > 1 {
		files := l.fullestFilesFirst()
		keys = append(keys, func(row int32) float64 { return files[row] })
	}

	sorted := slices.Clone(groups)
	for _, key := range slices.Backward(keys) {
		for i, rows := range sorted {
			if !rises(key, rows) {
				sorted[i] = slices.Clone(rows)
				slices.SortStableFunc(sorted[i], func(a, b int32) int { return cmp.Compare(key(a), key(b)) })
			}
		}
	}
	return sorted
}

// rises reports whether the keys of some rows never fall, and none is missing.
func rises(key func(row int32) float64, rows []int32) bool {
	last := math.Inf(-1)
	for _, row := range rows {
		next := key(row)
		if next < last || math.IsNaN(next) {
			return false
		}
		last = next
	}
	return true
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
	lasts := lists.Map(groups, func(rows []int32) int32 { return rows[len(rows)-1] })
	return l.groupAlike(groups, lasts, l.setup)
}

// groupAlike puts groups of rows together if a row of each agrees on some fields.
func (l *layout) groupAlike(groups [][]int32, rowOfEach []int32, fields []string) [][][]int32 {
	if len(groups) == 0 {
		return nil
	}
	ids, count := attempts.NumberGroups(rowOfEach, l.columns(fields...)...)
	alike := make([][][]int32, count)
	for i, id := range ids {
		alike[id] = append(alike[id], groups[i])
	}
	return alike
}
