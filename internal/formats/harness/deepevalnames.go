package harness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lazy"
)

// DeepEval records no task or model as such, so they are worked out from what was asked and from hyperparameters.

// deepEvalQuestion is the part of a case that is the same whoever answers it.
type deepEvalQuestion struct {
	Input          any            `json:"input"`
	ExpectedOutput any            `json:"expectedOutput"`
	Scenario       string         `json:"scenario"`
	Outcome        string         `json:"expectedOutcome"`
	User           string         `json:"userDescription"`
	Turns          []deepEvalTurn `json:"turns"`
	OldTurns       []deepEvalTurn `json:"testCases"`
}

type deepEvalTurn struct {
	deepEvalGraded
	Role    string `json:"role"`
	Content any    `json:"content"`
	Input   any    `json:"input"` // of versions in which a turn is a case
}

func (q *deepEvalQuestion) hash() uint64 {
	asked := []any{q.Input, q.ExpectedOutput, q.Scenario, q.Outcome, q.User}
	if q.Scenario == "" { // from a scenario the user's turns are simulated, and differ from run to run
		for _, turn := range slices.Concat(q.Turns, q.OldTurns) {
			if turn.Role != "assistant" {
				asked = append(asked, turn.Content, turn.Input)
			}
		}
	}
	return hashOf(fmt.Appendf(nil, "%q", asked))
}

// deepEvalID is what tells a case from others.
type deepEvalID struct {
	label    string // fit to be published
	isName   bool   // the label is all of a name that the author gave
	question uint64
}

var (
	// plainName is an id, such as refund-3 or test_refund[late], and no sentence.
	plainName = lazy.Compile(`^[\w.:/\[\]-]{1,80}$`)
	// placeName says only where a case stood in its run: test_case_3, or test_refund[test_case3] from pytest.
	placeName = lazy.Compile(`^(conversational_)?test_case_(\d+|None)$|[\[-](test_?case|case|golden)\d+[\]-]`)
)

func (r *deepEvalRecord) identify() deepEvalID {
	id := deepEvalID{label: "case", question: r.hash()}
	input, _ := r.Input.(string)
	isFit := func(name string) bool {
		holdsInput := input != "" && strings.Contains(name, input)
		return plainName.MatchString(name) && !placeName.MatchString(name) && !holdsInput
	}

	function, _, hasParameters := strings.Cut(r.Name, "[")
	switch {
	case isFit(r.Name):
		id.label = r.Name
		id.isName = true
	case hasParameters && isFit(function):
		id.label = function
	}
	return id
}

// nameDeepEvalTasks adds ten digits of its hash to a label that does not tell a case apart. A name that is shared in
// one run has them in all, so that the runs pair.
func nameDeepEvalTasks(runs []*deepEvalRun) {
	const unshownBits = 24
	isShared := map[string]bool{}
	for _, run := range runs {
		questionOf := map[string]uint64{}
		for _, c := range run.cases {
			if first, seen := questionOf[c.id.label]; seen && first != c.id.question {
				isShared[c.id.label] = true
			}
			questionOf[c.id.label] = c.id.question
		}
	}

	for _, run := range runs {
		for _, c := range run.cases {
			c.row.task = c.id.label
			if !c.id.isName || isShared[c.id.label] {
				c.row.task = fmt.Sprintf("%s %010x", c.id.label, c.id.question>>unshownBits)
			}
		}
	}
}

var modelKey = lazy.Compile(`(?i)^(llm|(llm|chat|generator|generation)?[ _-]?model([ _-]?(name|id))?)$`)

// savedName is what DeepEval adds to the folder that the author chose: a time, or its own hidden names.
var savedName = lazy.Compile(
	`(^|/)((test_run_)?\d{8}_\d{6}(_\d+)?|([._]deepeval/)?[._]latest_(test_run|run_full))$`)

// arm gives the model under test, and the other hyperparameters. A metric's evaluationModel is only its judge.
// A run that has no hyperparameters goes by its identifier or, beside others, by where the author saved it.
func (run *deepEvalRun) arm() *arm {
	h := &run.header
	tested := &arm{subject: subject{model: h.model}, settings: settings{}}
	if len(h.hyperparameters) == 0 && h.model == "" {
		tested.agent = h.identifier
		if h.identifier == "" && len(run.file.reading.files) > 1 {
			tested.agent = savedName.ReplaceAllString(run.file.run, "")
		}
	}
	for _, key := range sortedKeys(h.hyperparameters) {
		text, isText := h.hyperparameters[key].(string)
		if tested.model == "" && isText && modelKey.MatchString(key) {
			tested.model = text
			continue
		}
		tested.settings.add("hyperparameters."+key, h.hyperparameters[key])
	}
	return tested
}
