package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/units"
)

func (a *auditor) smallN() (ran bool) {
	var order []evidence.Place
	small := map[evidence.Place][]*figures.Figure{}
	for _, f := range a.Figures.Figures {
		if f.Recipe == nil {
			continue
		}
		ran = true
		if !f.Directional {
			continue
		}
		subject := evidence.Place{Kind: f.Place.Kind, ID: f.Place.ID}
		if small[subject] == nil {
			order = append(order, subject)
		}
		small[subject] = append(small[subject], f)
	}
	for _, subject := range order {
		affected := small[subject]
		message := fmt.Sprintf("In %s %s, one or two values are all that stands behind %s.", subject.Kind, subject.ID, units.Plural(len(affected), "figure"))
		if subject.Kind == evidence.InStat {
			message = fmt.Sprintf("Stat %s rests on %s.", subject.ID, units.Plural(affected[0].Basis, "value"))
		}
		a.find(subject.ID, affected[0].Pos, message, "Such a figure is marked as directional. Add attempts, or pool more rows, before you lean on it.").Figures = idsOf(affected)
	}
	return ran
}

func (a *auditor) typedNumbers() bool {
	seen := map[string]bool{}
	for _, typed := range a.Typed {
		if seen[typed.Text] {
			continue
		}
		seen[typed.Text] = true
		if !a.isResult(typed) {
			a.find(typed.Text, typed.Pos, fmt.Sprintf("The text says %s, which is no figure of this study.", typed.Text),
				fmt.Sprintf(`Write {{stat-id}}, so that the number follows the rows. If it is not a result, write {{"%s"}}.`, typed.Text))
		}
	}
	return true
}

func (a *auditor) isResult(typed prose.Typed) bool {
	if slices.ContainsFunc(a.Figures.Figures, func(f *figures.Figure) bool { return prints(typed.Printed, &f.Figure) }) {
		return true
	}
	for _, c := range a.Figures.Comparisons {
		if (c.Margin != nil && typed.Holds(*c.Margin, c.Tested.Unit)) || (c.Pairs != nil && typed.HoldsFraction(float64(c.Tied), float64(len(c.AttemptPairs)))) {
			return true
		}
	}
	for _, set := range a.Sets {
		for _, step := range set.Steps {
			if before := float64(step.Rows + step.Removed); typed.HoldsFraction(float64(step.Removed), before) || typed.HoldsFraction(float64(step.Rows), before) {
				return true
			}
		}
	}
	return false
}

// prints reports whether a typed number is the figure's value, fraction or bound. Prose gives the sign in words: "63.8% below".
func prints(typed units.Printed, f *evidence.Figure) bool {
	if f.Value == nil {
		return false
	}
	if typed.HasFraction {
		if f.K == nil && f.N != nil && f.Unit == units.Count {
			return typed.HoldsFraction(*f.Value, *f.N)
		}
		return f.K != nil && f.N != nil && typed.HoldsFraction(*f.K, *f.N)
	}
	// A cost of 0.4 is not "40%", nor a ratio of 1.6 "$1.60".
	if typed.Unit != f.Unit && (typed.Unit != units.Rate || !slices.Contains([]string{units.Change, units.Points, units.Score}, f.Unit)) {
		return false
	}
	values := []float64{*f.Value}
	if f.CI != nil && !f.Directional {
		values = append(values, f.CI[:]...)
	}
	unsigned := typed.Value >= 0 && typed.Text[0] != '+'
	return slices.ContainsFunc(values, func(value float64) bool {
		return typed.Holds(value, f.Unit) || (unsigned && typed.Holds(math.Abs(value), f.Unit))
	})
}
