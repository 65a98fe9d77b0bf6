package measure

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// Kinds is the table of measures, in the order that messages list them. Each is defined in a kind_*.go file.
var Kinds = []*Kind{
	Count,
	Distinct,
	Rate,
	Share,
	PassAt,
	PassAll,
	Mean,
	Median,
	Quantile,
	Sum,
	Min,
	Max,
	Formula,
}

// Kind is all that the program knows about one kind of measure. Min is the smallest example.
type Kind struct {
	// Name is the measure's key in study.yaml, and its "kind" in evidence.json.
	Name string
	// Options are those that it takes. Each says whether it is required.
	Options []*Option
	// Unit is how its value is shown unless the author says otherwise.
	Unit string
	// Traits are what it is like before its options are set. TraitsOf takes those into account.
	Traits Traits

	// noun is what a sentence may call its value. Without one, that is a "figure".
	noun string
	// describe puts the measure into words that can stand inside a sentence.
	describe func(m recipe.Measure) string
	// estimate takes the measure on some rows. Most kinds make theirs with fromSample.
	estimate estimateFunc
	// counted lists the rows that it does not leave out. Without it, those are the rows of its sample.
	counted func(e estimator, rows []int32) []int32
	// omit takes it without each unit in turn. A kind that has no running sums has none.
	omit omitFunc
	// test compares two unpaired sets of attempts, and names its method. A kind need not have one.
	test func(e estimator, a, b side) (test stats.Test, method string)
	// hasExactInterval is set where the author may ask for Clopper and Pearson's interval.
	hasExactInterval bool
	// readsText is set where its field need not hold numbers.
	readsText bool
}

// Traits are what other packages ask about a measure, so that none of them needs to know the kinds by name.
type Traits struct {
	// CountsRows is set for a number of rows: those in which the field is true, or without a field all of them.
	CountsRows bool
	// CountsOutcomes is set for a share of successes, in which a missing outcome needs a rule.
	CountsOutcomes bool
	// Quantity is set where the field holds an amount, such as a cost, that the measure summarises.
	Quantity bool
	// Share is set where the value lies between 0 and 1 by its nature.
	Share bool
	// ShareOfShares is set where the value is a share if the field holds shares, so its interval can be cut to 0..1.
	ShareOfShares bool
	// Tally is set where the measure adds up what happened, and so estimates nothing.
	Tally bool
	// NeedsSeveralRows is set where the measure says nothing of a single attempt.
	NeedsSeveralRows bool
	// AveragesTasks is set where the value is a mean over tasks, and a task's attempts are taken for repeats.
	AveragesTasks bool
	// HasTerms is set where the measure reads no field, and is made of other measures.
	HasTerms bool

	// The options decide these, so only TraitsOf sets them.

	// OutcomePerRow is set where each row is one success or failure, and not a count of them.
	OutcomePerRow bool
	// CountsGroups is set where n is a number of groups of rows, and not of attempts.
	CountsGroups bool
	// LeavesOneOut is set where the interval and the test come from leaving out each unit in turn. The difference that
	// is tested over tasks is then that of the two figures, and not the mean of each task's.
	LeavesOneOut bool
	// CanLeaveOneOut is set where the measure takes `interval: leave-one-out`.
	CanLeaveOneOut bool
	// Testable is set where the measure has an interval and running sums, so that entrants can be tested on it.
	Testable bool
}

