package harness

import (
	"cmp"
	"slices"
	"time"

	"github.com/recount/recount/internal/lists"
)

// providerSettings finds a result's provider in the configuration, which JSONL lacks. Where the name is that of
// several providers, it gives nil, and the rows' model tells them apart.
func (e *promptfooEval) providerSettings(result *promptfooResult) settings {
	own := result.figures.Provider
	configs := []any{own.Config}
	if own.Config == nil {
		configs = configsOfProvider(e.totals.config.Providers, cmp.Or(own.Label, own.ID))
	}
	if len(configs) != 1 {
		return nil
	}
	s := settings{}
	s.add("config", configs[0])
	return s
}

// configsOfProvider reads a list whose entries are "openai:gpt-5", {id, label, config} or {"openai:gpt-5": {config}}.
func configsOfProvider(providers any, name string) (configs []any) {
	entries, _ := providers.([]any)
	for _, entry := range entries {
		options, _ := entry.(map[string]any)
		if inner, isKeyed := options[name].(map[string]any); isKeyed {
			configs = append(configs, inner["config"])
		} else if messageOf(entry) == name || cmp.Or(messageOf(options["label"]), messageOf(options["id"])) == name {
			configs = append(configs, options["config"])
		}
	}
	return configs
}

// labelPromptfooArms gives each row the settings of its column.
func labelPromptfooArms(evals []*promptfooEval) {
	type column struct {
		eval  *promptfooEval
		model string
	}
	var arms []*arm
	armOf := map[column]*arm{}
	for _, eval := range evals {
		for _, result := range eval.results {
			key := column{eval, result.row.model}
			if armOf[key] == nil {
				armOf[key] = &arm{subject: result.row.subject(), settings: eval.providerSettings(result)}
				arms = append(arms, armOf[key])
			}
		}
	}
	labelArms(arms)

	for _, eval := range evals {
		for _, result := range eval.results {
			result.row.settings = armOf[column{eval, result.row.model}].label
		}
	}
}

// replacePromptfooResults settles both kinds of retry. --retry-errors changes an eval in place, so that its second
// export repeats the sound results of the first. --filter-errors-only makes a new eval of the tests that broke.
func replacePromptfooResults(evals []*promptfooEval) {
	evals = slices.Clone(evals)
	slices.SortStableFunc(evals, func(a, b *promptfooEval) int {
		return cmp.Or(a.started().Compare(b.started()), b.brokenResults()-a.brokenResults())
	})

	var tries []*try
	byID := map[string]*try{}
	for _, eval := range evals {
		started := eval.started()
		for _, result := range eval.results {
			t := &try{file: eval.file, row: &result.row, run: eval.file.name, ending: result.ending(), started: started}
			tries = append(tries, t)

			id := result.figures.ID
			if copied := byID[id]; id != "" && copied != nil && copied.file != eval.file {
				copied.file.replace(copied.row, t.row)
				t.isRetry = true
			}
			byID[id] = t
		}
	}
	replaceBrokenTries(tries)
}

func (e *promptfooEval) started() time.Time {
	started, _ := parseTime(messageOf(e.totals.timestamp)) // zero where there is none
	return started
}

func (e *promptfooEval) brokenResults() int {
	return lists.Count(e.results, func(r *promptfooResult) bool { return r.ending() == broken })
}

func (r *promptfooResult) ending() ending {
	if r.row.errored || r.row.graderFailed {
		return broken
	}
	return judged
}
