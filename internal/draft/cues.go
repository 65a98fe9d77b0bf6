package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// role is an axis of a design.
type role int

const (
	asTask role = iota
	asFactor
	asRepeat
)

// leaning is the points that a field has for each role, before any design is tried.
type leaning [3]float64

func (l leaning) plus(other leaning) leaning {
	for r := range l {
		l[r] += other[r]
	}
	return l
}

// nameCues go by the subject of a name, which is "puzzle" for meta.puzzle_id.
var nameCues = []struct {
	subjects string
	leaning  leaning
}{
	{"task instance problem question case testcase test item doc example scenario puzzle exercise challenge query " +
		"issue fixture qid pid tid q", leaning{4, -3, -5}},
	{"prompt instruction input", leaning{2, 3, -5}},
	{"sample episode", leaning{2, -3, 3}},
	{"t p", leaning{1, -1, -3}},
	{"model llm condition", leaning{-4, 6, -6}},
	{"agent system arm variant treatment strategy method approach scaffold config configuration setup policy engine " +
		"solver generator baseline team submission", leaning{-3, 4, -5}},
	{"mode setting settings temperature effort format provider version harness shot experiment", leaning{-3, 2, -3}},
	{"benchmark suite dataset split campaign", leaning{-1, 1, -5}},
	{"file folder dir directory path", leaning{1, 1, -3}},
	{"repeat rep repetition replicate trial epoch attempt try seed iteration iter rollout", leaning{-4, -3, 4}},
	{"run n k round", leaning{-3, 0, 3}},
}

var (
	// idWords say that a field names its subject, and not what the subject is.
	idWords = strings.Fields("id uid uuid name idx index number num no nr key slug title label display short text")
	// aftermathWords mark a field that tells how an attempt went, not how it was set up.
	aftermathWords = strings.Fields("reason output answer response prediction predicted completion result verdict " +
		"cached truncated note notes details count total")
	graderWords = strings.Fields("judge grader evaluator scorer user")

	baselineValues = strings.Fields("none baseline base control without off default vanilla before old plain")
)

const mostLookedAt = 200 // values of a field

// What values look like when they stand for one of a series, a model or one execution.
var (
	numberedValue = regexp.MustCompile(`^(\pL.*?)[-_ /]?\d{1,5}$`)
	modelValue    = regexp.MustCompile(
		`(?i)gpt|claude|gemini|gemma|llama|qwen|mistral|deepseek|(\b|_)(o[134]\b|opus|sonnet|haiku|grok|kimi|glm|phi-)`)
	stampValue = regexp.MustCompile(`20\d\d-?\d\d-?\d\d[-T_ ]?\d\d[-:_]?\d\d|^1\d{9}`)
	hashValue  = regexp.MustCompile(`(^[a-z]?|[-_])([0-9]+[a-f]|[a-f]+[0-9])[0-9a-f-]{5,}$`)
)

// says reports whether any of these words is in the field's own name, less the objects around it.
func (c *column) says(anyOf ...string) bool { return c.words.Has(anyOf...) }

// mentions is says for the whole of a field's path.
func (c *column) mentions(anyOf ...string) bool { return c.says(anyOf...) || c.context.Has(anyOf...) }

// subject is what a field's name is about: "model" for model_id and for model.name, and "" for a bare id.
func (c *column) subject() string { return subjectOf(slices.Concat(c.context, c.words)) }

func subjectOf(name fieldname.Words) string {
	core := name.Without(idWords...)
	core = slices.DeleteFunc(core, func(word string) bool { return strings.Trim(word, "0123456789") == "" })
	if len(core) == 0 {
		return ""
	}
	return core[len(core)-1]
}

func (c *column) leaning() leaning {
	l := c.nameLeaning().plus(c.valueLeaning())
	switch c.origin {
	case captured:
		return l.plus(leaning{2, 2.5, 2})
	case outerPosition:
		return l.plus(leaning{-3, -1, -2})
	}
	return l
}

func (c *column) nameLeaning() leaning {
	subject := c.subject()
	whole := slices.Concat(c.context, c.words)
	if c.says("count", "total", "per") || (c.says("n", "num") && strings.HasSuffix(subject, "s")) {
		return leaning{-5, -2, -5}
	}
	cued, isCued := cueOf(subject)
	head, isHeadCued := cueOf(strings.Join(lists.First(c.words, 1), ""))
	switch {
	case isCued && whole.Has(graderWords...): // one answer that two judges graded is not two attempts
		return leaning{-4, -2, -4}
	case isCued:
		return cued
	case c.isAftermath():
		return leaning{-5, -6, -5}
	case isHeadCued && (head[asFactor] > 0 || !guess.IsCategory(subject)): // prompt_style, but not task_type
		return leaning{head[asTask] / 2, head[asFactor] / 2, head[asRepeat] / 2}
	case guess.IsCategory(subject):
		return leaning{-2, -3, -5}
	case subject == "" && c.says("name", "label", "title", "display"):
		return leaning{1, 1, -3}
	case guess.IsOwnID(c.name) && subject != "": // trace_id
		return leaning{-1, -1, 0}
	case c.says("id", "idx", "index", "slug"):
		return leaning{2, 0, 0}
	}
	return leaning{}
}

