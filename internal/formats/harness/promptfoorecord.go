package harness

import (
	"cmp"
	"slices"
)

// promptfooRecord is a result as the file has it.
type promptfooRecord struct {
	promptfooFigures
	Error   any `json:"error"`
	Grading *struct {
		Metadata any `json:"metadata"`
		Parts    any `json:"componentResults"`
	} `json:"gradingResult"`
	Metadata any            `json:"metadata"`
	Vars     map[string]any `json:"vars"`
	Prompt   struct {
		Raw   string `json:"raw"`
		Label string `json:"label"`
	} `json:"prompt"`
	TestCase struct {
		Description string         `json:"description"`
		Vars        map[string]any `json:"vars"`
		Assert      any            `json:"assert"`
	} `json:"testCase"`
}

// promptfooFigures are the parts of a record that are small enough to keep.
type promptfooFigures struct {
	ID            string              `json:"id"`
	Test          int                 `json:"testIdx"`
	Column        int                 `json:"promptIdx"` // of a provider with a prompt
	Success       *bool               `json:"success"`
	Score         *float64            `json:"score"`
	NamedScores   map[string]*float64 `json:"namedScores"`
	FailureReason *int                `json:"failureReason"`
	Cost          *float64            `json:"cost"`
	Latency       *float64            `json:"latencyMs"`
	Group         string              `json:"repeatGroupId"` // newer releases give it to the repeats of a test
	Repeat        int                 `json:"repeatIndex"`   // from 0
	Provider      struct {
		ID     string `json:"id"`
		Label  string `json:"label"`
		Config any    `json:"config"`
	} `json:"provider"`
	Response struct {
		Replayed bool           `json:"cached"`
		Cost     *float64       `json:"cost"`
		Usage    promptfooUsage `json:"tokenUsage"`
	} `json:"response"`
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

// promptfooResult is what is kept of a record.
type promptfooResult struct {
	row         row
	figures     promptfooFigures
	description string
	testHash    uint64 // of what the test holds, since it has no id of its own
	promptHash  uint64
}

// errored tells an error from a failed assertion, which fills Error too.
func (r *promptfooRecord) errored() bool {
	if r.FailureReason != nil {
		return *r.FailureReason == promptfooErrorReason
	}
	// Before there were reasons, only a real error left a row ungraded.
	return r.Error != nil && r.Grading == nil
}

func (r *promptfooRecord) graderFailed() bool {
	inVerdict := r.Grading != nil && marksGraderError(r.Grading.Metadata, r.Grading.Parts)
	return inVerdict || marksGraderError(r.Metadata, nil)
}

func (r *promptfooResult) setScore(metric string) {
	if r.row.errored { // its score of 0 is a placeholder
		return
	}
	if metric != promptfooOverallScore {
		r.row.setScore(metric, r.figures.NamedScores[metric])
		return
	}
	r.row.metric = metric
	r.row.score = r.figures.Score
	r.row.passed = r.figures.Success
}

func (r *promptfooResult) setUsage(notes *notes) {
	response := &r.figures.Response

	// promptfoo writes a cost of 0 where the provider gave none, or was not called.
	providerGaveCost := response.Cost != nil && !response.Replayed
	if orZero(r.figures.Cost) != 0 || providerGaveCost {
		r.row.costUSD = cmp.Or(r.figures.Cost, response.Cost)
	}

	if response.Replayed {
		const note = "Answers replayed from promptfoo's own cache have no tokens or time, and are not fresh attempts:"
		notes.countAttempt(note)
		return
	}
	usage := &response.Usage
	r.row.splitInput(usage.Prompt, usage.Details.CacheRead, usage.Details.CacheWrite)
	r.row.outputTokens = usage.Completion
	r.row.seconds = inSeconds(r.figures.Latency)
}

// marksGraderError looks in a result's metadata, or a verdict's, and in the verdicts of its assertions. An author's
// own assertion can put anything there.
func marksGraderError(metadata, parts any) bool {
	marks, _ := metadata.(map[string]any)
	if marks["graderError"] == true || messageOf(marks["graderError"]) != "" {
		return true
	}
	verdicts, _ := parts.([]any)
	return slices.ContainsFunc(verdicts, func(part any) bool {
		verdict, _ := part.(map[string]any)
		return marksGraderError(verdict["metadata"], verdict["componentResults"])
	})
}
