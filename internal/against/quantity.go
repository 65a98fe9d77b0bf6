package against

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// quantity is what a column can be held to: a column, series or stat of the study, or a measure that is worked out
// from its rows.
type quantity struct {
	id    string // what --column calls it: board.cost, or sum(cost)
	key   string // the end of that, for a column of the study
	label string
	title string // of its table or chart
	unit  string
	show  string // the part of its figures that it shows, if that is not the value
	kind  string // evidence.InStat or its kin; "" where it is worked out

	entries []*entry
	byKey   map[string]*entry
	fields  []string // that its entries have in their addresses

	// recipe is what its figures share, and rows what they are of. Both are nil where the figures have no recipe.
	recipe *recipe.Figure
	rows   *measure.Frame
	// isReplayable is set where the recipe can be taken on other rows than those of the entries.
	isReplayable bool
	// basis is the column of the study from which a measure that is worked out has its filter, or nil.
	basis *quantity
	// ratio is set for mean(part / whole), which no recipe can express.
	ratio *ratio

	read     *phrase // its label
	replayed map[string]*entry
}

// entry is one number of a quantity.
type entry struct {
	at     address
	figure *evidence.Figure
	// isRounded is set for a number that the study has only as someone printed it.
	isRounded bool
	// ties is how many others share a rank, and so how many more places a list may give it.
	ties int
	// fault says why the rows give no figure.
	fault string
}

func (q *quantity) add(e *entry) {
	if q.byKey == nil {
		q.byKey = map[string]*entry{}
	}
	q.entries = append(q.entries, e)
	q.byKey[e.at.key()] = e
	for _, field := range e.at.fields() {
		if !slices.Contains(q.fields, field) {
			q.fields = append(q.fields, field)
		}
	}
}

// owner is the id of the quantity's table, chart or stat.
func (q *quantity) owner() string {
	id, _, _ := strings.Cut(q.id, ".")
	return id
}

func (q *quantity) filter() recipe.Filter {
	if q.recipe == nil {
		return nil
	}
	return q.recipe.Where
}

// without is the quantity's measure, to be worked out with no condition on a field.
func (q *quantity) without(field string) *quantity {
	wider := *q.recipe
	wider.Where = maps.Clone(wider.Where)
	delete(wider.Where, field)
	id := callFor(wider.Measure)
	return &quantity{id: id, unit: q.unit, show: q.show, recipe: &wider, rows: q.rows, isReplayable: true}
}

// countRows is how many of the quantity's rows are at an address.
func (q *quantity) countRows(at address) int {
	filter, ok := at.narrow(q.filter())
	if !ok || q.rows == nil {
		return 0
	}
	return len(q.rows.Select(filter))
}

// own finds the study's own figure at an address. The address may say more, such as a model's maker, if that leaves
// the same rows.
func (q *quantity) own(at address) *entry {
	needed := at.only(func(field string) bool { return slices.Contains(q.fields, field) })
	found := q.byKey[needed.key()]
	if found == nil || len(needed) == len(at) {
		return found
	}
	more := at.only(isRealField)
	fewer := more.only(needed.has)
	if len(more)-len(fewer) < len(at)-len(needed) {
		return nil // it has a name that says nothing of rows
	}
	if count := q.countRows(more); count == 0 || count != q.countRows(fewer) {
		return nil
	}
	return found
}

// covers reports whether the quantity has a figure at an address, or rows to make one from.
func (q *quantity) covers(at address) bool { return q.own(at) != nil || q.canReplay(at) }

func (q *quantity) canReplay(at address) bool {
	if !q.isReplayable || q.countRows(at) == 0 {
		return false
	}
	// A stat's filter is a part of what it says, so it must not be applied in silence.
	for field := range q.filter() {
		if q.kind == evidence.InStat && !at.has(field) {
			return false
		}
	}
	return true
}

// at gives the figure at an address, or nil.
func (q *quantity) at(at address) *entry {
	if found := q.own(at); found != nil {
		return found
	}
	if !q.canReplay(at) {
		return nil
	}
	if q.replayed == nil {
		q.replayed = map[string]*entry{}
	}
	if q.replayed[at.key()] == nil {
		q.replayed[at.key()] = q.replay(at)
	}
	return q.replayed[at.key()]
}

func (q *quantity) replay(at address) *entry {
	narrowed := *q.recipe
	narrowed.Where, _ = at.narrow(q.filter())
	estimate, faults := q.rows.Evaluate(&narrowed)
	if q.ratio != nil {
		estimate = evidence.Estimate{Value: q.ratio.mean(q.rows, narrowed.Where)}
	}

	replayed := &entry{at: at, figure: &evidence.Figure{Recipe: &narrowed, Estimate: estimate, Unit: q.unit}}
	if faults.HasErrors() {
		replayed.fault = faults[0].Message
	}
	return replayed
}

// isPlain reports whether the quantity is the value of a measure, and no difference or interval.
func (q *quantity) isPlain() bool {
	showsValue := q.show == "" || q.show == evidence.PartFraction
	return showsValue && q.recipe != nil && q.recipe.As == ""
}

// identity is equal for quantities that give the same values.
func (q *quantity) identity() string {
	if q.recipe == nil || !q.isReplayable {
		return q.id
	}
	return recipeKey(q.recipe)
}

func recipeKey(r *recipe.Figure) string {
	return r.Data + describeFilter(r.Where) + measureKey(r.Measure)
}

// measureKey is equal for measures that differ at most in their intervals.
func measureKey(m recipe.Measure) string {
	m.Level, m.Interval, m.Cluster, m.Range, m.Bounded = 0, "", recipe.Word{}, recipe.Range{}, false
	key, _ := json.Marshal(m) // a recipe is plain data
	return string(key)
}

// describe says what a column is held to.
func (q *quantity) describe() string {
	var account string
	switch {
	case q.kind == "" && q.recipe.Measure.Kind == measure.Formula.Name:
		account = q.id
	case q.kind == "":
		account = measure.Describe(q.recipe.Measure)
	case q.isReplayable:
		account = q.id + ", " + measure.Describe(q.recipe.Measure)
	default:
		return fmt.Sprintf("%s, “%s”", q.id, q.label)
	}
	if len(q.filter()) > 0 {
		account += " where " + describeFilter(q.filter())
	}
	if q.kind == "" {
		account += ", worked out from the rows"
	}
	return account
}