func cueOf(subject string) (l leaning, ok bool) {
	for _, cue := range nameCues {
		if slices.Contains(strings.Fields(cue.subjects), subject) {
			return cue.leaning, true
		}
	}
	return leaning{}, false
}

func (c *column) isAftermath() bool {
	isAmount := c.isNumber() && guess.IsResource(guess.Unit(c.words))
	return isAmount || c.says(aftermathWords...) || c.says(givenWords...) || c.says(guess.PassWords...) || mishap.IsMarker(c.name)
}

func (c *column) valueLeaning() leaning {
	stem := stemOf(lists.Map(lists.First(c.values(), mostLookedAt), scalar.Value.String))
	switch {
	case c.holdsEndings():
		return leaning{-6, -6, -6}
	case c.isCounter():
		return leaning{0, 0, 1}
	case c.isTruth():
		return leaning{-6, -1, -3}
	case stem != "" && !c.mostlyMatches(modelValue):
		cued, _ := cueOf(stem)
		if cued[asRepeat] > cued[asTask] {
			cued[asFactor] = -3 // whatever a field called "run" may hold, run_2 is a repeat
		}
		return cued.plus(leaning{0, 0.5, 0.5})
	case c.mostlyMatches(stampValue):
		return leaning{-4, -2, -0.5}
	case c.mostlyMatches(hashValue):
		return leaning{0, -2, 0.5}
	case c.isWhole():
		return leaning{-1, -0.5, -1}
	case c.isNumber():
		return leaning{-2, 0, -4}
	case c.isFreeText():
		return leaning{0, -1, -5}
	case c.mostlyMatches(modelValue):
		return leaning{-3, 3, -5}
	case slices.ContainsFunc(c.values(), isBaseline):
		return leaning{-1, 2, -3}
	}
	return leaning{0, 0, -4.5}
}

// stemOf is the subject of texts that differ only in a number: "run" for run_id_1 and run_id_2. It is "" for others.
func stemOf(texts []string) string {
	stems := lists.Distinct(lists.Map(texts, func(text string) string {
		if !numberedValue.MatchString(text) {
			return ""
		}
		return subjectOf(fieldname.Split(numberedValue.ReplaceAllString(text, "$1")))
	}))
	if len(stems) != 1 {
		return ""
	}
	return stems[0]
}

// holdsEndings reports whether a field has only words such as done, failed and timeout.
func (c *column) holdsEndings() bool {
	sorted := c.verdicts()
	isMishap := func(text string) bool { return isMishapWord(scalar.OfText(text)) }
	return len(sorted.Passes) > 0 && lists.All(sorted.Others, isMishap)
}

func isBaseline(v scalar.Value) bool {
	return slices.Contains(baselineValues, strings.ToLower(v.String()))
}

// mostlyMatches reports whether over half of the field's first values match.
func (c *column) mostlyMatches(pattern *regexp.Regexp) bool {
	values := lists.First(c.values(), mostLookedAt)
	matches := func(v scalar.Value) bool { return pattern.MatchString(v.String()) }
	return 2*lists.Count(values, matches) > len(values)
}

// isCounter reports whether a field counts up from 0 or 1.
func (c *column) isCounter() bool {
	return c.isWhole() && c.everyNumber(func(n float64) bool { return n >= 0 && n <= float64(len(c.values())) })
}

// isFreeText reports whether a field holds sentences, which a draft never publishes.
func (c *column) isFreeText() bool {
	mostWords := 8 // of a name, such as "mini-SWE-agent + Claude 4.5 Opus medium (20251101)"
	if c.says("prompt", "question", "instruction", "input", "query", "text", "problem", "goal") {
		mostWords = 3
	}
	return c.hasLongText || slices.ContainsFunc(c.values(), func(v scalar.Value) bool {
		return strings.Count(v.Text, " ") >= mostWords || strings.ContainsAny(v.Text, "\n?？。")
	})
}

func (c *column) isBenchmark() bool { return c.subject() == "benchmark" }

// scoreNoun is what a mean is of: "recall", and "score" for a name that is no word for one.
func (c *column) scoreNoun() string {
	if c.says(scoreWords...) {
		return c.noun()
	}
	return "score"
}

// noun is a field's name for a sentence: "model" for llmConfig.model_id.
func (c *column) noun() string {
	return cmp.Or(c.title, c.words.Without("id", "name", "display").String(), c.subject(), "group")
}