// KindNamed finds a kind in the table. It gives nil for an unknown name.
func KindNamed(name string) *Kind {
	for _, kind := range Kinds {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

// KindNames lists the name of every kind.
func KindNames() []string {
	return KindNamesWhere(func(*Kind) bool { return true })
}

// KindNamesWhere lists the names of the kinds that meet a condition.
func KindNamesWhere(meets func(*Kind) bool) []string {
	var names []string
	for _, kind := range Kinds {
		if meets(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// Takes reports whether an option goes with the kind.
func (k *Kind) Takes(option *Option) bool { return slices.Contains(k.Options, option) }

// HasTest reports whether two values of the kind can be compared over attempts. Any kind can be compared over tasks.
func (k *Kind) HasTest() bool { return k.test != nil }

// TraitsOf says what a measure is like, with its options. One of an unknown kind has no traits.
func TraitsOf(m recipe.Measure) Traits {
	kind := KindNamed(m.Kind)
	if kind == nil {
		return Traits{}
	}
	traits := kind.traitsWith(&m)
	hasSums := m.AllLeaves(func(leaf recipe.Measure) bool {
		kind := KindNamed(leaf.Kind)
		return kind != nil && kind.omit != nil
	})
	hasInterval := m.Interval != recipe.NoInterval && (m.Per.IsZero() || traits.LeavesOneOut)
	traits.Testable = traits.CanLeaveOneOut && hasSums && hasInterval
	return traits
}

// WhyUntestable ends the sentence "Ranks have no range, since", for a valid measure that is not Testable.
func WhyUntestable(m recipe.Measure) string {
	lacksSums := func(leaf recipe.Measure) bool { return KindNamed(leaf.Kind).omit == nil }
	switch i := slices.IndexFunc(m.Leaves(), lacksSums); {
	case i >= 0:
		return "a score that uses “" + m.Leaves()[i].Kind + "” has no standard error to test entrants by"
	case KindNamed(m.Kind).Traits.Tally && m.Per.IsZero():
		return "a " + m.Kind + " adds up what happened, and has no interval"
	}
	return "the study gives this score no interval"
}

// traitsWith is for estimators. They cannot look a kind up, since the table refers to them.
func (k *Kind) traitsWith(m *recipe.Measure) Traits {
	traits := k.Traits
	traits.OutcomePerRow = traits.CountsOutcomes && m.Of.IsZero()
	traits.CountsGroups = !m.Any.IsZero()
	hasNoOtherRule := traits.HasTerms || !m.Weight.IsZero() || !m.Macro.IsZero() || len(m.UpTo) > 0
	traits.LeavesOneOut = hasNoOtherRule || (!m.Per.IsZero() && m.Interval == recipe.LeaveOneOut)
	if m.Bounded {
		traits.Share = true
	}
	if !m.Per.IsZero() {
		traits.Tally = false // a total divided by another is an estimate
	}
	if !m.Per.IsZero() && traits.LeavesOneOut {
		traits.ShareOfShares = true
	}
	traits.CanLeaveOneOut = k.omit != nil && !traits.Tally
	return traits
}

// Describe puts a measure into words, such as "the mean of “cost”".
func Describe(m recipe.Measure) string {
	kind := KindNamed(m.Kind)
	if kind == nil {
		return "an unknown measure"
	}

	text := kind.describe(m) + describeTerms(m)
	if len(m.UpTo) > 0 {
		text += ", counting a success only where " + lists.Join(m.UpTo, " and ", describeLimit)
	}
	if !m.Weight.IsZero() {
		text += ", with each row weighted by " + quoted(m.Weight)
	}
	if !m.Macro.IsZero() {
		text += ", taken for each " + quoted(m.Macro) + " and then averaged"
	}
	return text
}

// Noun is what a sentence calls the value of a measure: "rate" or "mean", or "figure" where no word is plainer.
func Noun(m recipe.Measure) string {
	kind := KindNamed(m.Kind)
	if kind == nil || kind.noun == "" {
		return "figure"
	}
	return kind.noun
}

// quoted is a field's name as a description has it.
func quoted(field recipe.Word) string { return "“" + field.Text + "”" }

// describeQuotient describes a measure that divides the sum of one field by the sum of another.
func describeQuotient(dividend, divisor recipe.Word) string {
	return "the sum of " + quoted(dividend) + " divided by the sum of " + quoted(divisor)
}
