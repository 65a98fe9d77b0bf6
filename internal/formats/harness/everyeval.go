package harness

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/diag"
)

// EveryEval is the Every Eval Ever schema: an aggregate file of a model's results, and a samples file beside it. Each
// sample is an attempt.
var EveryEval = definition{
	name:  "every-eval-ever",
	title: "Every Eval Ever",
	signatures: []signature{
		{"/evaluation_id", "/evaluation_results/*/score_details"},
		{"/evaluation_id", "/evaluation_results", "/schema_version", "/model_info"},
		{"/evaluation_id", "/evaluation_name", "/sample_id", "/interaction_type"},
		{"/evaluation_id", "/evaluation_name", "/evaluation/is_correct"},
		{"/*/evaluation_id", "/*/evaluation_name", "/*/sample_id", "/*/interaction_type"},
	},
	namedOnly: true,
	read:      readEveryEval,
}.format()

// everyEvalRecord is a sample as the file has it.
type everyEvalRecord struct {
	everyEvalKey
	Sample any `json:"sample_id"`
	Input  struct {
		Raw any `json:"raw"`
	} `json:"input"`
	Evaluation *struct {
		Score     any   `json:"score"` // a truth value too, before 0.2.1
		IsCorrect *bool `json:"is_correct"`
	} `json:"evaluation"`
	Usage       everyEvalUsage `json:"token_usage"`
	Performance struct {
		Latency    *float64 `json:"latency_ms"`
		Generation *float64 `json:"generation_time_ms"`
	} `json:"performance"`
	Error    any `json:"error"`
	Metadata struct {
		Epoch any `json:"epoch"`
	} `json:"metadata"`
}

type everyEvalUsage struct {
	Input      *float64 `json:"input_tokens"`
	Output     *float64 `json:"output_tokens"`
	Total      *float64 `json:"total_tokens"`
	CacheRead  *float64 `json:"input_tokens_cache_read"`
	CacheWrite *float64 `json:"input_tokens_cache_write"`
	Reasoning  *float64 `json:"reasoning_tokens"`
}

// everyEvalKey says to which result of which aggregate a sample belongs.
type everyEvalKey struct {
	Run    string `json:"evaluation_id"`
	Model  string `json:"model_id"`
	Name   string `json:"evaluation_name"`
	Result string `json:"evaluation_result_id"`
}

// everyEvalGroup is the samples of one key.
type everyEvalGroup struct {
	everyEvalKey
	rows      []row
	questions []uint64 // by row, a hash of its id and input
	arm       arm      // its settings come from the aggregate
}

// everyEvalFile is what is kept of a file, which holds samples or aggregates.
type everyEvalFile struct {
	file       *file
	aggregates []*everyEvalAggregate

	groups  []*everyEvalGroup
	groupOf map[everyEvalKey]*everyEvalGroup
	records int
	samples int
	content uint64 // a hash of the samples
}

func readEveryEval(r *reading) {
	var sampled []*everyEvalFile
	var aggregates []*everyEvalAggregate
	r.eachFile(func(f *file) error {
		read := &everyEvalFile{file: f, groupOf: map[everyEvalKey]*everyEvalGroup{}}
		if err := read.visitRecords(read.add); err != nil {
			return err
		}
		aggregates = append(aggregates, read.aggregates...)
		if read.samples == 0 {
			return nil
		}
		sampled = append(sampled, read)
		return f.registerRun(fmt.Sprint(read.content))
	})
	if r.problems.HasErrors() || r.ctx.Err() != nil {
		return
	}
	if len(sampled) == 0 {
		r.files[0].report(&fault{
			line:    1,
			code:    diag.CodeNoRows,
			message: "this is an Every Eval Ever aggregate, with totals but no samples, so nothing can be recounted",
			hint:    "add the run's samples file, whose name ends in _samples.jsonl; many records have none",
		})
		return
	}

	checkEveryEval(aggregates, sampled)
	writeEveryEval(sampled)
}

