package figures

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// Comparison is a tested difference with the figures and pairs behind it.
type Comparison struct {
	evidence.Comparison
	Def *study.Comparison

	Tested     *Figure
	Interval90 *Figure // the tested difference again, with the interval that a margin is judged by
	Pooled     Contrast
	ByTask     []Contrast // empty where rows are withheld or tasks are too many to list

	TaskPairs    []measure.Paired
	AttemptPairs []measure.Paired // brief ones

	TestsInStudy int // how many comparisons StudyP is corrected for

	Gates   []Gate // of its `claim`, and then of its `failIf`
	lacking int    // the tasks that only the baseline has a result on
}

// PassesOnlyAlone reports whether the test finds a difference before the study's correction, and not after it.
func (c *Comparison) PassesOnlyAlone() bool {
	return c.Outcome == evidence.Unclear && *c.Tested.P < evidence.Alpha && *c.StudyP >= evidence.Alpha
}

// OverTasks reports whether the evidence of the test is the tasks, and not the attempts.
func (c *Comparison) OverTasks() bool { return !c.Def.Test.Task.IsZero() }

// AveragesTasks reports whether the tested difference is the mean of each task's, and not that of all attempts.
func (c *Comparison) AveragesTasks() bool {
	return c.OverTasks() && !measure.TraitsOf(c.Def.Measure).LeavesOneOut
}

func (b *builder) addComparison(def *study.Comparison) {
	selected, ok := b.selectRows(&def.Figure)
	if !ok {
		return
	}
	ok = b.checkSides(def, selected)
	if !ok {
		return
	}
	c, ok := b.testDifference(def, selected)
	if !ok {
		return
	}

	if by := pairingFields(def, selected.versus); len(by) > 0 {
		c.Pairs = &evidence.Pairs{By: by}
	}
	var pairing sync.WaitGroup // on many rows, this takes as long as the pooled contrast
	pairing.Go(func() {
		c.pairTasks(selected)
		c.pairAttempts(selected)
	})
	c.Pooled = b.contrast(c, selected, pooledLabel(def.Measure))
	pairing.Wait()

	c.countLackingTasks(selected)
	if c.TakesWidened() {
		c.Widened90 = c.widened()
	}
	if c.OverTasks() {
		c.ByTask = b.taskContrasts(c, selected)
	}
	if !c.AveragesTasks() {
		c.Pooled.Difference = c.Tested
	}

	b.placeComparison(c)
	b.checkExpected(&def.Figure, []keyedFigure{{figure: c.Tested}})
	b.nameParts(c)
	c.Figure = c.Tested.ID
	b.result.Comparisons = append(b.result.Comparisons, c)
}

// pooledLabel names the line of a comparison that has all its rows.
func pooledLabel(m recipe.Measure) string {
	if m.Macro.IsZero() {
		return "All attempts, pooled"
	}
	return "Mean over “" + m.Macro.Text + "”"
}

// checkSides refuses sides that share rows, or that cannot be paired as the test needs.
func (b *builder) checkSides(def *study.Comparison, selected selection) bool {
	baseline := selected.frame.Select(selected.recipe().Baseline)
	for _, row := range selected.rows() {
		if _, shared := slices.BinarySearch(baseline, row); shared {
			message := fmt.Sprintf("the two sides of comparison %s share rows", def.ID)
			hint := fmt.Sprintf("in `where`, give %q a value that `versus` does not have", def.Versus[0].Field.Text)
			b.diags.Error(def.Pos, diag.CodeBadComparison, message, hint)
			return false
		}
	}
	if _, tasksDiffer := selected.versus[def.Test.Task.Text]; tasksDiffer {
		message := fmt.Sprintf("the two sides of comparison %s are different tasks, so they cannot be paired", def.ID)
		b.diags.Error(def.Pos, diag.CodeBadComparison, message, "add `over: attempts`")
		return false
	}
	return true
}

