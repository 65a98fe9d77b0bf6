package attempts

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
)

// stackPlan says what to read of each row of a wide table, and where that goes in the rows that are made of it.
type stackPlan struct {
	*recipe.Stack
	isStacked map[string]bool

	paths  []formats.Path // what is read: first those that are wanted of the stacked rows, then the rest
	wanted int            // how many those first are

	// The members below hold indexes in paths.
	indexes    map[string]int
	namePath   int
	valuePath  int
	mustBeFree []int    // a row's own value there would be hidden
	fieldPaths []int    // by stacked field
	moves      [][]move // by stacked field
}

// move takes a value from one path to another, as from gpt4 to result, or from gpt4.cost to result.cost.
type move struct{ from, to int }

func newStackPlan(stack *recipe.Stack, wanted []formats.Path) *stackPlan {
	p := &stackPlan{
		Stack:     stack,
		isStacked: map[string]bool{},
		paths:     slices.Clone(wanted),
		wanted:    len(wanted),
		indexes:   map[string]int{},
	}
	for i, path := range wanted {
		p.indexes[path.Name] = i
	}

	p.namePath = p.claim(stack.Name.Text)
	p.valuePath = p.claim(stack.Value.Text)
	for _, field := range stack.Fields {
		p.addField(field.Field.Text, wanted)
	}
	return p
}

// claim finds the path of a field that stacking makes. The files are asked for it only to see that they lack it,
// unless it is itself stacked.
func (p *stackPlan) claim(name string) (index int) {
	index = p.read(formats.Path{Name: name, Quiet: true})
	p.paths[index] = formats.Path{Name: name, Quiet: true}

	// The header of a table matches in any capitals.
	isSame := func(field recipe.StackedField) bool { return strings.EqualFold(field.Field.Text, name) }
	if !slices.ContainsFunc(p.Fields, isSame) {
		p.mustBeFree = append(p.mustBeFree, index)
	}
	return index
}

func (p *stackPlan) addField(field string, wanted []formats.Path) {
	p.isStacked[field] = true
	p.fieldPaths = append(p.fieldPaths, p.read(formats.Path{Name: field, Required: true}))

	var moves []move
	for to, path := range wanted {
		inner, isValue := strings.CutPrefix(path.Name, p.Value.Text)
		if isValue && (inner == "" || inner[0] == '.') {
			path.Name = field + inner
			moves = append(moves, move{from: p.read(path), to: to})
		}
	}
	p.moves = append(p.moves, moves)
}

// read asks the files for a path. One that is asked for twice meets both demands.
func (p *stackPlan) read(path formats.Path) (index int) {
	index, known := p.indexes[path.Name]
	if !known {
		p.indexes[path.Name] = len(p.paths)
		p.paths = append(p.paths, path)
		return len(p.paths) - 1
	}
	earlier := &p.paths[index]
	earlier.Required = earlier.Required || path.Required
	earlier.Verbatim = earlier.Verbatim || path.Verbatim
	earlier.Quiet = earlier.Quiet && path.Quiet
	return index
}
