package harness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
)

// scoreSeparator stands between the alternatives of a data set's setting, as in `score: acc or exact_match`.
const scoreSeparator = " or "

// scoreChoice is the scores that one file offers, and which of them the study picked, if any.
type scoreChoice struct {
	file    *file
	offered []string
	picked  string
}

// scoreSetting is the data set's `score`, as the author wrote it.
func (r *reading) scoreSetting() string { return r.job.Data.Score.Text }

// pickScore returns the score that counts among those that the file offers, or "" if the study has yet to say.
func (f *file) pickScore(offered []string) string {
	if len(offered) == 0 {
		return ""
	}
	picked := scorePickedBy(f.reading.scoreSetting(), offered)
	f.reading.scoreChoices = append(f.reading.scoreChoices, scoreChoice{file: f, offered: offered, picked: picked})
	return picked
}

// scorePickedBy returns the first of a setting's alternatives that is offered, or with no setting the only score.
// "acc" or "none" will do for "acc,none", where no other score has that metric or filter.
func scorePickedBy(setting string, offered []string) string {
	if setting == "" && len(offered) == 1 {
		return offered[0]
	}

	// A score's own name may hold the separator, so the whole setting comes first.
	names := append([]string{setting}, strings.Split(setting, scoreSeparator)...)
	for _, name := range names {
		if slices.Contains(offered, name) {
			return name
		}
		fitting := lists.Where(offered, func(score string) bool {
			metric, filter, hasFilter := strings.Cut(score, ",")
			return hasFilter && (metric == name || filter == name)
		})
		if len(fitting) == 1 {
			return fitting[0]
		}
	}
	return ""
}

// reportScoreChoices gives one error for each set of scores left without a choice, however many files have it.
func (r *reading) reportScoreChoices() {
	var picked []string
	reported := map[string]bool{}
	for _, choice := range r.scoreChoices {
		if choice.picked != "" {
			picked = lists.AppendOnce(picked, choice.picked)
			continue
		}
		offered := listScores(choice.offered)
		if !reported[offered] {
			reported[offered] = true
			r.reportUnpicked(choice.file, offered)
		}
	}

	if len(picked) > 1 {
		r.notes.add("The files are scored by different metrics, which the metric field names: " +
			listScores(picked) + ".")
	}
}

func (r *reading) reportUnpicked(f *file, offered string) {
	if r.result.Score == "" {
		r.result.Score = suggestScore(r.scoreChoices)
	}

	message := fmt.Sprintf("%s has several scores: %s", f.name, offered)
	if setting := r.scoreSetting(); setting != "" {
		message = fmt.Sprintf("`score: %s` picks none of the scores of %s: %s", setting, f.name, offered)
	}
	hint := fmt.Sprintf("say which counts, as in `score: %s`", r.result.Score)
	related := diag.Related{Pos: f.source.At(1), Message: "the file"}
	r.problems.Error(r.job.Data.Pos, diag.CodeScoreChoice, message, hint, related)
}

// suggestScore gives a setting that picks a score in every file. Each file that needs one more adds its first.
func suggestScore(choices []scoreChoice) string {
	setting := choices[0].offered[0]
	for _, choice := range choices[1:] {
		if scorePickedBy(setting, choice.offered) == "" {
			setting += scoreSeparator + choice.offered[0]
		}
	}
	return setting
}

func listScores(names []string) string {
	const mostListed = 20
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = `"` + name + `"`
	}
	return diag.Enumerate(quoted, mostListed)
}

// isContinuous tells a measurement, such as BLEU, from a grade: right, wrong or half right.
func isContinuous(attempt row) bool {
	score := orZero(attempt.score)
	return score != 0 && score != 0.5 && score != 1
}

// dropPassesOffScale takes back the passes of rows whose scores, seen together, do not end at 1. It also notes
// whether the scores are of a kind that is averaged, and not passed.
func (r *reading) dropPassesOffScale(rows []row) {
	r.result.Continuous = r.result.Continuous || slices.ContainsFunc(rows, isContinuous)

	isAboveOne := func(attempt row) bool { return orZero(attempt.score) > 1 }
	if !slices.ContainsFunc(rows, isAboveOne) {
		return
	}
	for i := range rows {
		rows[i].passed = nil
	}
	r.notes.add("Some scores are above 1, so a full score is not known and those runs have no passed field.")
}
