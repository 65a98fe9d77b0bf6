package harness

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

// row is one attempt. What a harness does not record stays nil or empty, and is left out.
type row struct {
	Benchmark string `json:"benchmark,omitzero"`
	Task      any    `json:"task,omitzero"` // text or a number, as the harness has it
	Model     string `json:"model,omitzero"`
	Agent     string `json:"agent,omitzero"`
	Prompt    string `json:"prompt,omitzero"`
	Repeat    int    `json:"repeat,omitzero"` // from 1
	Run       string `json:"run,omitzero"`
	Session   string `json:"session,omitzero"`
	Status    string `json:"status,omitzero"`

	Metric  string   `json:"metric,omitzero"`
	Score   *float64 `json:"score,omitzero"`
	Passed  *bool    `json:"passed,omitzero"`
	Error   string   `json:"error,omitzero"`
	Errored *bool    `json:"errored,omitzero"`

	InputTokens      *float64 `json:"inputTokens,omitzero"`
	CacheReadTokens  *float64 `json:"cacheReadTokens,omitzero"`
	CacheWriteTokens *float64 `json:"cacheWriteTokens,omitzero"`
	OutputTokens     *float64 `json:"outputTokens,omitzero"`
	CostUSD          *float64 `json:"costUsd,omitzero"`
	Seconds          *float64 `json:"seconds,omitzero"`

	Raw jsontext.Value `json:"raw,omitzero"`

	line   int
	record int // which of the file's records it came from
}

const (
	statusCompleted   = "completed"
	statusError       = "error"
	statusInterrupted = "interrupted"

	longestError = 200
)

// setScore records a score. A full score is 1, so on another scale there is no telling a pass.
func (w *row) setScore(metric string, score *float64) {
	w.Metric, w.Score, w.Passed = metric, score, nil
	if score != nil && *score >= 0 && *score <= 1 {
		w.Passed = new(*score == 1)
	}
}

// dropPassesOffScale takes back the passes of rows whose scores, seen together, do not end at 1.
func (r *reading) dropPassesOffScale(rows []row) {
	if !slices.ContainsFunc(rows, func(w row) bool { return w.Score != nil && *w.Score > 1 }) {
		return
	}
	for i := range rows {
		rows[i].Passed = nil
	}
	r.note("Some scores are above 1, so a full score is not known and those runs have no passed field.")
}

func (w *row) complete() { w.Status, w.Errored = statusCompleted, new(false) }

// fail keeps the first line of a message; the rest is a traceback as often as not.
func (w *row) fail(status, message string) {
	message, _, _ = strings.Cut(strings.TrimSpace(message), "\n")
	if letters := []rune(message); len(letters) > longestError {
		message = string(letters[:longestError]) + "…"
	}
	w.Status, w.Errored, w.Error = status, new(true), strings.Clone(message)
}

// setInput splits a count of input that includes the cached tokens. Parts that exceed the whole leave it unknown.
func (w *row) setInput(whole, cacheRead, cacheWrite *float64) {
	w.CacheReadTokens, w.CacheWriteTokens, w.InputTokens = cacheRead, cacheWrite, nil
	if whole != nil && *whole >= orZero(cacheRead)+orZero(cacheWrite) {
		w.InputTokens = new(*whole - orZero(cacheRead) - orZero(cacheWrite))
	}
}

func orZero(n *float64) float64 {
	if n == nil {
		return 0
	}
	return *n
}

// add sums what is there. The total stays missing until something is.
func add(total **float64, n *float64) {
	if n != nil {
		*total = new(orZero(*total) + *n)
	}
}

func finite(n float64) *float64 {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return nil
	}
	return &n
}

func attempts(count int) string { return units.Plural(count, "attempt") }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// records visits the native rows of a file in order. The bytes are valid only during the call.
type records func(visit func(line int, raw []byte) error) error

// write emits one row. raw is its native form.
func (f *file) write(w row, raw []byte) error {
	if f.Raw {
		w.Raw = raw
	}
	encoded, err := json.Marshal(&w, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return &fault{line: w.line, code: diag.CodeBadValue, message: "the attempt holds a figure too large to count: " + err.Error()}
	}
	f.emit(f.index, w.line, encoded)
	return nil
}

// writeAll emits rows, which are in the order of their records. Their native forms are too large to have
// been kept, so where those are wanted the file is read again.
func (f *file) writeAll(rows []row, again records) error {
	if !f.Raw {
		for _, w := range rows {
			if err := f.write(w, nil); err != nil {
				return err
			}
		}
		return nil
	}
	record := -1
	return again(func(_ int, raw []byte) error {
		if record++; len(rows) == 0 || rows[0].record != record {
			return nil
		}
		w := rows[0]
		rows = rows[1:]
		return f.write(w, raw)
	})
}

// scoreChoice is the scores that one file offers, and whether the study picked one of them.
type scoreChoice struct {
	file    *file
	offered []string
	picked  string
}

const scoreSeparator = " or "

// pickScore returns the first of the study's choices that the file offers, or the file's only score.
// A name without its filter ("acc" for "acc,none") will do where only one filter has it.
func (f *file) pickScore(offered []string) string {
	choice := scoreChoice{file: f, offered: offered, picked: pick(f.Score, offered)}
	if len(offered) > 0 {
		f.choices = append(f.choices, choice)
	}
	return choice.picked
}

func pick(wanted string, offered []string) string {
	if wanted == "" && len(offered) == 1 {
		return offered[0]
	}
	for _, name := range append([]string{wanted}, strings.Split(wanted, scoreSeparator)...) {
		if slices.Contains(offered, name) {
			return name
		}
		fitting := slices.DeleteFunc(slices.Clone(offered), func(full string) bool {
			metric, filter, ok := strings.Cut(full, ",")
			return !ok || (metric != name && filter != name)
		})
		if len(fitting) == 1 {
			return fitting[0]
		}
	}
	return ""
}

// reportScoreChoice gives one error for each set of scores left without a choice, however many files have it.
func (r *reading) reportScoreChoice() {
	const mostListed = 20
	var suggested, used []string
	for _, choice := range r.choices {
		if pick(strings.Join(suggested, scoreSeparator), choice.offered) == "" || len(suggested) == 0 {
			suggested = append(suggested, choice.offered[0])
		}
		if choice.picked != "" && !slices.Contains(used, choice.picked) {
			used = append(used, choice.picked)
		}
	}
	reported := map[string]bool{}
	for _, choice := range r.choices {
		listed := diag.Enumerate(quoted(choice.offered), mostListed)
		if choice.picked != "" || reported[listed] {
			continue
		}
		reported[listed] = true
		r.result.Score = strings.Join(suggested, scoreSeparator)
		message := fmt.Sprintf("%s has several scores: %s", choice.file.name, listed)
		if r.Score != "" {
			message = fmt.Sprintf("`score: %s` picks none of the scores of %s: %s", r.Score, choice.file.name, listed)
		}
		r.problems.Error(r.Pos, diag.CodeScoreChoice, message, fmt.Sprintf("say which counts, as in `score: %s`", r.result.Score),
			diag.Related{Pos: choice.file.at(1), Message: "the file"})
	}
	if len(used) > 1 {
		r.note("The files are scored by different metrics, which the metric field names: " + diag.Enumerate(quoted(used), mostListed) + ".")
	}
}

func quoted(names []string) []string {
	out := make([]string, len(names))
	for i, name := range names {
		out[i] = `"` + name + `"`
	}
	return out
}
