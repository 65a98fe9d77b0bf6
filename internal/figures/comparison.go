package figures

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

const mostTasksListed = 1000

// Comparison is a tested difference with the figures and pairs behind it.
type Comparison struct {
	evidence.Comparison
	Def *study.Comparison

	Tested, Interval90 *Figure
	Pooled             Contrast
	ByTask             []Contrast // empty where rows are withheld or tasks are too many to list

	TaskPairs, AttemptPairs []measure.Paired
}

// Contrast is the two sides over some rows. Change is nil for rates, and the pairs where attempts are not paired.
type Contrast struct {
	Name                                                      string
	Side, Baseline, Difference, Change, LowerPair, HigherPair *Figure
}

// Headline is the figure that words about the contrast name: the change where there is one, else the difference.
func (c Contrast) Headline() *Figure {
	if c.Change != nil && c.Change.Value != nil {
		return c.Change
	}
	return c.Difference
}

func (b *builder) comparison(def *study.Comparison) {
	s, ok := b.selection(&def.Figure)
	if !ok || !b.sidesAreSound(def, s) {
		return
	}
	c := &Comparison{Def: def, Comparison: evidence.Comparison{ID: def.ID, Title: def.Title.Text, Claim: def.Claim.Text}}
	r := s.recipe()
	c.Side, c.Baseline = b.sideName(def, r.Where), b.sideName(def, r.Baseline)
	r.Test, r.Measure.Interval = &def.Test, "" // a test has its own interval, whatever the measure says of its own
	if c.Tested, ok = b.figureIn(def, r, study.DifferenceUnit(def.Unit)); !ok {
		return
	}
	if c.Tested.Value == nil {
		b.diags.Error(def.Pos, diag.CodeNoValue, fmt.Sprintf("comparison %s has nothing that was measured on both sides", def.ID), "check `where` and `versus`; if the sides ran different tasks, `over: attempts` compares them unpaired")
		return
	}
	r.Measure.Level = evidence.EquivalenceLevel
	c.Interval90, _ = b.figureIn(def, r, c.Tested.Unit)
	c.Interval90.show(evidence.PartCI)
	c.CI90, c.Tested.Supporting = c.Interval90.CI, false
	b.pair(c, s)
	c.Pooled = b.contrast(c, s, "All attempts, pooled")
	if task := def.Test.Task; !task.IsZero() && def.Data.Publish != recipe.PublishNone && len(c.TaskPairs) <= mostTasksListed {
		rank := b.Labels.ranks(s.frame, task.Text)
		tasks := make([]category, len(c.TaskPairs))
		for i, pair := range c.TaskPairs {
			tasks[i] = rank(pair.Values[0])
		}
		slices.SortStableFunc(tasks, byRank)
		for _, task := range tasks {
			c.ByTask = append(c.ByTask, b.contrast(c, s.within(task), task.name))
		}
	}
	if def.Test.Task.IsZero() {
		c.Pooled.Difference = c.Tested
	}
	b.comparisonTable(c)
	b.expect(def.Expect, def.Data, []cell{{figure: c.Tested}}, 0)
	c.Figure, b.Comparisons = c.Tested.ID, append(b.Comparisons, c)
	for suffix, figure := range map[string]*Figure{
		"": c.Tested, ".ci90": c.Interval90, ".side": c.Pooled.Side, ".baseline": c.Pooled.Baseline, ".pooled": c.Pooled.Difference,
		".change": c.Pooled.Change, ".lower": c.Pooled.LowerPair, ".higher": c.Pooled.HigherPair,
	} {
		if figure != nil {
			b.Named[def.ID+suffix] = figure
		}
	}
}

