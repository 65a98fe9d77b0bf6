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

	if test.Description == "" && len(test.Vars) == 0 && r.Group == "" {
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

// joinRepeatGroups gives the repeats of a test one hash, though a transform may have changed their vars, and gives
// two tests that look alike one each.
func (e *promptfooEval) joinRepeatGroups() {
	grouped := lists.Where(e.results, func(r *promptfooResult) bool { return r.figures.Group != "" })
	slices.SortStableFunc(grouped, func(a, b *promptfooResult) int { return a.figures.Test - b.figures.Test })

	hashOfGroup := map[string]uint64{}
	isTaken := map[uint64]bool{}
	for _, result := range grouped {
		group := result.figures.Group
		hash, known := hashOfGroup[group]
		if !known {
			hash = result.testHash
			if isTaken[hash] {
				hash = hashOf(fmt.Append(nil, hash, group))
			}
			hashOfGroup[group] = hash
			isTaken[hash] = true
		}
		result.testHash = hash
	}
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

	columnsOfSetup := map[setup][]int{}
	repeats := map[cell]int{}
	for _, result := range ordered {
		attempt := &result.row
		if promptNames[result.promptHash] == "" {
			promptNames[result.promptHash] = cmp.Or(attempt.prompt, fmt.Sprint("prompt ", len(promptNames)+1))
		}
		attempt.prompt = promptNames[result.promptHash]

		// Two providers can share an id and differ in their settings.
		named := attempt.cell().setup
		columnsOfSetup[named] = lists.AppendOnce(columnsOfSetup[named], result.figures.Column)
		if place := slices.Index(columnsOfSetup[named], result.figures.Column); place > 0 {
			attempt.model += fmt.Sprintf(" #%d", place+1)
		}

		key := attempt.cell()
		repeats[key]++
		attempt.repeat = repeats[key]
		if result.figures.Group != "" {
			attempt.repeat = result.figures.Repeat + 1
		}
	}
}
