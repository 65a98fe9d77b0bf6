package against

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// statistic is a kind of measure, with the number that some kinds take.
type statistic struct {
	kind *measure.Kind // nil where none is named
	k    int
	q    float64
}

// usualKinds are what a heading such as "Cost" can mean.
var usualKinds = []*measure.Kind{measure.Mean, measure.Median, measure.Sum}

func statisticOf(m recipe.Measure) statistic {
	return statistic{kind: measure.KindNamed(m.Kind), k: m.K, q: m.Q}
}

// phrase is what a heading says of its numbers: "Avg. input tokens (k)" is a mean of input tokens, in thousands.
type phrase struct {
	statistic
	subject []string // in the singular, and sorted
	unit    string   // as it could follow a number, or "$"
	spread  string   // what follows a ±, or what the whole column is: partSE, partSD or partCI
	level   float64  // of that interval, if the heading says

	isCount          bool // it says "Solved" or "Number of", and neither "rate" nor "%"
	hasTwoStatistics bool // as "Max mean cost" has, which no measure is
}

var (
	passAtPattern   = lazy.Compile(`(?i)pass ?([@^]) ?(\d{1,4})( \(?(any|all)\)?)?`)
	quantilePattern = lazy.Compile(`(?i)\bp(\d\d)\b|\b(\d\d)th percentile`)
	intervalPattern = lazy.Compile(`(?i)(?:(\d\d) ?% ?)?(?:\b(?:wilson|confidence) )?\b(?:ci|interval)(\d\d)?\b`)
	errorPattern    = lazy.Compile(`(?i)\b(se|sem|stderr|(standard|std\.?) err(or)?)\b`)
	deviation       = lazy.Compile(`(?i)\b((std|standard|st)\.? ?dev(iation)?|std|sd)\b|σ`)
	perAttempt      = lazy.Compile(`(?i)(\bper |/ ?)(task|run|attempt|trial|session|episode|question|problem|` +
		`sample|instance|puzzle|query|request|invocation|case|item|example)\b`)
	direction = lazy.Compile(`(?i)(higher|lower) is better`)

	statisticWords = map[string]*measure.Kind{
		"avg": measure.Mean, "average": measure.Mean, "mean": measure.Mean,
		"median": measure.Median, "med": measure.Median,
		"total": measure.Sum, "sum": measure.Sum,
		"min": measure.Min, "minimum": measure.Min,
		"max": measure.Max, "maximum": measure.Max,
	}
	unitWords = map[string]string{
		"percent": "%", "percentage": "%", "pct": "%", "usd": "$", "dollars": "$", "cents": "¢",
		"s": "s", "sec": "s", "secs": "s", "seconds": "s", "ms": "ms", "millis": "ms", "milliseconds": "ms",
		"mins": "min", "minutes": "min", "h": "h", "hours": "h", "pp": "pp",
		"k": "k", "thousands": "k", "m": "M", "millions": "M",
	}
	countWords = wordsOf("number num no count solved passed resolved correct passes successes succeeded " +
		"failed failures fails")
	fillerWords = wordsOf("number num no n count of the is used taken spent usage overall all rate value result")
	rateWords   = wordsOf("rate accuracy acc")
)

func readPhrase(text string) phrase {
	var p phrase
	text = p.takeSpread(direction.ReplaceAllString(withoutNamedOrnaments(text), " "))
	text = p.takeStatistic(text)
	isPerAttempt := perAttempt.MatchString(text)
	text = strings.NewReplacer("(min)", " minutes ", "%", " percent ", "$", " usd ", "¢", " cents ", "#", " count ",
		"Δ", " change ").Replace(perAttempt.ReplaceAllString(text, " "))

	words := fieldname.Split(text)
	for _, w := range words {
		p.take(w)
	}
	if isPerAttempt && (p.kind == nil || p.kind == measure.Sum) {
		p.kind = measure.Mean
	}
	if len(p.subject) == 0 && p.unit == "$" {
		p.subject = []string{"cost"}
	}
	slices.Sort(p.subject)
	p.subject = slices.Compact(p.subject)
	if len(p.subject) > 1 {
		p.subject = lists.Except(p.subject, "score") // as in "Accuracy score"
	}
	saysRate := p.unit == "%" || slices.ContainsFunc(words, rateWords.has)
	p.isCount = slices.ContainsFunc(words, countWords.has) && !saysRate
	return p
}

func (p *phrase) takeSpread(text string) (rest string) {
	if groups := intervalPattern.FindStringSubmatch(text); groups != nil {
		percent, _ := strconv.Atoi(groups[1] + groups[2]) // 0 where there is none
		p.spread = partCI
		p.level = float64(percent) / 100
		return intervalPattern.ReplaceAllString(text, " ")
	}
	if errorPattern.MatchString(text) {
		p.spread = partSE
		return errorPattern.ReplaceAllString(text, " ")
	}
	if deviation.MatchString(text) {
		p.spread = partSD
	}
	return deviation.ReplaceAllString(text, " ")
}

// takeStatistic reads those that come with a number: pass@5, pass^2 and p90.
func (p *phrase) takeStatistic(text string) (rest string) {
	if groups := passAtPattern.FindStringSubmatch(text); groups != nil {
		p.kind = measure.PassAt
		if groups[1] == "^" {
			p.kind = measure.PassAll
		}
		p.k, _ = strconv.Atoi(groups[2]) // the pattern leaves no error
		return passAtPattern.ReplaceAllString(text, " pass ")
	}
	if groups := quantilePattern.FindStringSubmatch(text); groups != nil {
		percent, _ := strconv.Atoi(groups[1] + groups[2])
		p.statistic = statistic{kind: measure.Quantile, q: float64(percent) / 100}
		if percent == 50 {
			p.statistic = statistic{kind: measure.Median}
		}
		return quantilePattern.ReplaceAllString(text, " ")
	}
	return text
}

func (p *phrase) take(word string) {
	kind := statisticWords[word]
	switch {
	case kind != nil:
		p.takeKind(kind)
	case unitWords[word] != "":
		p.unit = unitWords[word]
	case !fillerWords[word]:
		p.subject = append(p.subject, singular(word))
	}
}

// takeKind lets "total" give way, since "Avg total tokens" is a mean.
func (p *phrase) takeKind(kind *measure.Kind) {
	switch {
	case p.kind == nil || p.kind == measure.Sum:
		p.kind = kind
	case kind != measure.Sum && kind != p.kind:
		p.hasTwoStatistics = true
	}
}

func singular(word string) string {
	switch {
	case strings.HasSuffix(word, "sses"):
		return strings.TrimSuffix(word, "es")
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "ss") || len(word) < 4:
		return word
	}
	return strings.TrimSuffix(word, "s")
}

// isEmpty reports whether a heading says nothing of what was measured.
func (p phrase) isEmpty() bool { return len(p.subject) == 0 }

func (p phrase) isPassOrFail() bool {
	return sameMeaning(p.subject, passSubject) || sameMeaning(p.subject, failSubject)
}
