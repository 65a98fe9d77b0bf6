package profile

import (
	"slices"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// wordsOutcome reads a field such as PASS, FAIL and TIMEOUT, or returns nil.
func wordsOutcome(c *Column) *Outcome {
	const mostUnknown = 6
	sorted := c.verdicts()
	passes, failures := c.valuesAmong(sorted.Passes), c.valuesAmong(sorted.Failures)
	unknown := lists.Without(c.valuesAmong(sorted.Others), IsMishapWord)
	unsure := lists.Where(unknown, mentionsPass)
	points := max(
		c.namePoints(PlainScore, resultWords...),
		c.namePoints(vaguelyNamed, "status", "state", "label"),
		Unnamed,
	)
	guessPass := func(pass scalar.Value) {
		passes = []scalar.Value{pass}
		failures = lists.Except(c.Values(), pass)
		unsure = unknown
	}
	switch {
	case len(passes) > 0 && !sorted.MayOnlyHaveRun():
		points += forPlainPass
	case len(passes) > 0 && len(failures) > 0:
		points += forRanOrFailed
	case len(passes) > 0:
		points += forOnlyRan
	case len(unknown) == 0 || len(unknown) > mostUnknown || c.IsFreeText():
		return nil
	case len(unsure) > 0:
		guessPass(unsure[0])
		points += forPassLike
	case points > Unnamed || len(failures) > 0:
		guessPass(unknown[0])
		points += forUnknownPass
	default:
		return nil
	}

	o := VerdictOfWords(c, passes, failures)
	o.Unsure = lists.Except(unsure, passes...)
	if o.judgesMost() {
		o.Points = points
	}
	return o
}

// judgesMost is false of an answer that is now and then "yes", which is no verdict.
func (o *Outcome) judgesMost() bool {
	c := o.Fields[0]
	judged := lists.Count(c.table.Rows, func(row int32) bool { return o.Value(row).Kind != scalar.Missing })
	return 2*judged >= lists.Count(c.table.Rows, c.Has)
}

func (c *Column) valuesAmong(texts []string) []scalar.Value {
	isWanted := lists.Set(texts)
	return lists.Where(c.Values(), func(v scalar.Value) bool { return isWanted[v.String()] })
}

func mentionsPass(v scalar.Value) bool {
	const mostWords = 4
	words := fieldname.Split(v.Text)
	return len(words) <= mostWords && words.Has(guess.PassWords...) && !words.Has("not", "no", "partial", "partially")
}

// VerdictOfWords is true or false by some values of a field, and missing for any other.
func VerdictOfWords(c *Column, passes, failures []scalar.Value) *Outcome {
	o := &Outcome{Name: c.Name, Kind: Verdict, Fields: []*Column{c}, Formula: c.isAmong(passes), Passes: passes}
	if len(passes)+len(failures) < len(c.Values()) && len(failures) > 0 {
		o.Formula += " ? true : (" + c.isAmong(failures) + " ? false : nil)"
	} else if len(passes) < len(c.Values()) && len(failures) == 0 {
		o.Formula += " ? true : nil"
	}
	o.Value = func(row int32) scalar.Value {
		passed := slices.Contains(passes, c.At(row))
		if !passed && !slices.Contains(failures, c.At(row)) {
			return scalar.Value{}
		}
		return scalar.OfBool(passed)
	}
	return o
}
