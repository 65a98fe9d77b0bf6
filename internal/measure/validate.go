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
func Validate(m recipe.Measure, written ...*Option) []Fault { return validate(&m, written) }

func validate(m *recipe.Measure, written []*Option) []Fault {
	kind := KindNamed(m.Kind)
	if kind == nil {
		return []Fault{incomplete(m, "kind")}
	}

	faults := slices.Concat(kind.incompleteParts(m), kind.strayOptions(m, written), kind.conflicts(m))
	if !kind.Traits.HasTerms {
		return faults
	}
	faults = append(faults, formulaFaults(m)...)
	for _, name := range m.TermNames() {
		if len(faults) == 0 {
			faults = Validate(m.Terms[name])
		}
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
	if m.Field.IsZero() != k.Traits.HasTerms && !k.Traits.CountsRows {
		faults = append(faults, incomplete(m, "field"))
	}
	if len(m.Terms) > 0 && !k.Traits.HasTerms {
		faults = append(faults, incomplete(m, "terms"))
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

// conflict is a way in which the parts of a measure can contradict one another.
type conflict struct {
	isFound bool
	fault   Fault
}

// conflicts finds the parts of a measure that contradict one another.
func (k *Kind) conflicts(m *recipe.Measure) []Fault {
	return slices.Concat(k.optionConflicts(m), k.intervalConflicts(m), k.missingConflicts(m))
}

// found lists the faults of those conflicts that the measure has.
func found(conflicts []conflict) (faults []Fault) {
	for _, c := range conflicts {
		if c.isFound {
			faults = append(faults, c.fault)
		}
	}
	return faults
}

func (k *Kind) optionConflicts(m *recipe.Measure) []Fault {
	hasOf, hasAny, isClustered := !m.Of.IsZero(), !m.Any.IsZero(), !m.Cluster.IsZero()
	if !hasAny && !isClustered && m.Weight.IsZero() {
		return nil // as for most of a study's figures, which are spared the wording below
	}
	return found([]conflict{
		{hasAny && (hasOf || isClustered), Fault{
			Key:     Any.Name,
			Message: "`any` does not go with `of` or `cluster`",
			Hint:    "`any` already counts each group once",
		}},
		{!m.Weight.IsZero() && (hasOf || hasAny), Fault{
			Key:     Weight.Name,
			Message: "`weight` does not go with `of` or `any`",
			Hint:    "make each row's share a field, and use {mean: share, weight: " + m.Weight.Text + ", unit: rate}",
		}},
		{isClustered && k.Takes(Per) && m.Per.IsZero(), Fault{
			Key:     Cluster.Name,
			Message: "`cluster` does not go with a `sum` that has no `per`",
			Hint:    "a total has no interval; remove `cluster`",
		}},
	})
}

func (k *Kind) intervalConflicts(m *recipe.Measure) []Fault {
	if m.Interval == "" {
		return nil
	}
	isExact := m.Interval == recipe.ClopperPearson
	return found([]conflict{
		{isExact && (!k.hasExactInterval || !m.Cluster.IsZero() || !m.Weight.IsZero()), Fault{
			Key:     "interval",
			Message: "Clopper-Pearson is for a rate without `cluster` or `weight`",
			Hint:    "remove `interval`",
		}},
		{isExact && !m.Macro.IsZero(), Fault{
			Key:     "interval",
			Message: "Clopper-Pearson is for a fraction, and an average over `macro` is not one",
			Hint:    "remove `interval`",
		}},
		{m.Interval == recipe.LeaveOneOut && !k.traitsWith(m).CanLeaveOneOut, Fault{
			Key:     "interval",
			Message: "leaving one out gives no interval for `" + k.Name + "`",
			Hint:    "remove `interval`; this one is for rates, means, pass@k, pass^k, formulas and a `sum` with `per`",
		}},
	})
}

func (k *Kind) missingConflicts(m *recipe.Measure) []Fault {
	if m.Missing == "" {
		return nil
	}
	hasFailures := k.Traits.CountsOutcomes || k.Traits.CountsRows
	if k.Traits.HasTerms {
		return []Fault{{
			Key:     "missing",
			Message: "`missing` does not go with `formula`",
			Hint:    "give it to the measures that the formula names",
		}}
	}
	return found([]conflict{{m.Missing == recipe.MissingFail && !hasFailures, Fault{
		Key:     "missing",
		Message: "`" + k.Name + "` has no failures to count a missing value among",
		Hint:    "to count it as 0, define a field such as `score ?? 0` and measure that",
	}}})
}
