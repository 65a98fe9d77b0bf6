package draft

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// outcomeKind is what an outcome gives for each row.
type outcomeKind int

const (
	verdict  outcomeKind = iota // a pass or a failure
	score                       // a number
	fraction                    // passes, and what they are out of
	wide                        // one value in each of several columns, which are setups, tasks or repeats
)

// outcome is one way to read how each attempt went.
type outcome struct {
	name    string // as --outcome takes it
	kind    outcomeKind
	points  float64
	fields  []*column
	formula string                       // "" where the first field serves as it is
	value   func(row int32) scalar.Value // 1 or 0 for a verdict
	passes  []scalar.Value               // of a field of words
	isGuess bool                         // its points say that it matters, and not that more is better
	unsure  []scalar.Value               // words that may be passes too
}

// The points of a name, and what they take to be clear without any other evidence.
const (
	plainVerdict = 7 // passed, is_correct
	plainScore   = 5 // score, final_reward
	convincing   = 4
	unnamed      = 2
)

var (
	rightWords   = strings.Fields("pass passed passing correct resolved solved")
	wrongWords   = strings.Fields("fail failed failure incorrect wrong unresolved unsolved")
	ranWords     = strings.Fields("success succeeded successful ok") // may mean only that it ran
	verdictWords = strings.Fields("outcome result verdict grade graded judgment judgement match em hit win won accepted")
	scoreWords   = strings.Fields("score scores reward accuracy acc f1 recall precision rating grade quality points " +
		"preference overall bleu rouge similarity")
	// wholeWords leave a name about the whole attempt, as is_correct is and lint_passed is not.
	wholeWords = strings.Fields("is was did has task final overall combined total answer all both exact not eval evaluation " +
		"judge judged grade grading result results outcome metrics scores value list")
	// givenWords mark what was settled before the attempt, or is no measure of it.
	givenWords = strings.Fields("max min threshold weight price confidence expected target gold reference possible cache limit")
	// sideWords mark a check of an answer's form.
	sideWords = strings.Fields("lint format syntax parse compile build schema json")
)

// listOutcomes lists what the names and values of a table's fields allow, before anything is known of its design.
func (t *table) listOutcomes() (outcomes []*outcome) {
	fields := lists.Where(t.columns, func(c *column) bool {
		return c.origin == own && len(c.values()) > 0 && !c.context.Has("summary", "stats", "totals")
	})
	for _, c := range fields {
		switch {
		case c.isTruth():
			outcomes = append(outcomes, truthOutcome(c))
		case c.isNumber():
			outcomes = append(outcomes, scoreOutcome(c))
		default:
			outcomes = append(outcomes, lists.Given(wordsOutcome(c))...)
		}
	}
	return slices.Concat(outcomes, countOutcomes(fields), wideOutcomes(outcomes))
}

// namePoints are those of a name that has one of the words: all of them for "passed", and fewer for "lint_passed".
func (c *column) namePoints(points float64, words []string) float64 {
	const forNested, forQualified = 1, 3
	name := c.words
	if len(name.Without(wholeWords...)) == 0 { // as in score.value
		name = slices.Concat(c.context, c.words)
	}
	isGoldAnswer := len(name) == 2 && name[0] == "correct" && name.Has("answer", "option", "label", "choice")
	switch {
	case !name.Has(words...), name.Has(givenWords...), isGoldAnswer:
		return 0
	case name.Has(sideWords...):
		return unnamed
	case len(name.Without(wholeWords...).Without(words...)) > 0, c.hasTwin():
		return max(points-forQualified, unnamed+1)
	case len(c.context.Without(wholeWords...)) > 0:
		return points - forNested
	}
	return points
}

// hasTwin reports whether a nested field has a namesake elsewhere, as judge1.passed has in judge2.passed.
func (c *column) hasTwin() bool {
	return len(c.context) > 0 && slices.ContainsFunc(c.table.columns, func(other *column) bool {
		return other.origin == own && slices.Equal(other.words, c.words) && !slices.Equal(other.context, c.context)
	})
}

func truthOutcome(c *column) *outcome {
	o := &outcome{name: c.name, kind: verdict, fields: []*column{c}, value: c.at}
	right := max(c.namePoints(plainVerdict, rightWords), c.namePoints(plainScore+1, ranWords[:3]),
		c.namePoints(plainScore+1, slices.Concat(scoreWords, verdictWords)), c.namePoints(convincing, ranWords),
		c.namePoints(unnamed+1, []string{"status"}))
	wrong := c.namePoints(plainVerdict-1, wrongWords)
	o.points = max(right, wrong, unnamed)
	if o.points == unnamed && (c.isAftermath() || c.nameLeaning()[asRepeat] > 0 || c.says(givenWords...)) {
		o.points = 0
	}
	if mishap.IsMarker(c.name) && right == 0 && wrong < convincing {
		o.points = 0
	}

	isNegated := c.says("not", "no", "non") != (wrong > right)
	if isNegated {
		o.formula = "not " + c.expression()
		o.value = passWhere(func(row int32) bool { return !c.isTrueAt(row) }, c)
	}
	return o
}