// testDifference starts a comparison with its tested difference.
func (b *builder) testDifference(def *study.Comparison, selected selection) (*Comparison, bool) {
	r := selected.recipe()
	r.Test = &def.Test
	if r.Measure.Interval != recipe.LeaveOneOut { // which can choose the test too
		r.Measure.Interval = "" // a test has its own interval, whatever the measure says of its own
	}
	tested, ok := b.supportingFigure(def, r, study.DifferenceUnit(def.Unit))
	if !ok {
		return nil, false
	}
	if tested.Value == nil {
		message := fmt.Sprintf("comparison %s has nothing that was measured on both sides", def.ID)
		hint := "check `where` and `versus`; if the sides ran different tasks, `over: attempts` compares them unpaired"
		b.diags.Error(def.Pos, diag.CodeNoValue, message, hint)
		return nil, false
	}
	tested.Supporting = false

	r.Measure.Level = evidence.EquivalenceLevel
	interval90, _ := b.supportingFigure(def, r, tested.Unit)
	interval90.show(evidence.PartCI)

	c := &Comparison{
		Comparison: evidence.Comparison{
			ID:       def.ID,
			Title:    def.Title.Text,
			Side:     b.sideName(def, r.Where),
			Baseline: b.sideName(def, r.Baseline),
			Claim:    def.Claim.Text,
			CI90:     interval90.CI,
			Polarity: def.Polarity,
		},
		Def:        def,
		Tested:     tested,
		Interval90: interval90,
	}
	if evidence.HasMargin(c.Claim) {
		c.Margin = &def.Margin
	}
	return c, true
}

// sideName names a side by its values of the fields in `versus`.
func (b *builder) sideName(def *study.Comparison, filter recipe.Filter) string {
	var parts []string
	for _, condition := range def.Versus {
		field := condition.Field.Text
		if values := filter[field]; len(values) > 0 {
			parts = append(parts, strings.Join(b.labels.Names(field, values), " or "))
		}
	}
	return strings.Join(parts, ", ")
}

// supportingFigure makes one of a comparison's numbers, which are in several units.
// The author's decimals are for the sides and their difference, and not for a change or a count of pairs.
func (b *builder) supportingFigure(c *study.Comparison, r recipe.Figure, unit string) (*Figure, bool) {
	def := c.Figure
	def.Unit = unit
	inOwnUnit := unit == c.Unit || unit == study.DifferenceUnit(c.Unit)
	if !inOwnUnit || r.PairBy != nil {
		def.Decimals = nil
	}

	f, ok := b.compute(&def, r)
	f.Supporting = true
	return f, ok
}

func (c *Comparison) pairTasks(selected selection) {
	if c.OverTasks() {
		c.TaskPairs, c.Unpaired = selected.frame.Differences(selected.recipe(), c.Def.Test.Task.Text)
		c.Tasks = len(c.TaskPairs)
	}
}

func (c *Comparison) pairAttempts(selected selection) {
	counts := c.Pairs
	if counts == nil {
		return
	}
	c.AttemptPairs = selected.frame.BriefDifferences(selected.recipe(), counts.By...)
	for _, pair := range c.AttemptPairs {
		counts.Add(pair.Difference)
	}
}

// pairingFields are the fields on which an attempt and its counterpart on the other side agree.
// There are none where attempts cannot be paired, or the measure says nothing of a single attempt.
func pairingFields(def *study.Comparison, versus recipe.Filter) []string {
	design := def.Data.Design
	tasksDiffer := versus[design.Task.Text] != nil
	if design.Repeat.IsZero() || tasksDiffer || measure.TraitsOf(def.Measure).NeedsSeveralRows {
		return nil
	}

	var fields []string
	for _, field := range slices.Concat(recipe.Given(design.Task, design.Repeat), design.Within) {
		if versus[field.Text] == nil {
			fields = append(fields, field.Text)
		}
	}
	return fields
}

// nameParts lets text name a comparison's figures, as in {{cost.baseline}}.
func (b *builder) nameParts(c *Comparison) {
	parts := map[string]*Figure{
		"":          c.Tested,
		".ci90":     c.Interval90,
		".side":     c.Pooled.Side,
		".baseline": c.Pooled.Baseline,
		".pooled":   c.Pooled.Difference,
		".change":   c.Pooled.Change,
		".lower":    c.Pooled.LowerPair,
		".higher":   c.Pooled.HigherPair,
	}
	for suffix, f := range parts {
		if f != nil {
			b.result.Named[c.ID+suffix] = f
		}
	}
}