func writeEveryEval(sampled []*everyEvalFile) {
	var arms []*arm
	for _, samples := range sampled {
		samples.dropRivals()
		for _, group := range samples.groups {
			arms = append(arms, &group.arm)
		}
	}
	labelArms(arms)

	for _, samples := range sampled {
		samples.file.report(samples.file.writeAll(samples.rows(), samples.visitRecords))
	}
}

func (e *everyEvalFile) visitRecords(visit visitor) error {
	return e.file.open(func(s *stream) error { return s.listsThenValues(visit) })
}

func (e *everyEvalFile) add(line int, raw []byte) error {
	e.records++
	var record everyEvalRecord
	if err := decode(line, raw, &record); err != nil {
		return err
	}
	if record.Sample == nil {
		return e.addAggregate(line, raw)
	}
	if !isTaskName(record.Sample) || record.Evaluation == nil {
		return e.file.wrongFormat(line, "a sample needs a sample_id and an evaluation")
	}

	group := e.groupOf[record.everyEvalKey]
	if group == nil {
		group = &everyEvalGroup{everyEvalKey: record.everyEvalKey}
		group.arm.subject = subject{benchmark: group.Name, model: group.Model}
		e.groupOf[record.everyEvalKey] = group
		e.groups = append(e.groups, group)
	}
	attempt := record.row(group)
	attempt.run = e.file.run
	attempt.line = line
	attempt.record = e.records - 1
	group.rows = append(group.rows, attempt)
	group.questions = append(group.questions, hashOf(fmt.Appendln(nil, record.Sample, record.Input.Raw)))

	e.samples++
	e.content = e.content*31 + hashOf(raw)
	return nil
}

func (e *everyEvalFile) addAggregate(line int, raw []byte) error {
	aggregate := &everyEvalAggregate{file: e.file}
	if err := decode(line, raw, aggregate); err != nil {
		return err
	}
	if aggregate.Results == nil {
		return e.file.wrongFormat(line, "a record has neither a sample_id nor evaluation_results")
	}
	e.aggregates = append(e.aggregates, aggregate)
	return nil
}

// row takes its names from the group, so that all its rows share one copy of them.
func (r *everyEvalRecord) row(group *everyEvalGroup) row {
	attempt := row{
		benchmark: group.Name,
		task:      r.Sample,
		model:     group.Model,
		metric:    group.Result,
		score:     optionalNumber(r.Evaluation.Score),
		passed:    r.Evaluation.IsCorrect,
		seconds:   inSeconds(r.milliseconds()),
	}
	if epoch, err := strconv.Atoi(fmt.Sprint(r.Metadata.Epoch)); err == nil && epoch > 0 {
		attempt.repeat = epoch
	}
	r.Usage.enter(&attempt)

	attempt.complete()
	if message := messageOf(r.Error); message != "" {
		attempt.fail(statusError, message)
	}
	return attempt
}

// milliseconds is the latency, which the schema means to be the whole time. The converter from Inspect puts only the
// waiting there.
func (r *everyEvalRecord) milliseconds() *float64 {
	times := r.Performance
	if orZero(times.Latency) < orZero(times.Generation) {
		return plus(times.Latency, times.Generation)
	}
	return times.Latency
}

// enter goes by the total, since converters differ on whether input includes the cache, and output the reasoning.
func (u *everyEvalUsage) enter(attempt *row) {
	cached := orZero(u.CacheRead) + orZero(u.CacheWrite)
	beyond := orZero(u.Total) - orZero(u.Input) - orZero(u.Output)
	reasoning := orZero(u.Reasoning)

	attempt.splitInput(u.Input, u.CacheRead, u.CacheWrite)
	if beyond == cached || beyond == cached+reasoning {
		attempt.inputTokens = u.Input
	}
	attempt.outputTokens = u.Output
	if beyond == reasoning || beyond == cached+reasoning {
		attempt.outputTokens = plus(u.Output, u.Reasoning)
	}
}

// rows are in the order of the file.
func (e *everyEvalFile) rows() []row {
	var rows []row
	for _, group := range e.groups {
		group.dropEmptyVerdicts(&e.file.reading.notes)
		for _, attempt := range group.rows {
			attempt.settings = group.arm.label
			rows = append(rows, attempt)
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return a.record - b.record })
	return rows
}
