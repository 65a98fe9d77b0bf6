package attempts

import (
	"slices"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
)

// stretchPlan splits the outputs into those that are an input as it stands, which are stored a column at a time, and
// those that take an expression.
type stretchPlan struct {
	copied   []copiedOutput
	computed []int // outputs
	inputs   []int // that those read
}

type copiedOutput struct{ output, input int }

func (p *plan) planStretches() (planned stretchPlan) {
	for i, out := range p.outputs {
		field, isField := p.fields[out.word.Text]
		optional, isOptional := p.optional[out.word.Text]
		isPath := (isField && field == i) || (isOptional && optional == i)
		if isPath && !p.program.Defines(out.word.Text) && len(out.expr.Inputs) == 1 {
			planned.copied = append(planned.copied, copiedOutput{output: i, input: out.expr.Inputs[0]})
		} else {
			planned.computed = append(planned.computed, i)
			planned.inputs = append(planned.inputs, out.expr.Inputs...)
		}
	}
	slices.Sort(planned.inputs)
	planned.inputs = slices.Compact(planned.inputs)
	return planned
}

// AddStretch stores what Add would of each row.
func (s *sink) AddStretch(stretch *formats.Stretch) {
	needsWholeRows := len(s.plan.captured) > 0 || s.join != nil || len(s.plan.program.Assumptions) > 0
	if needsWholeRows {
		stretch.AddEachTo(s)
		return
	}

	b := s.batch
	b.reserve(b.len() + stretch.Coming)
	for input := range b.seen {
		for row := 0; row < stretch.Rows && !b.seen[input]; row++ {
			b.seen[input] = stretch.Columns[input].At(row).Kind != expression.Absent
		}
	}
	if s.env == nil {
		s.makeEnv()
	}
	s.env.Inputs = slices.Grow(s.env.Inputs[:0], len(stretch.Columns))[:len(stretch.Columns)]
	for _, copied := range s.plan.stretches.copied {
		s.copyCells(stretch, copied)
	}
	if left := s.computeColumns(stretch); len(left) > 0 {
		s.computeCells(stretch, left)
	}

	if s.plan.findIdentical {
		for _, hash := range stretch.Hashes {
			b.hashes = append(b.hashes, hashWithCaptures(hash, stretch.File.Captures))
		}
	}
	b.origins.startRun(stretch.File.Path, b.len())
	lines := b.origins.lines
	for row := range stretch.Rows {
		lines = append(lines, uint32(stretch.Line(row)))
	}
	b.origins.lines = lines
}

// stretchRoom is the memory that a sink uses again for each stretch.
type stretchRoom struct {
	inputs  [][]float64
	results []float64
	left    []int
}

// computeColumns stores the outputs that are plain arithmetic on inputs with only numbers, and lists the others.
func (s *sink) computeColumns(stretch *formats.Stretch) (left []int) {
	room := &s.room
	room.inputs = room.inputs[:0]
	for i := range stretch.Columns {
		room.inputs = append(room.inputs, stretch.Columns[i].Numbers)
	}
	room.results = slices.Grow(room.results[:0], stretch.Rows)[:stretch.Rows]
	lacksNumbers := func(input int) bool { return room.inputs[input] == nil }

	room.left = room.left[:0]
	for _, output := range s.plan.stretches.computed {
		expr := &s.plan.outputs[output].expr
		if expr.OnColumns == nil || slices.ContainsFunc(expr.Inputs, lacksNumbers) {
			room.left = append(room.left, output)
			continue
		}
		expr.OnColumns(s.env, room.inputs, room.results)
		s.batch.columns[output].addNumbers(room.results)
	}
	return room.left
}

// reserve makes room for n rows, in those slices of each column that it has needed so far.
func (b *batch) reserve(n int) {
	b.origins.lines = reserve(b.origins.lines, n, 0)
	for i := range b.columns {
		column := &b.columns[i]
		if len(column.numbers) > 0 {
			column.numbers = reserve(column.numbers, n, 0)
		}
		if len(column.codes) > 0 {
			column.codes = reserve(column.codes, n, 0)
		}
	}
}

func (s *sink) copyCells(stretch *formats.Stretch, copied copiedOutput) {
	from, to := &stretch.Columns[copied.input], &s.batch.columns[copied.output]
	switch {
	case from.Numbers != nil:
		to.addNumbers(from.Numbers)
	case from.Truths != nil:
		to.addTruths(from.Truths)
	case from.Texts != nil:
		to.addTexts(from.Texts)
	case from.Places != nil:
		to.addPlaces(from.Places, from.Dictionary)
	case from.Values != nil:
		for _, value := range from.Values {
			if value.IsCollection() {
				s.env.Inputs[copied.input] = value
				value = s.plan.outputs[copied.output].single(s.env)
			}
			to.add(value)
		}
	default:
		to.count += stretch.Rows
	}
}

// single evaluates an output to what its column keeps.
func (o *output) single(env *expression.Env) expression.Value {
	value := o.expr.Eval(env)
	if value.IsCollection() {
		return o.storable(env, value)
	}
	return value
}

func (s *sink) computeCells(stretch *formats.Stretch, outputs []int) {
	env, planned := s.env, &s.plan.stretches
	for row := range stretch.Rows {
		for _, input := range planned.inputs {
			env.Inputs[input] = stretch.Columns[input].At(row)
		}
		s.plan.program.Begin(env)
		for _, output := range outputs {
			s.batch.columns[output].add(s.plan.outputs[output].single(env))
		}
		if env.Exhausted() {
			s.giveUpAt(stretch.File, stretch.Line(row))
			return
		}
	}
}