// passWhere gives the verdict of a test, which is missing where one of the fields is.
func passWhere(test func(row int32) bool, fields ...*column) func(int32) scalar.Value {
	return func(row int32) scalar.Value {
		if !lists.All(fields, func(c *column) bool { return c.has(row) }) {
			return scalar.Value{}
		}
		return scalar.OfBool(test(row))
	}
}

func scoreOutcome(c *column) *outcome {
	o := &outcome{name: c.name, kind: score, fields: []*column{c}, value: c.at}
	o.points = max(c.namePoints(plainScore, scoreWords), c.namePoints(convincing, slices.Concat(rightWords, verdictWords)))
	switch {
	case guess.IsResource(guess.Unit(c.words)), c.says(givenWords...):
		o.points = 0
	case o.points > 0:
	case c.isShare():
		o.points = unnamed - 0.5
	case modelValue.MatchString(c.name):
		o.points = faint
	case guess.Unit(c.words) != units.Score, c.isWhole() && c.nameLeaning() != (leaning{}), c.isTime():
	case c.isCounter() && 2*len(c.values()) > c.table.len(): // the row's number
	default:
		o.points = 0.5
	}
	return o
}

// verdicts sorts the words of a field that has few, or whose others are as rare as error messages.
func (c *column) verdicts() scalar.Verdicts {
	const mostVerdicts = 12
	texts := lists.Map(c.values(), scalar.Value.String)
	if !c.isText() || (len(texts) > mostVerdicts && 2*len(texts) > c.table.len()) {
		return scalar.Verdicts{}
	}
	return scalar.SortVerdicts(texts)
}

// wordsOutcome reads a field such as PASS, FAIL and TIMEOUT, or returns nil.
func wordsOutcome(c *column) *outcome {
	const mostUnknown = 6
	sorted := c.verdicts()
	among := func(texts []string) []scalar.Value {
		return lists.Where(c.values(), func(v scalar.Value) bool { return slices.Contains(texts, v.String()) })
	}
	passes, failures := among(sorted.Passes), among(sorted.Failures)
	unknown := lists.Without(among(sorted.Others), isMishapWord)
	named := max(c.namePoints(plainScore, slices.Concat(rightWords, ranWords, verdictWords, scoreWords)),
		c.namePoints(unnamed+1, []string{"status", "state", "label"}), unnamed)

	points := named
	unsure := lists.Where(unknown, mentionsPass)
	switch {
	case len(passes) > 0 && !sorted.MayOnlyHaveRun():
		points += 2.5
	case len(passes) > 0 && len(failures) > 0:
		points++
	case len(passes) > 0:
		points--
	case len(unknown) == 0 || len(unknown) > mostUnknown || c.isFreeText():
		return nil
	case len(unsure) > 0: // no word is known for a pass, so one is guessed
		passes, failures, unsure = unsure[:1], lists.Except(c.values(), unsure[0]), unknown
		points += 0.5
	case named > unnamed || len(failures) > 0:
		passes, failures, unsure = unknown[:1], lists.Except(c.values(), unknown[0]), unknown
		points -= 2
	default:
		return nil
	}

	o := verdictOfWords(c, passes, failures)
	judged := lists.Count(c.table.rows, func(row int32) bool { return o.value(row).Kind != scalar.Missing })
	if 2*judged >= c.table.len()-c.missingIn(c.table.rows) { // an answer that is now and then "yes" is no verdict
		o.points = points
	}
	o.unsure = lists.Except(unsure, passes...)
	return o
}

func mentionsPass(v scalar.Value) bool {
	words := fieldname.Split(v.Text)
	return len(words) <= 4 && words.Has(guess.PassWords...) && !words.Has("not", "no", "partial", "partially")
}

// verdictOfWords is true or false by some values of a field, and missing for any other.
func verdictOfWords(c *column, passes, failures []scalar.Value) *outcome {
	o := &outcome{name: c.name, kind: verdict, fields: []*column{c}, formula: c.isAmong(passes), passes: passes}
	if len(passes)+len(failures) < len(c.values()) && len(failures) > 0 {
		o.formula += " ? true : (" + c.isAmong(failures) + " ? false : nil)"
	} else if len(passes) < len(c.values()) && len(failures) == 0 {
		o.formula += " ? true : nil"
	}
	o.value = func(row int32) scalar.Value {
		passed := slices.Contains(passes, c.at(row))
		if !passed && !slices.Contains(failures, c.at(row)) {
			return scalar.Value{}
		}
		return scalar.OfBool(passed)
	}
	return o
}
