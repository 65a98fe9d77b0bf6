package profile

import (
	"slices"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// OutcomeKind is what an outcome gives for each row.
type OutcomeKind int

// The kinds of outcome.
const (
	Verdict  OutcomeKind = iota // a pass or a failure
	Score                       // a number
	Fraction                    // passes, and what they are out of
	Wide                        // one value in each of several columns, which are setups, tasks or repeats
)

// Outcome is one way to read how each attempt went.
type Outcome struct {
	Name    string // as --outcome takes it
	Kind    OutcomeKind
	Points  float64
	Fields  []*Column
	Formula string                       // "" where the first field serves as it is
	Value   func(row int32) scalar.Value // 1 or 0 for a verdict
	Passes  []scalar.Value               // of a field of words
	IsGuess bool                         // its points say that it matters, and not that more is better
	Unsure  []scalar.Value               // words that may be passes too
}

// Reads reports whether a field is one of the outcome's.
func (o *Outcome) Reads(c *Column) bool { return slices.Contains(o.Fields, c) }

// Total adds up an outcome over the rows that have it.
func (o *Outcome) Total(rows []int32) (sum, count float64) {
	for _, row := range rows {
		value, ok := o.Value(row).AsNumber()
		sum += value
		if ok && o.Kind == Fraction {
			count += o.Fields[1].Number(row)
		} else if ok {
			count++
		}
	}
	return sum, count
}

// ListOutcomes lists what the names and values of a table's fields allow, before anything is known of its design.
func (t *Table) ListOutcomes() (outcomes []*Outcome) {
	fields := lists.Where(t.Columns, func(c *Column) bool {
		return c.Origin == Own && len(c.Values()) > 0 && !c.context.Has("summary", "stats", "totals")
	})
	for _, c := range fields {
		switch {
		case c.IsTruth():
			outcomes = append(outcomes, truthOutcome(c))
		case c.IsNumber():
			outcomes = append(outcomes, scoreOutcome(c))
		default:
			outcomes = append(outcomes, lists.Given(wordsOutcome(c))...)
		}
	}
	return slices.Concat(outcomes, countOutcomes(fields), wideOutcomes(outcomes))
}

// LikeliestOutcome has no points, and no fields, where the table has none.
func (t *Table) LikeliestOutcome() *Outcome {
	return lists.Best(append([]*Outcome{{}}, t.ListOutcomes()...), func(o *Outcome) float64 { return o.Points })
}

// HasOutcome reports whether the table has a convincing one.
func (t *Table) HasOutcome() bool { return t.LikeliestOutcome().Points >= Convincing }

// HoldsSums reports whether the rows have counts, rates or means of results, and no verdict.
func (t *Table) HoldsSums() bool {
	likeliest := t.LikeliestOutcome()
	hasVerdict := likeliest.Kind == Verdict && likeliest.Points >= Convincing
	return likeliest.Kind == Fraction || (slices.ContainsFunc(t.Columns, (*Column).IsSum) && !hasVerdict)
}

// namePoints are those of a name that has one of the words: all of them for "passed", and fewer for "lint_passed".
func (c *Column) namePoints(points float64, words ...string) float64 {
	name := c.Words
	if len(name.Without(wholeWords...)) == 0 { // as in score.value
		name = slices.Concat(c.context, c.Words)
	}
	isGoldAnswer := len(name) == 2 && name[0] == "correct" && name.Has("answer", "option", "label", "choice")
	switch {
	case !name.Has(words...), name.Has(givenWords...), isGoldAnswer:
		return 0
	case name.Has(sideWords...):
		return Unnamed
	case len(name.Without(wholeWords...).Without(words...)) > 0, c.HasTwin():
		return max(points+forQualified, vaguelyNamed)
	case len(c.context.Without(wholeWords...)) > 0:
		return points + forNested
	}
	return points
}

func truthOutcome(c *Column) *Outcome {
	right := max(
		c.namePoints(PlainVerdict, rightWords...),
		c.namePoints(likelyVerdict, successWords...),
		c.namePoints(likelyVerdict, slices.Concat(scoreWords, verdictWords)...),
		ranPoints(c),
		c.namePoints(vaguelyNamed, "status"),
	)
	wrong := c.namePoints(likelyVerdict, wrongWords...)
	o := &Outcome{Name: c.Name, Kind: Verdict, Points: max(right, wrong, Unnamed), Fields: []*Column{c}, Value: c.At}

	isOtherFlag := o.Points == Unnamed && (c.IsAftermath() || c.NameLeaning()[AsRepeat] > 0)
	isMishapFlag := mishap.IsMarker(c.Name) && right == 0 && wrong < Convincing
	if isOtherFlag || isMishapFlag {
		o.Points = 0
	}

	isNegated := c.Says("not", "no", "non") != (wrong > right)
	if isNegated {
		o.Formula = "not " + c.Expression()
		o.Value = passWhere(func(row int32) bool { return !c.IsTrueAt(row) }, c)
	}
	return o
}

// ranPoints are those of a bare "ok". With another word, as in style_ok, it may be any check.
func ranPoints(c *Column) float64 {
	points := c.namePoints(Convincing, ranWords...)
	if len(c.Words.Without(wholeWords...)) > 1 {
		return min(points, Unnamed)
	}
	return points
}

// passWhere gives the verdict of a test, which is missing where one of the fields is.
func passWhere(test func(row int32) bool, fields ...*Column) func(int32) scalar.Value {
	return func(row int32) scalar.Value {
		if !lists.All(fields, func(c *Column) bool { return c.Has(row) }) {
			return scalar.Value{}
		}
		return scalar.OfBool(test(row))
	}
}

func scoreOutcome(c *Column) *Outcome {
	return &Outcome{Name: c.Name, Kind: Score, Points: c.scorePoints(), Fields: []*Column{c}, Value: c.At}
}

func (c *Column) scorePoints() float64 {
	named := max(
		c.namePoints(PlainScore, scoreWords...),
		c.namePoints(Convincing, slices.Concat(rightWords, verdictWords)...),
	)
	switch {
	case c.IsSpending(), c.Says(givenWords...):
		return 0
	case named > 0:
		return named
	case c.isShare():
		return unnamedShare
	case NamesModel(c.Name):
		return Faint
	}
	hasUnit := guess.Unit(c.Words) != units.Score
	isID := c.IsWhole() && c.NameLeaning() != Leaning{}
	isRowNumber := c.IsCounter() && 2*len(c.Values()) > c.table.Len()
	if hasUnit || isID || isRowNumber || c.IsTime() {
		return 0
	}
	return Faint
}
