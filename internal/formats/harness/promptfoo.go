package harness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

// Promptfoo is the output of `promptfoo eval`, as JSON or JSONL. Each test in each column is an attempt.
var Promptfoo = definition{
	name:  "promptfoo",
	title: "promptfoo",
	signatures: []signature{
		{"/evalId", "/results"},
		{"/results/version", "/results/prompts"},
		{"/results/version", "/results/results/*/provider"},
		{"/promptIdx", "/provider", "/latencyMs"},
	},
	// An outage of the grader is recorded as a failed assertion.
	errorMarks: []string{"raw.error"},
	read:       readPromptfoo,
}.format()

const (
	promptfooOverallScore = "score"
	promptfooErrorReason  = 2 // a failureReason; 1 is a failed assertion
)

// promptfooEval is what is kept of one file.
type promptfooEval struct {
	file    *file
	totals  promptfooTotals
	results []*promptfooResult
	metric  string
}

func readPromptfoo(r *reading) {
	var evals []*promptfooEval
	promptNames := map[uint64]string{} // shared, so that a prompt has one name in all files
	r.eachFile(func(f *file) error {
		eval := &promptfooEval{file: f}
		if err := eval.read(promptNames); err != nil {
			return err
		}
		evals = append(evals, eval)
		return nil
	})
	evals = withoutEmptyEvals(evals)

	labelPromptfooArms(evals)
	replacePromptfooResults(evals)
	for _, eval := range evals {
		eval.file.report(eval.write())
	}
}

// withoutEmptyEvals passes over an eval that ran nothing, as when a filter matched no test, if others have results.
func withoutEmptyEvals(evals []*promptfooEval) []*promptfooEval {
	isEmpty := func(e *promptfooEval) bool { return len(e.results) == 0 }
	full := lists.Without(evals, isEmpty)
	for _, eval := range lists.Where(evals, isEmpty) {
		f := eval.file
		if len(full) > 0 && eval.totals.statesNoResults() {
			f.reading.notes.add(f.name + " is an eval that ran no tests.")
		} else {
			f.report(f.wrongFormat(1, "it has no rows under results.results"))
		}
	}
	return full
}

func (e *promptfooEval) read(promptNames map[uint64]string) error {
	if err := visitPromptfooRecords(e.file, &e.totals, e.add); err != nil {
		return err
	}
	if len(e.results) == 0 {
		return nil
	}
	if err := e.file.registerRun(e.runID()); err != nil {
		return err
	}

	e.joinRepeatGroups()
	e.nameTasks()
	e.nameColumnsAndRepeats(promptNames)
	if e.totals.present {
		e.check()
	}
	e.fillRows()
	return nil
}

func (e *promptfooEval) write() error {
	rows := make([]row, len(e.results))
	for i, result := range e.results {
		rows[i] = result.row
	}
	if e.metric != promptfooOverallScore {
		e.file.reading.dropPassesOffScale(rows)
	}
	return e.file.writeAll(rows, func(visit visitor) error {
		return visitPromptfooRecords(e.file, new(promptfooTotals), visit)
	})
}

// visitPromptfooRecords visits the records of either layout, and fills in the totals on the way if there are any.
func visitPromptfooRecords(f *file, totals *promptfooTotals, visit visitor) error {
	totals.present = f.firstObjectHas("results")
	if !totals.present {
		return f.visitValues(visit)
	}

	parts := map[string]any{
		"version":   &totals.version,
		"timestamp": &totals.timestamp,
		"prompts":   &totals.columns,
		"stats":     &totals.stats,
	}
	return f.open(func(s *stream) error {
		return s.document(func(name string) error {
			switch name {
			case "results":
				return s.members(s.recordsAndHeader("results", visit, parts))
			case "config":
				return s.decodeInto(&totals.config)
			}
			return s.skip()
		})
	})
}

func (e *promptfooEval) add(line int, raw []byte) error {
	var record promptfooRecord
	if err := decode(line, raw, &record); err != nil {
		return err
	}
	if record.Success == nil {
		return e.file.wrongFormat(line, "a row has no success field")
	}
	if !e.file.reading.isSettled() {
		record.Group = "" // so that tasks keep the names that their content alone gives them
	}
	testHash, err := record.hashTest(&e.file.reading.notes)
	if err != nil {
		return err
	}

	attempt := row{
		model:        cmp.Or(record.Provider.Label, record.Provider.ID),
		prompt:       record.promptName(),
		run:          e.file.run,
		line:         line,
		record:       len(e.results),
		graderFailed: record.graderFailed(),
	}
	if record.errored() {
		attempt.fail(statusError, messageOf(record.Error))
	} else {
		attempt.complete()
	}

	e.results = append(e.results, &promptfooResult{
		row:         attempt,
		figures:     record.promptfooFigures,
		description: record.TestCase.Description,
		testHash:    testHash,
		promptHash:  hashOf([]byte(record.Prompt.Label)),
	})
	return nil
}

// runID is the ids of all the results, and so is the same in whichever layout and order a run was written.
func (e *promptfooEval) runID() string {
	var ids []string
	for _, result := range e.results {
		ids = append(ids, result.figures.ID)
	}
	slices.Sort(ids)
	return strings.Join(ids, "")
}

func (e *promptfooEval) fillRows() {
	reading := e.file.reading
	e.metric = promptfooOverallScore
	if reading.scoreSetting() != "" {
		e.metric = e.file.pickScore(e.scoreNames())
	}
	for _, result := range e.results {
		result.setScore(e.metric)
		result.setUsage(&reading.notes)
	}
}

func (e *promptfooEval) scoreNames() []string {
	named := map[string]bool{}
	for _, result := range e.results {
		for name := range result.figures.NamedScores {
			named[name] = true
		}
	}
	return append([]string{promptfooOverallScore}, sortedKeys(named)...)
}
