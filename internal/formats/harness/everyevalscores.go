package harness

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
)

// dropRivals leaves each answer once, under the score that counts.
func (e *everyEvalFile) dropRivals() {
	var kept []*everyEvalGroup
	for _, rivals := range rivalGroups(e.groups) {
		if group := e.pickGroup(rivals); group != nil {
			kept = append(kept, group)
		}
	}
	e.groups = kept
}

func (e *everyEvalFile) pickGroup(rivals []*everyEvalGroup) *everyEvalGroup {
	if len(rivals) == 1 {
		return rivals[0]
	}
	offered := make([]string, len(rivals))
	for i, group := range rivals {
		offered[i] = cmp.Or(group.Result, group.Name)
	}
	place := slices.Index(offered, e.file.pickScore(offered))
	if place < 0 {
		return nil
	}
	return rivals[place]
}

// rivalGroups gathers the groups that grade the same answers: by several metrics under one evaluation's name, or
// under names such as gsm8k/strict and gsm8k/flexible.
func rivalGroups(groups []*everyEvalGroup) [][]*everyEvalGroup {
	type answer struct {
		run, model, family string
		question           uint64
	}
	leaderOfAnswer := map[answer]*everyEvalGroup{}
	leaderOf := map[*everyEvalGroup]*everyEvalGroup{}
	for _, group := range groups {
		family := lastNamePart.ReplaceAllString(group.Name, "")
		var leader *everyEvalGroup
		for _, question := range group.questions {
			leader = cmp.Or(leader, leaderOfAnswer[answer{group.Run, group.Model, family, question}])
		}
		leaderOf[group] = cmp.Or(leader, group)
		for _, question := range group.questions {
			leaderOfAnswer[answer{group.Run, group.Model, family, question}] = leaderOf[group]
		}
	}
	return lists.GroupBy(groups, func(group *everyEvalGroup) *everyEvalGroup { return leaderOf[group] })
}

var lastNamePart = lazy.Compile(`[/.][^/.]*$`)

// dropEmptyVerdicts takes back an is_correct that says nothing. The schema requires one, so for a graded metric such
// as BLEU converters write false throughout, or true for any score above 0.
func (g *everyEvalGroup) dropEmptyVerdicts(notes *notes) {
	var hasPass, hasFailureAboveZero, hasPassBelowHalf bool
	for _, attempt := range g.rows {
		score := orZero(attempt.score)
		passed := attempt.passed != nil && *attempt.passed
		hasPass = hasPass || passed
		hasFailureAboveZero = hasFailureAboveZero || (!passed && score > 0)
		hasPassBelowHalf = hasPassBelowHalf || (passed && score > 0 && score < 0.5)
	}

	isNeverCorrect := !hasPass && hasFailureAboveZero
	isAnyCredit := hasPassBelowHalf && !hasFailureAboveZero
	if !isNeverCorrect && !isAnyCredit {
		return
	}
	for i := range g.rows {
		g.rows[i].passed = nil
		notes.countAttempt("Graded samples that are never marked correct, or are for any score above 0, " +
			"have a score but no pass or failure:")
	}
}
