package profile

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

const mostLookedAt = 200 // values of a field

// What values look like when they stand for one of a series, a model or one execution.
var (
	numberedValue = lazy.Compile(`^(\pL.*?)[-_ /]?\d{1,5}$`)
	modelValue    = lazy.Compile(
		`(?i)gpt|claude|gemini|gemma|llama|qwen|mistral|deepseek|(\b|_)(o[134]\b|opus|sonnet|haiku|grok|kimi|glm|phi-)`)
	stampValue = lazy.Compile(`20\d\d-?\d\d-?\d\d[-T_ ]?\d\d[-:_]?\d\d|^1\d{9}`)
	hashValue  = lazy.Compile(`(^[a-z]?|[-_])([0-9]+[a-f]|[a-f]+[0-9])[0-9a-f-]{5,}$`)
)

var baselineValues = strings.Fields("none baseline base control without off default vanilla before old plain")

// IsBaseline reports whether a value is a usual name for what other conditions are held against.
func IsBaseline(v scalar.Value) bool {
	return slices.Contains(baselineValues, strings.ToLower(v.String()))
}

// NamesModel reports whether a text has the name of a well-known model in it.
func NamesModel(text string) bool { return modelValue.MatchString(text) }

// HoldsModels reports whether most of the field's values name models.
func (c *Column) HoldsModels() bool { return c.mostlyMatches(modelValue) }

// HoldsHashes reports whether most of the field's values look like hashes or random ids.
func (c *Column) HoldsHashes() bool { return c.mostlyMatches(hashValue) }

// mostlyMatches reports whether over half of the field's first values match.
func (c *Column) mostlyMatches(pattern *lazy.Regexp) bool {
	values := lists.First(c.Values(), mostLookedAt)
	matches := func(v scalar.Value) bool { return pattern.MatchString(v.String()) }
	return 2*lists.Count(values, matches) > len(values)
}

// stemOf is the subject of texts that differ only in a number: "run" for run_id_1 and run_id_2. It is "" for others.
func stemOf(texts []string) string {
	stems := lists.Distinct(lists.Map(texts, func(text string) string {
		if !numberedValue.MatchString(text) {
			return ""
		}
		return SubjectOf(fieldname.Split(numberedValue.ReplaceAllString(text, "$1")))
	}))
	if len(stems) != 1 {
		return ""
	}
	return stems[0]
}

// holdsEndings reports whether a field has only words such as done, failed and timeout.
func (c *Column) holdsEndings() bool {
	sorted := c.verdicts()
	isMishap := func(text string) bool { return IsMishapWord(scalar.OfText(text)) }
	return len(sorted.Passes) > 0 && lists.All(sorted.Others, isMishap)
}

// IsMishapWord reports whether a value says that an attempt did not run its course, as TIMEOUT does.
func IsMishapWord(v scalar.Value) bool {
	const mostWords = 4 // more make a message
	return len(fieldname.Split(v.Text)) > mostWords || scalar.SpellsNothing(v.String()) || mishap.IsMarker(v.Text)
}

// IsFreeText reports whether a field holds sentences, which a draft never publishes.
func (c *Column) IsFreeText() bool {
	mostWords := 8 // of a name, such as "mini-SWE-agent + Claude 4.5 Opus medium (20251101)"
	if c.Says("prompt", "question", "instruction", "input", "query", "text", "problem", "goal") {
		mostWords = 3
	}
	return c.HasLongText || slices.ContainsFunc(c.Values(), func(v scalar.Value) bool {
		return strings.Count(v.Text, " ") >= mostWords || strings.ContainsAny(v.Text, "\n?？。")
	})
}

// verdicts sorts the words of a field that has few, or whose others are as rare as error messages.
func (c *Column) verdicts() scalar.Verdicts {
	const mostVerdicts = 12
	texts := c.Texts()
	if !c.IsText() || (len(texts) > mostVerdicts && 2*len(texts) > c.table.Len()) {
		return scalar.Verdicts{}
	}
	return scalar.SortVerdicts(texts)
}
