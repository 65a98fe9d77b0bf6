package audit

import (
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

// dataSet is a definition with its rows and what was computed from them.
type dataSet struct {
	def         *study.DataSet
	set         *measure.Set
	figures     []*figures.Figure
	comparisons []*figures.Comparison
	boards      []evidence.Leaderboard
	entrants    []string // the fields whose values a leaderboard or a frontier ranks
	labels      *figures.Labels
	fields      []attempts.Sampled // of the rows before any grouping

	layoutsMutex sync.Mutex
	layouts      map[*measure.Frame]*layout

	isOneOfSeveral bool // the study has other data sets, so a reader needs its name
}

func newDataSet(def *study.DataSet, in Input) *dataSet {
	data := &dataSet{def: def, set: in.Sets[def.Name], labels: in.Figures.Labels}
	data.layouts = map[*measure.Frame]*layout{}
	data.isOneOfSeveral = len(in.Study.Data) > 1
	data.fields = data.set.Attempts.Sample()
	for _, f := range in.Figures.Figures {
		if f.Recipe != nil && f.Recipe.Data == def.Name {
			data.figures = append(data.figures, f)
		}
	}
	for _, c := range in.Figures.Comparisons {
		if c.Def.Data == def {
			data.comparisons = append(data.comparisons, c)
		}
	}
	for _, board := range in.Figures.Leaderboards {
		if board.Recipe.Data == def.Name {
			data.boards = append(data.boards, board)
			data.entrants = append(data.entrants, board.Recipe.By.Text)
		}
	}
	for _, plot := range in.Figures.Plots {
		if plot.Frontier && plot.Data == def.Name {
			data.entrants = append(data.entrants, plot.By)
		}
	}
	return data
}

// fieldsLike lists the columns of set.Attempts that a check's `wants` picks. Some may be named by no figure, and their
// values are not public.
func (d *dataSet) fieldsLike(wants func(attempts.Sampled) bool) []string {
	var paths []string
	for _, field := range d.fields {
		if wants(field) {
			paths = append(paths, field.Path)
		}
	}
	return paths
}

// withoutFilled is the counted rows less those that `fill` added, which nobody ran. The rest keep their numbers.
func (d *dataSet) withoutFilled() *measure.Frame {
	if d.def.Group != nil {
		return d.set.Frame
	}
	return d.set.Attempts
}

func (d *dataSet) isWithheld() bool { return d.def.Publish == recipe.PublishNone }

// numbers gives a field's value in each counted row, with NaN for a row that lacks it.
func (d *dataSet) numbers(field string) []float64 {
	values, _ := d.set.Frame.Column(field).Numbers()
	return values
}

// hasConditions reports whether the rows, before any grouping, can be split by experiment and condition.
func (d *dataSet) hasConditions() bool {
	fields := conditionFields(d.def.Design)
	return !d.def.Design.Condition.IsZero() && len(columnsIn(d.set.Attempts, fields...)) == len(fields)
}

// experiment is the rows that share their values of the design's `within` fields.
type experiment struct {
	name   string // its labels, or where the design has no `within`, "the rows"
	values []scalar.Value
	rows   []int32
}

// prefix starts a detail with the experiment's name, if it is one of several.
func (e experiment) prefix() string {
	if len(e.values) == 0 {
		return ""
	}
	return e.name + ": "
}

// experiments splits one of the data set's frames: its counted rows, its attempts or its excluded rows.
func (d *dataSet) experiments(frame *measure.Frame) []experiment {
	return d.experimentsOf(frame, frame.All())
}

// experimentsOf splits some of a frame's rows.
func (d *dataSet) experimentsOf(frame *measure.Frame, rows []int32) []experiment {
	within := recipe.Texts(d.def.Design.Within)
	var experiments []experiment
	for _, group := range frame.Split(rows, within...) {
		name := d.rowsName()
		if len(within) > 0 {
			name = d.names(within, group.Values)
		}
		experiments = append(experiments, experiment{name: name, values: group.Values, rows: group.Rows})
	}
	return experiments
}

// keyOf makes a map key of any number of values.
func keyOf(values []scalar.Value) string {
	var key strings.Builder
	for _, value := range values {
		key.WriteString(value.String() + "\x00")
	}
	return key.String()
}

// conditionFields lists the design's `within` fields, and then its condition if it has one.
func conditionFields(design recipe.Design) []string {
	return recipe.Texts(slices.Concat(design.Within, recipe.Given(design.Condition)))
}

// cellFields lists those of the task, the condition and the `within` fields that the design has.
func cellFields(design recipe.Design) []string {
	return recipe.Texts(slices.Concat(recipe.Given(design.Task, design.Condition), design.Within))
}

// columnsIn gives the columns of those of some fields that a frame has.
func columnsIn(frame *measure.Frame, fields ...string) []*attempts.Column {
	columns := make([]*attempts.Column, 0, len(fields))
	for _, field := range fields {
		if column := frame.Column(field); column != nil {
			columns = append(columns, column)
		}
	}
	return columns
}
