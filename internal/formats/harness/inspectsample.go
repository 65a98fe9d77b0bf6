package harness

import (
	"math"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
)

// inspectRecord is a sample as the log has it.
type inspectRecord struct {
	ID     any `json:"id"`
	Epoch  int `json:"epoch"`
	Scores map[string]struct {
		Value any `json:"value"`
	} `json:"scores"`
	Error        any                       `json:"error"`
	Retries      []struct{}                `json:"error_retries"`
	Limit        any                       `json:"limit"`
	Usage        map[string]inspectUsage   `json:"model_usage"`
	Seconds      *float64                  `json:"total_time"`
	Metadata     map[string]jsontext.Value `json:"metadata"`
	Input        contentHash               `json:"input"`
	Started      string                    `json:"started_at"`
	Invalidation *struct{}                 `json:"invalidation"`
}

type inspectUsage struct {
	Input      *float64 `json:"input_tokens"`
	CacheRead  *float64 `json:"input_tokens_cache_read"`
	CacheWrite *float64 `json:"input_tokens_cache_write"`
	Output     *float64 `json:"output_tokens"`
	Reasoning  *float64 `json:"reasoning_tokens"`
	Total      *float64 `json:"total_tokens"`
	Cost       *float64 `json:"total_cost"`
}

// inspectSample is what is kept of one task in one epoch.
type inspectSample struct {
	row         row
	scores      map[string]float64      // by Inspect's rule; NaN where a scorer gave none
	unreadable  []string                // scores that Inspect could not read, and so took for 0
	usage       map[string]inspectUsage // by model
	nulls       []string                // scores that are null, and not NaN
	retried     bool
	invalidated bool
	input       contentHash
	started     time.Time
	metadata    map[string]uint64 // hashes, which are enough to cluster by
}

const inspectInvalidHint = "run them again with `inspect eval-retry`, and add its log; " +
	"or `exclude` the rows where `raw.invalidation != nil`, and acknowledge that"

func (r *inspectRecord) sample() inspectSample {
	sample := inspectSample{
		row:         row{task: r.ID, repeat: r.Epoch, seconds: r.Seconds},
		scores:      map[string]float64{},
		usage:       r.Usage,
		retried:     len(r.Retries) > 0,
		metadata:    map[string]uint64{},
		invalidated: r.Invalidation != nil,
		input:       r.Input,
	}
	if r.Started != "" {
		sample.started, _ = parseTime(r.Started)
	}
	if sample.invalidated {
		sample.row.invalidHint = inspectInvalidHint
	}
	switch {
	case r.Error != nil:
		sample.row.fail(statusError, messageOf(r.Error))
	case r.Limit != nil:
		sample.row.status = "limit"
	default:
		sample.row.complete()
	}

	for key, value := range r.Metadata {
		sample.metadata[key] = hashOf(value)
	}
	for scorer, score := range r.Scores {
		parts, isMap := score.Value.(map[string]any)
		if !isMap {
			sample.addScore(scorer, score.Value)
			continue
		}
		for key, part := range parts {
			sample.addScore(scorer+"."+key, part)
		}
	}
	return sample
}

func (s *inspectSample) addScore(name string, value any) {
	score, readable := readInspectScore(value)
	s.scores[name] = score
	if value == nil {
		s.nulls = append(s.nulls, name)
	}
	if !readable {
		s.unreadable = append(s.unreadable, name)
	}
}

// inspectGrades are correct, partial, incorrect and no answer.
var inspectGrades = map[string]float64{"C": 1, "P": 0.5, "I": 0, "N": 0}

func readInspectScore(value any) (score float64, readable bool) {
	if value == nil {
		return math.NaN(), true
	}
	text, isText := value.(string)
	if !isText {
		return numberOf(value)
	}
	if grade, ok := inspectGrades[text]; ok {
		return grade, true
	}
	return scalar.OfText(text).AsNumber()
}

// setScore gives the row the score that counts.
func (s *inspectSample) setScore(metric string, notes *notes) {
	if slices.Contains(s.unreadable, metric) {
		const note = "Scores that are neither a grade nor a number are missing here, though Inspect counts them as 0:"
		notes.countAttempt(note)
		return
	}

	score, scored := s.scores[metric]
	if !scored {
		return
	}
	if stats.IsFinite(score) {
		s.row.setScore(metric, &score)
	} else {
		s.row.setScore(metric, nil)
	}
}

// setUsage gives the row the tokens and cost of its own model.
func (s *inspectSample) setUsage(notes *notes) {
	otherModels := len(s.usage)
	if usage, called := s.usage[s.row.model]; called {
		usage.setDisjoint(&s.row, notes)
		otherModels--
	}
	if otherModels > 0 {
		notes.countAttempt("Tokens and cost are those of the evaluated model alone. " +
			"Other models, such as a grader, were called in")
	}
}

// setDisjoint gives a row token counts that do not overlap. Providers and versions differ in whether input includes
// the cache and output the reasoning, and what the total has beyond those two tells which.
func (u inspectUsage) setDisjoint(attempt *row, notes *notes) {
	attempt.inputTokens = u.Input
	attempt.cacheReadTokens = u.CacheRead
	attempt.cacheWriteTokens = u.CacheWrite
	attempt.outputTokens = u.Output
	attempt.costUSD = u.Cost

	cached := orZero(u.CacheRead) + orZero(u.CacheWrite)
	reasoning := orZero(u.Reasoning)
	beyond := orZero(u.Total) - orZero(u.Input) - orZero(u.Output)
	if beyond == cached { // they are disjoint already
		return
	}

	switch beyond {
	case cached + reasoning:
		attempt.outputTokens = new(orZero(u.Output) + reasoning)
	case 0:
		attempt.splitInput(u.Input, u.CacheRead, u.CacheWrite)
	case reasoning:
		attempt.splitInput(u.Input, u.CacheRead, u.CacheWrite)
		attempt.outputTokens = new(orZero(u.Output) + reasoning)
	default:
		if cached > 0 {
			attempt.inputTokens = nil
			notes.countAttempt("Uncached input is missing where the token counts do not add up to their total:")
		}
	}
}
