package figures

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

const (
	// MostTasksDrawn keeps a comparison's chart readable. Where a file lists every task, its table stops there too.
	MostTasksDrawn = 40
	// mostTasksListed bounds the table otherwise, since each task adds up to six figures to the study.
	mostTasksListed = 1000
)

// Contrast is the two sides of a comparison over some rows: those of one task, or all of them.
type Contrast struct {
	Name           string
	Side, Baseline *Figure
	Difference     *Figure
	Change         *Figure // nil for rates

	// These count the pairs of attempts in which the side is lower or higher, and are nil where there are no pairs.
	LowerPair, HigherPair *Figure
}

// Headline is the figure that words about the contrast name: the change where there is one, else the difference.
func (c Contrast) Headline() *Figure {
	if c.Change != nil && c.Change.Value != nil {
		return c.Change
	}
	return c.Difference
}

// taskContrasts has a contrast for each task that both sides ran, in the order of their labels.
func (b *builder) taskContrasts(c *Comparison, selected selection) []Contrast {
	most := mostTasksListed
	if b.study.Rules.ListsTasksInFiles {
		most = MostTasksDrawn
	}
	if c.Def.Data.Publish == recipe.PublishNone || len(c.TaskPairs) > most {
		return nil
	}
	order := b.labels.orderOf(selected.frame, c.Def.Test.Task.Text)
	tasks := make([]category, len(c.TaskPairs))
	for i, pair := range c.TaskPairs {
		tasks[i] = order.category(pair.Values[0])
	}
	slices.SortStableFunc(tasks, byRank)

	var contrasts []Contrast
	for _, task := range tasks {
		contrasts = append(contrasts, b.contrast(c, selected.within(task), task.name))
	}
	return contrasts
}

func (b *builder) contrast(c *Comparison, selected selection, name string) Contrast {
	r := selected.recipe()
	r.Measure.Interval = recipe.NoInterval // the comparison's own interval is the one to read

	contrast := Contrast{
		Name:       name,
		Side:       b.oneSide(c, r, r.Where),
		Baseline:   b.oneSide(c, r, r.Baseline),
		Difference: b.againstBaseline(c, r, recipe.AsDifference, c.Tested.Unit),
	}
	if c.Tested.Unit != units.Points {
		contrast.Change = b.againstBaseline(c, r, recipe.AsChange, units.Change)
	}
	if c.Pairs != nil {
		contrast.LowerPair = b.countPairs(c, r, recipe.AsLower)
		contrast.HigherPair = b.countPairs(c, r, recipe.AsHigher)
	}
	return contrast
}

// oneSide takes the recipe's measure on the rows of one side alone.
func (b *builder) oneSide(c *Comparison, r recipe.Figure, side recipe.Filter) *Figure {
	alone := recipe.Figure{Data: r.Data, Where: maps.Clone(side), Measure: r.Measure}
	f, _ := b.supportingFigure(c.Def, alone, c.Def.Unit)
	return f
}

func (b *builder) againstBaseline(c *Comparison, r recipe.Figure, as, unit string) *Figure {
	r.As = as
	f, _ := b.supportingFigure(c.Def, r, unit)
	return f
}

// countPairs counts the pairs in which the side is lower, or higher, and shows them out of all pairs: "3/24".
func (b *builder) countPairs(c *Comparison, r recipe.Figure, as string) *Figure {
	r.PairBy = c.By
	f := b.againstBaseline(c, r, as, units.Count)
	f.show(evidence.PartFraction)
	return f
}
