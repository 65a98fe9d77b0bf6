package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	promptfooOverall      = "score"
	promptfooErrorReason  = 2
	longestPromptfooLabel = 40
)

// promptfooHeader is what a JSON file holds besides its rows. JSONL has none of it.
type promptfooHeader struct {
	whole   bool
	version *float64
	columns []struct {
		Metrics struct {
			Passes   *float64 `json:"testPassCount"`
			Failures *float64 `json:"testFailCount"`
			Errors   *float64 `json:"testErrorCount"`
			Score    *float64 `json:"score"`
			Cost     *float64 `json:"cost"`
			Latency  *float64 `json:"totalLatencyMs"`
		} `json:"metrics"`
	}
	stats struct {
		Successes *float64       `json:"successes"`
		Failures  *float64       `json:"failures"`
		Errors    *float64       `json:"errors"`
		Usage     promptfooUsage `json:"tokenUsage"`
	}
}

type promptfooUsage struct {
	Prompt     *float64 `json:"prompt"`
	Completion *float64 `json:"completion"`
	Cached     *float64 `json:"cached"`
	Total      *float64 `json:"total"`
	Details    struct {
		CacheRead  *float64 `json:"cacheReadInputTokens"`
		CacheWrite *float64 `json:"cacheCreationInputTokens"`
	} `json:"completionDetails"`
}

// promptfooFigures are the parts of a native row that are kept.
type promptfooFigures struct {
	ID            string              `json:"id"`
	Test          int                 `json:"testIdx"`
	Column        int                 `json:"promptIdx"`
	Success       *bool               `json:"success"`
	Score         *float64            `json:"score"`
	Named         map[string]*float64 `json:"namedScores"`
	FailureReason *int                `json:"failureReason"`
	Cost          *float64            `json:"cost"`
	Latency       *float64            `json:"latencyMs"`
	Grading       *struct{}           `json:"gradingResult"`
	Provider      struct {
		ID    string `json:"id"`
		Label string `json:"label"`
	} `json:"provider"`
	Response struct {
		Replayed bool           `json:"cached"`
		Cost     *float64       `json:"cost"`
		Usage    promptfooUsage `json:"tokenUsage"`
	} `json:"response"`
}

type promptfooNative struct {
	promptfooFigures
	Error  any            `json:"error"`
	Vars   map[string]any `json:"vars"`
	Prompt struct {
		Raw   string `json:"raw"`
		Label string `json:"label"`
	} `json:"prompt"`
	TestCase struct {
		Description string         `json:"description"`
		Vars        map[string]any `json:"vars"`
		Assert      any            `json:"assert"`
	} `json:"testCase"`
}

type promptfooResult struct {
	promptfooFigures
	row         row
	description string
	content     uint64 // a hash of the test, which has no id of its own
	template    uint64
}

func readPromptfoo(r *reading) {
	prompts := map[uint64]string{} // shared, so that a prompt has one name in all files
	r.eachFile(func(f *file) error {
		var header promptfooHeader
		var results []promptfooResult
		err := f.promptfooRecords(&header)(func(line int, raw []byte) error {
			result, err := f.promptfooResult(line, raw)
			result.row.record = len(results)
			results = append(results, result)
			return err
		})
		if err != nil {
			return err
		}
		if len(results) == 0 {
			return f.foreign(1, "it has no rows under results.results")
		}
		if err := f.claimRun(slices.MinFunc(results, func(a, b promptfooResult) int { return cmp.Compare(a.ID, b.ID) }).ID); err != nil {
			return err
		}
		namePromptfoo(results, prompts)
		if header.whole {
			f.checkPromptfoo(&header, results)
		}
		return f.writeAll(f.promptfooRows(results), f.promptfooRecords(new(promptfooHeader)))
	})
}

func (f *file) promptfooRecords(header *promptfooHeader) records {
	return func(visit func(line int, raw []byte) error) error {
		if !f.firstObjectHas("results") {
			return f.values(visit)
		}
		header.whole = true
		parts := map[string]any{"version": &header.version, "prompts": &header.columns, "stats": &header.stats}
		return f.open(func(s *stream) error {
			return s.document(func(name string) error {
				if name != "results" {
					return s.skip()
				}
				return s.members(func(name string) error {
					if name == "results" {
						return s.elements(visit)
					}
					if part, ok := parts[name]; ok {
						return s.into(part)
					}
					return s.skip()
				})
			})
		})
	}
}

