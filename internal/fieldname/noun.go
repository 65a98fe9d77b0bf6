package fieldname

import "slices"

// nouns are what fields of entrants and tasks are often called. Each takes a plain "s".
var nouns = []string{
	"agent", "benchmark", "condition", "method", "model", "problem", "prompt", "provider", "puzzle", "question",
	"submission", "system", "task", "team", "tool",
}

// Noun is what a sentence can call one value of a field: "model" for model, model_name or run.modelId.
func Noun(path string) (noun string, ok bool) {
	noun = Last(path).Without("name", "id").String()
	return noun, slices.Contains(nouns, noun)
}
