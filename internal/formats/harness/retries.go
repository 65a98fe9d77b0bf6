package harness

import (
	"fmt"
	"slices"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

// replacements counts the attempts that retries take the place of.
type replacements struct {
	attempts int
	unscored int
	rescored int // those that had a score, and have another after the retry
	first    diag.Pos
}

// replace has a retry take the place of one of the file's attempts. retry is nil where its row is not at hand.
func (f *file) replace(attempt, retry *row) {
	count := &f.reading.replacements
	if count.attempts == 0 {
		count.first = f.source.At(attempt.line)
	}
	count.attempts++

	if attempt.score == nil {
		count.unscored++
	} else if retry != nil && (retry.score == nil || *retry.score != *attempt.score) {
		count.rescored++
	}
	attempt.replaced = true
}

func (r *reading) reportReplacements() {
	count := r.replacements
	if count.attempts == 0 {
		return
	}
	attempts := units.Plural(count.attempts, "attempt")

	if !r.isSettled() {
		message := fmt.Sprintf("a later run repeats %s, and both the first try and the retry are counted", attempts)
		r.problems.Advise(count.first, diag.CodeRetriesCounted, message, settleHint)
		told := fmt.Sprintf("A later run retried %s, and each is counted beside its retry.", attempts)
		r.problems.TellReader(diag.Doubt{Message: told})
		return
	}

	note := fmt.Sprintf("A later run replaces %s, which the figures leave out.", attempts)
	if count.unscored > 0 {
		note += fmt.Sprintf(" There was no score in %s.", units.Integer(count.unscored))
	}
	if count.rescored > 0 {
		note += fmt.Sprintf(" The later run changed the score of %s.", units.Integer(count.rescored))
	}
	r.settled.add(note)
}

// ending is how a try ended, as far as retries go.
type ending int

const (
	judged    ending = iota // it passed or failed, by the model's own doing
	broken                  // something else failed, such as the sandbox or the grader
	cancelled               // somebody stopped it
)

// try is an attempt of a harness that does not say which run is a retry of which.
type try struct {
	file    *file
	row     *row
	run     string // no two runs share it
	ending  ending
	started time.Time // zero where it is not recorded
	isRetry bool      // it has replaced another
}

// setup is all that tells a row's condition.
type setup struct {
	subject
	prompt, settings string
}

func (r *row) subject() subject { return subject{r.benchmark, r.agent, r.model} }

// cell is one task under one setup.
type cell struct {
	setup
	task any
}

func (r *row) cell() cell { return cell{setup{r.subject(), r.prompt, r.settings}, r.task} }

// replaceBrokenTries lets a try of another run replace one that was cancelled or that broke.
//
// Where every task is run twice and one try breaks, the other is a repeat and no retry. So a broken try is replaced
// only while its task has more tries than the tasks that had no trouble.
func replaceBrokenTries(tries []*try) {
	tries = slices.Clone(tries)
	slices.SortStableFunc(tries, func(a, b *try) int { return a.started.Compare(b.started) })

	var cells []cell
	triesOf := map[cell][]*try{}
	for _, t := range tries {
		if t.row.replaced {
			continue
		}
		key := t.row.cell()
		if triesOf[key] == nil {
			cells = append(cells, key)
		}
		triesOf[key] = append(triesOf[key], t)
	}

	planned := plannedTries(triesOf)
	for _, key := range cells {
		replaceInCell(triesOf[key], planned[key.setup])
	}
}

// plannedTries gives the fewest tries that a setup's untroubled tasks have. A setup with no such task is left out.
func plannedTries(triesOf map[cell][]*try) map[setup]int {
	planned := map[setup]int{}
	for key, tries := range triesOf {
		isTroubled := slices.ContainsFunc(tries, func(t *try) bool { return t.ending != judged })
		if !isTroubled && (planned[key.setup] == 0 || len(tries) < planned[key.setup]) {
			planned[key.setup] = len(tries)
		}
	}
	return planned
}

// replaceInCell takes the tries of one task in the order in which they started.
func replaceInCell(tries []*try, planned int) {
	surplus := len(tries) - planned
	for i, t := range tries {
		if t.ending == judged || (t.ending == broken && surplus <= 0) {
			continue
		}
		for j, other := range tries {
			// Of two that have no times, the one that was judged is the retry.
			isLater := j > i || (other.started.Equal(t.started) && other.ending == judged)
			if isLater && other.run != t.run && !other.isRetry {
				other.isRetry = true
				t.file.replace(t.row, other.row)
				surplus--
				break
			}
		}
	}
}
