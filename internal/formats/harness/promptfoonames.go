package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/recount/recount/internal/lists"
)

// promptfoo records no task, prompt, model or repeat as such, so they are worked out from what a file's rows hold.

// hashTest gives the same hash to the repeats of a test.
func (r *promptfooRecord) hashTest(notes *notes) (uint64, error) {
	test := r.TestCase
	if test.Vars == nil {
		test.Vars = r.Vars
	}
	content, err := json.Marshal(test, json.Deterministic(true), lenient)
	if err != nil {
		return 0, err
	}

	if test.Description == "" && len(test.Vars) == 0 {
		content = fmt.Append(content, r.Test)
		notes.countAttempt("A test with neither a description nor vars cannot be matched with its repeats, " +
			"and is a task of its own:")
	}
	return hashOf(content), nil
}

// promptName is the author's name for the prompt, or "". Unless the author named it, a prompt's label is its text,
// which is not for a chart or a public table.
func (r *promptfooRecord) promptName() string {
	const longest = 40
	label := r.Prompt.Label
	if len(label) > longest || label == r.Prompt.Raw || strings.ContainsAny(label, "{\n") {
		return ""
	}
	return label
}

// nameTasks names each test by its description, with ten digits of its hash where that does not tell it apart.
func (e *promptfooEval) nameTasks() {
	const unshownBits = 24
	testsOfDescription := map[string]map[uint64]bool{}
	for _, result := range e.results {
		if testsOfDescription[result.description] == nil {
			testsOfDescription[result.description] = map[uint64]bool{}
		}
		testsOfDescription[result.description][result.testHash] = true
	}

	for _, result := range e.results {
		name := result.description
		if name == "" || len(testsOfDescription[name]) > 1 {
			name = fmt.Sprintf("%s %010x", cmp.Or(name, "test"), result.testHash>>unshownBits)
		}
		result.row.task = name
	}
}

// nameColumnsAndRepeats numbers unnamed prompts, models that share a name, and repeats. It goes in the order of the
// columns and tests, since that of the rows can differ from run to run. promptNames is by a prompt's hash.
func (e *promptfooEval) nameColumnsAndRepeats(promptNames map[uint64]string) {
	ordered := slices.Clone(e.results)
	slices.SortStableFunc(ordered, func(a, b *promptfooResult) int {
		return cmp.Or(a.figures.Column-b.figures.Column, a.figures.Test-b.figures.Test)
	})

	type setup struct{ model, prompt string }
	type cell struct {
		task  any
		setup setup
	}
	columnsOfSetup := map[setup][]int{}
	repeats := map[cell]int{}
	for _, result := range ordered {
		attempt := &result.row
		if promptNames[result.promptHash] == "" {
			promptNames[result.promptHash] = cmp.Or(attempt.prompt, fmt.Sprint("prompt ", len(promptNames)+1))
		}
		attempt.prompt = promptNames[result.promptHash]

		// Two providers can share an id and differ in their settings.
		named := setup{attempt.model, attempt.prompt}
		columnsOfSetup[named] = lists.AppendOnce(columnsOfSetup[named], result.figures.Column)
		if place := slices.Index(columnsOfSetup[named], result.figures.Column); place > 0 {
			attempt.model += fmt.Sprintf(" #%d", place+1)
		}

		key := cell{attempt.task, setup{attempt.model, attempt.prompt}}
		repeats[key]++
		attempt.repeat = repeats[key]
	}
}
