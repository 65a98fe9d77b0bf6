package attempts

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/recipe"
)

// plan says what to read from each row of a data set, and what to store of it.
type plan struct {
	data    *recipe.Data
	program expression.Program
	outputs []output

	// Indexes in outputs.
	fields            map[string]int
	optional          map[string]int
	time              int
	excludes, demands []int
	lent              map[string]int // paths that other sets take by a join

	required int // the inputs before this one must be in some row; the rest are only on offer to a join
	inputs   []string
	quiet    map[int]bool // inputs that only optional fields read
	verbatim map[int]bool // inputs whose numbers keep their spelling
	spelt    []int        // the same, as a list for each row
	paths    *jsonscan.Paths
	steps    []step
	outers   []outerInput
	outer    *jsonscan.Paths
	captured map[string]int // the input that a capture fills
	join     *joiner
	joinOn   []int // inputs

	findIdentical bool
	visit         func(Origin, map[string]any) bool // set by Walk, to see whole rows; false stops
}

// output is one stored column.
type output struct {
	word recipe.Word
	expression.Expr
	keep bool // arrays and objects are kept too
}

// step is one part of the `rows` path.
type step struct {
	key     string
	index   int // the key as an array index, or -1
	every   bool
	capture string
}

// outerInput is a path read from an enclosing object: from the nearest that has the path's first name.
type outerInput struct{ input, first, whole int }

func newPlan(data *recipe.Data, needs []recipe.Word, optional ...string) *plan {
	p := &plan{data: data, fields: map[string]int{}, lent: map[string]int{}, time: -1, steps: parseSteps(data.Rows.Text)}
	p.findIdentical = len(data.Key) == 0 && data.Dedupe == nil
	if data.Join != nil {
		for _, on := range data.Join.On {
			p.joinOn = append(p.joinOn, p.program.Input(on))
		}
	}
	for _, field := range data.Fields {
		p.program.Define(field.Name, field.Expr)
	}
	for _, need := range slices.Concat(needs, data.Key, p.dedupeBy()) {
		p.need(need)
	}
	if !data.Time.IsZero() {
		expr := p.program.Field(data.Time)
		eval := expr.Eval
		expr.Eval = func(e *expression.Env) expression.Value { return eval(e).AsTime("the value") }
		p.time = p.store(data.Time, expr)
	}
	for _, exclusion := range data.Exclude {
		p.excludes = append(p.excludes, p.condition(exclusion.When))
	}
	for _, demand := range data.Require {
		p.demands = append(p.demands, p.condition(demand))
	}
	p.required = len(p.program.Inputs)
	p.optional, p.quiet, p.verbatim = map[string]int{}, map[int]bool{}, map[int]bool{}
	for _, name := range optional {
		p.offer(name)
	}
	for _, name := range data.Verbatim {
		if output, needed := p.fields[name]; needed {
			p.keepSpelling(output)
		}
	}
	return p
}

func (p *plan) dedupeBy() []recipe.Word {
	if p.data.Dedupe == nil {
		return nil
	}
	return p.data.Dedupe.By
}

func (p *plan) need(field recipe.Word) {
	if _, known := p.fields[field.Text]; !known {
		p.fields[field.Text] = p.store(field, p.program.Field(field))
	}
}

func (p *plan) offer(name string) {
	if _, needed := p.fields[name]; needed {
		return
	}
	word := recipe.Word{Text: name}
	expr := p.program.Field(word)
	eval := expr.Eval
	expr.Eval = func(e *expression.Env) expression.Value {
		v := eval(e)
		if v.Kind == expression.List || v.Kind == expression.Object {
			return expression.OfBool(true)
		}
		return v
	}
	for _, input := range expr.Inputs {
		p.quiet[input] = input >= p.required
	}
	p.optional[name] = p.store(word, expr)
}

// keepSpelling applies to an output that is one value of the row, perhaps under another name.
func (p *plan) keepSpelling(output int) {
	if inputs := p.outputs[output].Inputs; len(inputs) == 1 {
		p.verbatim[inputs[0]] = true
	}
}

func (p *plan) store(word recipe.Word, expr expression.Expr) int {
	p.outputs = append(p.outputs, output{word: word, Expr: expr})
	return len(p.outputs) - 1
}

func (p *plan) condition(source recipe.Word) int {
	expr := p.program.Compile(source)
	eval := expr.Eval
	expr.Eval = func(e *expression.Env) expression.Value { return eval(e).AsTruth("the result") }
	return p.store(source, expr)
}

// lend stores a path as it is, for a set that joins this one and may find the path here.
func (p *plan) lend(path recipe.Word, quiet, verbatim bool) {
	before := len(p.program.Inputs)
	if _, known := p.lent[path.Text]; !known {
		p.lent[path.Text] = p.store(path, p.program.Field(path))
		p.outputs[p.lent[path.Text]].keep = true
	}
	for _, input := range p.outputs[p.lent[path.Text]].Inputs {
		p.quiet[input] = quiet && (input >= before || p.quiet[input])
	}
	if verbatim {
		p.keepSpelling(p.lent[path.Text])
	}
}

// seal prepares for reading, once nothing more will be asked of the set.
func (p *plan) seal() {
	p.inputs = recipe.Texts(p.program.Inputs)
	p.spelt = slices.Sorted(maps.Keys(p.verbatim))
	p.paths, p.captured = jsonscan.NewPaths(p.inputs), map[string]int{}
	var outerPaths []string
	place := func(path string) int {
		if !slices.Contains(outerPaths, path) {
			outerPaths = append(outerPaths, path)
		}
		return slices.Index(outerPaths, path)
	}
	captures := p.captureNames()
	for i, input := range p.inputs {
		if slices.Contains(captures, input) {
			p.captured[input] = i
		}
		if path, ok := strings.CutPrefix(input, "outer."); ok && len(p.steps) > 0 {
			first, _, _ := strings.Cut(path, ".")
			p.outers = append(p.outers, outerInput{input: i, first: place(first), whole: place(path)})
		}
	}
	p.outer = jsonscan.NewPaths(outerPaths)
}

func (p *plan) captureNames() []string {
	return captureNames(strings.Join(append(recipe.Texts(p.data.Files), p.data.Rows.Text), "/"))
}

func parseSteps(path string) (steps []step) {
	if path == "" {
		return nil
	}
	for key := range strings.SplitSeq(path, ".") {
		s := step{key: key, index: -1, every: key == "*"}
		if names := captureNames(key); len(names) == 1 && key == fmt.Sprintf("{%s}", names[0]) {
			s.every, s.capture = true, names[0]
		} else if index, err := strconv.ParseUint(key, 10, 31); err == nil {
			s.index = int(index)
		}
		steps = append(steps, s)
	}
	return steps
}
