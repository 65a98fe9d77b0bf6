package attempts

import (
	"slices"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
)

// plan says what to read from each row of a data set, its inputs, and what to store of it, its outputs.
type plan struct {
	data    *recipe.Data
	program expression.Program

	// The outputs start with the fields. The members below are indexes in them.
	outputs      []output
	fields       map[string]int
	optional     map[string]int
	time         int // if the data set has one
	excludes     []int
	requirements []int
	absences     map[int]int    // by input
	forJoins     map[string]int // by path: what other sets may take by a join

	// These are about the inputs, by their indexes in program.Inputs.
	required int            // those before this must be in some row; the rest are optional, or on offer to a join
	quiet    map[int]bool   // only optional fields read it
	verbatim map[int]bool   // its numbers keep their spelling
	joinOn   []int          // the key of the join
	captured map[string]int // by name: the input that a capture fills; set by seal
	paths    []formats.Path // all of them, as a reader is told; set by seal

	findIdentical bool
	stretches     stretchPlan // set by seal
}

// output is one stored column.
type output struct {
	word             recipe.Word
	expr             expression.Expr
	keepsCollections bool
}

// storable is what the column keeps of an array or object.
func (o *output) storable(env *expression.Env, collection expression.Value) expression.Value {
	if o.keepsCollections {
		return env.Portable(collection)
	}
	fault := expression.Faultf("the value is %s, where a single value is needed", collection.Describe())
	return fault.WithCause(expression.NotSingle)
}

func newPlan(data *recipe.Data, needs []recipe.Word, optional []string) *plan {
	p := &plan{
		data:          data,
		fields:        map[string]int{},
		optional:      map[string]int{},
		forJoins:      map[string]int{},
		absences:      map[int]int{},
		quiet:         map[int]bool{},
		verbatim:      map[int]bool{},
		findIdentical: len(data.Key) == 0 && data.Dedupe == nil,
	}
	if data.Join != nil {
		for _, on := range data.Join.On {
			p.joinOn = append(p.joinOn, p.program.Input(on))
		}
	}
	for _, field := range data.Fields {
		p.program.Define(field.Name, field.Expr)
	}

	p.addFields(needs)
	p.addFields(data.Key)
	if data.Dedupe != nil {
		p.addFields(data.Dedupe.By)
	}
	p.addStepOutputs()
	p.required = len(p.program.Inputs)

	for _, name := range optional {
		p.addOptional(name)
	}
	for _, name := range data.Verbatim {
		if output, needed := p.fields[name]; needed {
			p.keepSpelling(output)
		}
	}
	return p
}

func (p *plan) addOutput(word recipe.Word, expr expression.Expr) (index int) {
	p.outputs = append(p.outputs, output{word: word, expr: expr})
	return len(p.outputs) - 1
}

func (p *plan) addFields(fields []recipe.Word) {
	for _, field := range fields {
		if _, known := p.fields[field.Text]; !known {
			p.fields[field.Text] = p.addOutput(field, p.program.Field(field))
		}
	}
}

// addStepOutputs stores what `time`, `exclude` and `require` go by.
func (p *plan) addStepOutputs() {
	if time := p.data.Time; !time.IsZero() {
		asTime := func(value expression.Value) expression.Value { return value.AsTime("the value") }
		p.time = p.addOutput(time, converted(p.program.Field(time), asTime))
	}
	for _, exclusion := range p.data.Exclude {
		p.excludes = append(p.excludes, p.addCondition(exclusion.When))
	}
	p.addAbsences()
	for _, requirement := range p.data.Require {
		p.requirements = append(p.requirements, p.addCondition(requirement))
	}
}

func (p *plan) addCondition(source recipe.Word) (output int) {
	asTruth := func(value expression.Value) expression.Value { return value.AsTruth("the result") }
	return p.addOutput(source, converted(p.program.Compile(source), asTruth))
}

func (p *plan) addOptional(name string) {
	_, needed := p.fields[name]
	_, added := p.optional[name]
	if needed || added {
		return
	}
	word := recipe.Word{Text: name}
	expr := converted(p.program.Field(word), func(value expression.Value) expression.Value {
		if value.IsCollection() {
			return expression.OfBool(!value.IsEmptyCollection())
		}
		return value
	})
	for _, input := range expr.Inputs {
		p.quiet[input] = input >= p.required
	}
	p.optional[name] = p.addOutput(word, expr)
}

// converted passes each result of an expression through a function.
func converted(expr expression.Expr, convert func(expression.Value) expression.Value) expression.Expr {
	eval := expr.Eval
	expr.Eval = func(env *expression.Env) expression.Value { return convert(eval(env)) }
	expr.OnColumns = nil
	return expr
}

// keepSpelling applies to an output that is one value of the row, perhaps under another name.
func (p *plan) keepSpelling(output int) {
	if inputs := p.outputs[output].expr.Inputs; len(inputs) == 1 {
		p.verbatim[inputs[0]] = true
	}
}

// storeForJoin stores each path that a sealed plan reads, as it is, since its rows may find the path here.
func (p *plan) storeForJoin(joining *plan) {
	for i, word := range joining.program.Inputs {
		path := joining.paths[i]
		inputsBefore := len(p.program.Inputs)
		output, known := p.forJoins[path.Name]
		if !known {
			output = p.addOutput(word, p.program.Field(word))
			p.outputs[output].keepsCollections = true
			p.forJoins[path.Name] = output
		}

		for _, input := range p.outputs[output].expr.Inputs {
			isNew := input >= inputsBefore
			p.quiet[input] = path.Quiet && (isNew || p.quiet[input])
		}
		if path.Verbatim {
			p.keepSpelling(output)
		}
	}
}

// seal prepares for reading, once nothing more will be asked of the set.
func (p *plan) seal() {
	captures := captureNames(p.data.Rows.Text)
	for _, pattern := range p.data.Files {
		captures = append(captures, captureNames(pattern.Text)...)
	}

	p.stretches = p.planStretches()
	p.captured = map[string]int{}
	p.paths = make([]formats.Path, len(p.program.Inputs))
	for i, input := range p.program.Inputs {
		p.paths[i] = formats.Path{
			Name:     input.Text,
			Required: i < p.required,
			Quiet:    p.quiet[i],
			Verbatim: p.verbatim[i],
		}
		if slices.Contains(captures, input.Text) {
			p.captured[input.Text] = i
		}
	}
}