func (f *file) promptfooResult(line int, raw []byte) (promptfooResult, error) {
	var native promptfooNative
	if err := decode(line, raw, &native); err != nil {
		return promptfooResult{}, err
	}
	if native.Success == nil {
		return promptfooResult{}, f.foreign(line, "a row has no success field")
	}
	test := native.TestCase
	if test.Vars == nil {
		test.Vars = native.Vars
	}
	content, err := json.Marshal(test, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if test.Description == "" && len(test.Vars) == 0 {
		content = fmt.Append(content, native.Test)
		f.tally("A test with neither a description nor vars cannot be matched with its repeats, and is a task of its own: {attempts}.")
	}
	result := promptfooResult{promptfooFigures: native.promptfooFigures, description: test.Description, content: hashOf(content), template: hashOf([]byte(native.Prompt.Label))}
	result.row = row{Model: cmp.Or(native.Provider.Label, native.Provider.ID), Run: f.run, line: line}
	// Unless the author named it, a prompt's label is its text, which is not for a chart or a public table.
	if label := native.Prompt.Label; len(label) <= longestPromptfooLabel && label != native.Prompt.Raw && !strings.ContainsAny(label, "{\n") {
		result.row.Prompt = label
	}
	result.row.complete()
	// A failed assertion fills error too. Before there were reasons, only a real error left a row ungraded.
	if reason := native.FailureReason; (reason != nil && *reason == promptfooErrorReason) || (reason == nil && native.Error != nil && native.Grading == nil) {
		result.row.fail(statusError, messageOf(native.Error))
	}
	return result, err
}

// namePromptfoo gives each row its task, prompt, model and repeat, none of which promptfoo records as such.
func namePromptfoo(results []promptfooResult, prompts map[uint64]string) {
	ordered := make([]*promptfooResult, len(results))
	tests := map[string]map[uint64]bool{}
	for i := range results {
		result := &results[i]
		ordered[i] = result
		if tests[result.description] == nil {
			tests[result.description] = map[uint64]bool{}
		}
		tests[result.description][result.content] = true
	}
	slices.SortStableFunc(ordered, func(a, b *promptfooResult) int { return cmp.Or(a.Column-b.Column, a.Test-b.Test) })

	columns, repeats := map[[2]string][]int{}, map[[3]any]int{}
	for _, result := range ordered {
		w := &result.row
		w.Task = result.description
		if result.description == "" || len(tests[result.description]) > 1 {
			w.Task = fmt.Sprintf("%s %010x", cmp.Or(result.description, "test"), result.content>>24)
		}
		if prompts[result.template] == "" {
			prompts[result.template] = cmp.Or(w.Prompt, fmt.Sprint("prompt ", len(prompts)+1))
		}
		w.Prompt = prompts[result.template]
		// Two providers can share an id and differ in their settings.
		alike := [2]string{w.Model, w.Prompt}
		if !slices.Contains(columns[alike], result.Column) {
			columns[alike] = append(columns[alike], result.Column)
		}
		if place := slices.Index(columns[alike], result.Column); place > 0 {
			w.Model += fmt.Sprintf(" #%d", place+1)
		}
		cell := [3]any{w.Task, w.Model, w.Prompt}
		repeats[cell]++
		w.Repeat = repeats[cell]
	}
}

func (f *file) promptfooRows(results []promptfooResult) []row {
	metric := promptfooOverall
	if f.Score != "" {
		named := map[string]bool{}
		for _, result := range results {
			for name := range result.Named {
				named[name] = true
			}
		}
		metric = f.pickScore(append([]string{promptfooOverall}, sortedKeys(named)...))
	}
	rows := make([]row, len(results))
	for i, result := range results {
		w, usage := result.row, result.Response.Usage
		switch {
		case *w.Errored: // its score of 0 is a placeholder
		case metric == promptfooOverall:
			w.Metric, w.Score, w.Passed = metric, result.Score, result.Success
		default:
			w.setScore(metric, result.Named[metric])
		}
		// promptfoo writes a cost of 0 where the provider gave none, or was not called.
		if orZero(result.Cost) != 0 || (result.Response.Cost != nil && !result.Response.Replayed) {
			w.CostUSD = cmp.Or(result.Cost, result.Response.Cost)
		}
		if result.Response.Replayed {
			f.tally("Answers replayed from promptfoo's own cache have no tokens or time, and are not fresh attempts: {attempts}.")
		} else {
			w.setInput(usage.Prompt, usage.Details.CacheRead, usage.Details.CacheWrite)
			w.OutputTokens, w.Seconds = usage.Completion, inSeconds(result.Latency)
		}
		rows[i] = w
	}
	if metric != promptfooOverall {
		f.dropPassesOffScale(rows)
	}
	return rows
}

func inSeconds(milliseconds *float64) *float64 {
	if milliseconds == nil {
		return nil
	}
	return new(*milliseconds / 1000)
}
