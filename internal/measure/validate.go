package measure

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// Fault is one reason why a measure cannot be taken.
type Fault struct {
	// Key is the part of the measure that is wrong, as evidence.json spells it: "kind", "level", "per".
	Key string
	// Incomplete is set where that part is absent or out of range. Otherwise it does not go with the rest.
	Incomplete    bool
	Message, Hint string
}

// Validate lists the faults of a measure, the incomplete parts first. Every measure passes through it before it
// is taken, whether it comes from study.yaml or from someone else's evidence, so estimators check none of this.
//
// written may list options that the author wrote, for those whose values did not reach the recipe.
func Validate(m recipe.Measure, written ...*Option) []Fault {
	var faults []Fault
	for _, leaf := range m.Leaves() {
		kind := KindNamed(leaf.Kind)
		if kind == nil {
			faults = append(faults, incomplete(&leaf, "kind"))
			continue
		}
		faults = append(faults, kind.incompleteParts(&leaf)...)
		faults = append(faults, kind.strayOptions(&leaf, written)...)
		faults = append(faults, kind.conflicts(&leaf)...)
	}
	return faults
}

func incomplete(m *recipe.Measure, key string) Fault {
	return Fault{
		Key:        key,
		Incomplete: true,
		Message:    fmt.Sprintf("the measure %q is unknown or incomplete", m.Kind),
		Hint:       fmt.Sprintf("give `%s` a value that it can have", key),
	}
}

func (k *Kind) incompleteParts(m *recipe.Measure) []Fault {
	var faults []Fault
	if m.Field.IsZero() && !k.Traits.CountsRows {
		faults = append(faults, incomplete(m, "field"))
	}
	for _, option := range Options {
		isSet, inRange := option.stateIn(m)
		isNeeded := option.Required && k.Takes(option)
		if (isSet || isNeeded) && !inRange {
			faults = append(faults, incomplete(m, option.Name))
		}
	}
	if !isFraction(m.Level) {
		faults = append(faults, incomplete(m, "level"))
	}
	if m.Interval != "" && !slices.Contains(recipe.Intervals, m.Interval) {
		faults = append(faults, incomplete(m, "interval"))
	}
	if m.Missing != "" && !slices.Contains(recipe.MissingRules, m.Missing) {
		faults = append(faults, incomplete(m, "missing"))
	}
	return faults
}

// strayOptions finds the options that are for other kinds.
func (k *Kind) strayOptions(m *recipe.Measure, written []*Option) []Fault {
	var faults []Fault
	for _, option := range Options {
		isSet, _ := option.stateIn(m)
		isGiven := isSet || slices.Contains(written, option)
		if !isGiven || k.Takes(option) {
			continue
		}

		takers := KindNamesWhere(func(other *Kind) bool { return other.Takes(option) })
		faults = append(faults, Fault{
			Key:     option.Name,
			Message: fmt.Sprintf("`%s` does not go with `%s`", option.Name, k.Name),
			Hint:    fmt.Sprintf("`%s` is for %s", option.Name, diag.Enumerate(takers, len(takers))),
		})
	}
	return faults
}

// conflicts finds the parts of a measure that contradict one another.
func (k *Kind) conflicts(m *recipe.Measure) []Fault {
	var faults []Fault
	isClustered := !m.Cluster.IsZero()
	if !m.Any.IsZero() && (!m.Of.IsZero() || isClustered) {
		faults = append(faults, Fault{
			Key:     Any.Name,
			Message: "`any` does not go with `of` or `cluster`",
			Hint:    "`any` already counts each group once",
		})
	}
	isWeighted := !m.Weight.IsZero()
	if isWeighted && (!m.Of.IsZero() || !m.Any.IsZero()) {
		faults = append(faults, Fault{
			Key:     Weight.Name,
			Message: "`weight` does not go with `of` or `any`",
			Hint:    "make each row's share a field, and use {mean: share, weight: " + m.Weight.Text + ", unit: rate}",
		})
	}
	if m.Interval == recipe.ClopperPearson && (!k.hasExactInterval || isClustered || isWeighted) {
		faults = append(faults, Fault{
			Key:     "interval",
			Message: "Clopper-Pearson is for a rate without `cluster` or `weight`",
			Hint:    "remove `interval`",
		})
	}

	hasFailures := k.Traits.CountsOutcomes || k.Traits.CountsRows
	if m.Missing == recipe.MissingFail && !hasFailures {
		faults = append(faults, Fault{
			Key:     "missing",
			Message: fmt.Sprintf("`%s` has no failures to count a missing value among", k.Name),
			Hint:    "to count it as 0, define a field such as `score ?? 0` and measure that",
		})
	}
	return faults
}
