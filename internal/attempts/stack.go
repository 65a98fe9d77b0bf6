package attempts

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/recipe"
)

// readFiles gives the rows of a job's files to the sink, stacked if the data set says so. It also lists the stacked
// fields that no row has.
func readFiles(
	ctx context.Context, format *formats.Format, job *formats.Job, sink formats.Sink,
) (result formats.Result, lacked []recipe.Word, faults diag.List) {
	if job.Data.Stack == nil {
		result, faults = catalog.Read(ctx, format, job, sink)
		return result, nil, faults
	}

	plan := newStackPlan(job.Data.Stack, job.Paths)
	wide := *job
	wide.Paths = plan.paths
	rows := newStacker(plan, sink)
	result, faults = catalog.Read(ctx, format, &wide, rows)
	return result, rows.lacked(), faults
}

// stacker is a sink that turns each row of a wide table into one for each stacked field, and passes those on.
type stacker struct {
	formats.Sink
	plan *stackPlan
	seen []bool // by stacked field: whether any row has it
	row  formats.Row
}

func newStacker(plan *stackPlan, to formats.Sink) *stacker {
	s := &stacker{Sink: to, plan: plan, seen: make([]bool, len(plan.Fields))}
	s.row.Values = make([]expression.Value, plan.wanted)
	return s
}

func (s *stacker) Add(wide *formats.Row) {
	for _, own := range s.plan.mustBeFree {
		if !wide.Values[own].IsMissing() {
			message := fmt.Sprintf("the row has a field %q, which `stack` would hide", s.plan.paths[own].Name)
			hint := "choose another `name` or `value` in `stack`"
			s.Report(wide.File.Fault(wide.Line, diag.CodeBadRow, message, hint))
		}
	}
	for field := 0; field < len(s.plan.Fields) && !s.Stopped(); field++ {
		s.fill(wide, field)
		s.Sink.Add(&s.row)
	}
}

// fill makes the row of one stacked field.
func (s *stacker) fill(wide *formats.Row, field int) {
	plan := s.plan
	label := plan.Fields[field].Label
	value := wide.Values[plan.fieldPaths[field]]
	s.seen[field] = s.seen[field] || value.Kind != expression.Absent

	values := s.row.Values
	s.row = *wide
	s.row.Values = values
	copy(values, wide.Values)
	for _, move := range plan.moves[field] {
		values[move.to] = wide.Values[move.from]
	}
	if plan.namePath < plan.wanted {
		values[plan.namePath] = expression.OfText(label)
	}
	if plan.valuePath < plan.wanted && value.Kind == expression.Absent {
		values[plan.valuePath] = expression.Value{Kind: expression.Null}
	}

	if wide.Hash != 0 {
		s.row.Hash = formats.HashText(wide.Hash, label)
	}
	if wide.Whole != nil {
		s.row.Whole = s.whole(wide.Whole, label, value)
	}
}

func (s *stacker) whole(wide map[string]any, label string, value expression.Value) map[string]any {
	row := maps.Clone(wide)
	maps.DeleteFunc(row, func(key string, _ any) bool { return s.plan.isStacked[key] })
	value.Text = strings.Clone(value.Text)
	row[s.plan.Name.Text] = label
	row[s.plan.Value.Text] = value.Native()
	if value.IsCollection() {
		row[s.plan.Value.Text] = expression.Native(value.Text)
	}
	return row
}

// Meet keeps the stacked fields from being taken for side fields.
func (s *stacker) Meet(path string, value expression.Value) {
	if !s.plan.isStacked[path] {
		s.Sink.Meet(path, value)
	}
}

// Describe gives each row the look of the one that it was made from.
func (s *stacker) Describe(back int, look formats.Look) {
	fields := len(s.plan.Fields)
	for field := range fields {
		s.Sink.Describe(back*fields-field, look)
	}
}

// Mark leaves every total open to doubt: "total": 25 may count the rows before they were stacked, or after.
func (s *stacker) Mark(mark formats.Mark) {
	s.Sink.Mark(mark)
	if mark.Kind == formats.Enter {
		s.Sink.Mark(formats.Mark{Kind: formats.Unread})
	}
}

func (s *stacker) NewBatch() formats.Batch {
	batch := s.Sink.NewBatch()
	return &stackedBatch{stacker: newStacker(s.plan, batch), batch: batch, parent: s}
}

func (s *stacker) lacked() (fields []recipe.Word) {
	for i, field := range s.plan.Fields {
		if !s.seen[i] {
			fields = append(fields, field.Field)
		}
	}
	return fields
}

// stackedBatch is a stacker in front of another thread's batch.
type stackedBatch struct {
	*stacker
	batch  formats.Batch
	parent *stacker
}

func (b *stackedBatch) Commit(start formats.Place, bytes int64) {
	for i, seen := range b.seen {
		b.parent.seen[i] = b.parent.seen[i] || seen
	}
	b.batch.Commit(start, bytes)
}

func (b *stackedBatch) Discard() {
	clear(b.seen)
	b.batch.Discard()
}