func (b *builder) sidesAreSound(def *study.Comparison, s selection) bool {
	r := s.recipe()
	baseline := s.frame.Select(r.Baseline)
	for _, row := range s.frame.Select(r.Where) {
		if _, shared := slices.BinarySearch(baseline, row); shared {
			b.diags.Error(def.Pos, diag.CodeBadComparison, fmt.Sprintf("the two sides of comparison %s share rows", def.ID),
				fmt.Sprintf("in `where`, give %q a value that `versus` does not have", def.Versus[0].Field.Text))
			return false
		}
	}
	if _, changed := s.versus[def.Test.Task.Text]; changed {
		b.diags.Error(def.Pos, diag.CodeBadComparison, fmt.Sprintf("comparison %s sets tasks against one another, so they cannot be paired", def.ID), "add `over: attempts`")
		return false
	}
	return true
}

func (b *builder) sideName(def *study.Comparison, filter recipe.Filter) string {
	var parts []string
	for _, condition := range def.Versus {
		field := condition.Field.Text
		if values := filter[field]; len(values) > 0 {
			parts = append(parts, strings.Join(b.Labels.Names(field, values), " or "))
		}
	}
	return strings.Join(parts, ", ")
}

// figureIn makes one of a comparison's numbers, which are in several units.
func (b *builder) figureIn(c *study.Comparison, r recipe.Figure, unit string) (*Figure, bool) {
	def := c.Figure
	if def.Unit = unit; unit != c.Unit && unit != study.DifferenceUnit(c.Unit) || r.PairBy != nil {
		def.Decimals = nil
	}
	figure, ok := b.figure(&def, r)
	figure.Supporting, figure.Place = true, evidence.Place{Kind: evidence.InTable, ID: c.ID}
	return figure, ok
}

func (b *builder) pair(c *Comparison, s selection) {
	design, r := c.Def.Data.Design, s.recipe()
	if task := c.Def.Test.Task; !task.IsZero() {
		c.TaskPairs, c.Unpaired = s.frame.Differences(r, task.Text)
		c.Tasks = len(c.TaskPairs)
	}
	// These measures say nothing of a single attempt.
	if design.Repeat.IsZero() || slices.Contains([]string{recipe.PassAt, recipe.PassAll, recipe.Share, recipe.Distinct}, r.Measure.Kind) {
		return
	}
	by := slices.DeleteFunc(recipe.Texts(slices.Concat(recipe.Given(design.Task, design.Repeat), design.Within)), func(field string) bool { return s.versus[field] != nil })
	if s.versus[design.Task.Text] != nil || len(by) == 0 {
		return
	}
	c.AttemptPairs, _ = s.frame.Differences(r, by...)
	c.Pairs = &evidence.Pairs{By: by}
	for _, pair := range c.AttemptPairs {
		switch {
		case pair.Difference < 0:
			c.Lower++
		case pair.Difference > 0:
			c.Higher++
		default:
			c.Tied++
		}
	}
}

func (b *builder) contrast(c *Comparison, s selection, name string) Contrast {
	r := s.recipe()
	r.Measure.Interval = recipe.NoInterval // the comparison's own interval is the one to read
	side := func(where recipe.Filter) *Figure {
		figure, _ := b.figureIn(c.Def, recipe.Figure{Data: r.Data, Where: maps.Clone(where), Measure: r.Measure}, c.Def.Unit)
		return figure
	}
	against := func(as, unit string, pairBy []string) *Figure {
		r.As, r.PairBy = as, pairBy
		figure, _ := b.figureIn(c.Def, r, unit)
		if pairBy != nil {
			figure.Show = evidence.PartFraction
			figure.Display, _ = figure.Part(evidence.PartFraction)
		}
		return figure
	}
	contrast := Contrast{Name: name, Side: side(r.Where), Baseline: side(r.Baseline), Difference: against(recipe.AsDifference, c.Tested.Unit, nil)}
	if c.Tested.Unit != units.Points {
		contrast.Change = against(recipe.AsChange, units.Change, nil)
	}
	if c.Pairs != nil {
		contrast.LowerPair, contrast.HigherPair = against(recipe.AsLower, units.Count, c.By), against(recipe.AsHigher, units.Count, c.By)
	}
	return contrast
}
