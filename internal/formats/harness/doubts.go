package harness

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

// invalidRows counts the rows that are written, and those of them that have a score which the harness calls invalid.
type invalidRows struct {
	all, invalid scoreSum
	first        diag.Pos
	hint         string
}

type scoreSum struct {
	rows int
	sum  float64
}

func (s *scoreSum) add(score float64) {
	s.rows++
	s.sum += score
}

func (c *invalidRows) count(f *file, attempt *row) {
	if attempt.score == nil {
		return
	}
	c.all.add(*attempt.score)
	if attempt.invalidHint == "" {
		return
	}
	if c.invalid.rows == 0 {
		c.first = f.source.At(attempt.line)
		c.hint = attempt.invalidHint
	}
	c.invalid.add(*attempt.score)
}

func (r *reading) reportInvalidRows() {
	c := r.invalidRows
	if c.invalid.rows == 0 {
		return
	}
	share := fmt.Sprintf("%s of %s", units.Integer(c.invalid.rows), units.Plural(c.all.rows, "scored attempt"))
	r.problems.Advise(c.first, diag.CodeInvalidated, "the harness marks "+share+" as invalid", c.hint)

	told := "The harness marks " + share + " as invalid."
	if valid := c.all.rows - c.invalid.rows; valid > 0 {
		with := c.all.sum / float64(c.all.rows)
		without := (c.all.sum - c.invalid.sum) / float64(valid)
		const digits = 3
		told += fmt.Sprintf(" Over all its runs, the mean score is %s with them and %s without.",
			showDigits(with, digits), showDigits(without, digits))
	}
	r.problems.TellReader(diag.Doubt{Message: told})
}

// taskContents finds the ids that stand for one task in one file and for another elsewhere, as after a shuffle.
type taskContents struct {
	byID    map[taskID]*taskContent
	changed int
	first   [2]diag.Pos // two rows that differ under one id
}

type taskID struct {
	benchmark string
	variant   string // tells apart runs that are meant to word their tasks differently
	task      any
}

type taskContent struct {
	hash    uint64
	file    *file
	line    int
	changed bool
}

// checkContent holds the hash of what an attempt was asked against that of the first under its id. 0 is no hash.
func (f *file) checkContent(attempt *row, variant string, hash uint64) {
	if hash == 0 || attempt.replaced {
		return
	}
	contents := &f.reading.taskContents
	id := taskID{attempt.benchmark, variant, attempt.task}
	first := contents.byID[id]
	if first == nil {
		contents.byID[id] = &taskContent{hash: hash, file: f, line: attempt.line}
		return
	}
	if first.hash == hash || first.changed || first.file == f {
		return
	}

	first.changed = true
	if contents.changed == 0 {
		contents.first = [2]diag.Pos{f.source.At(attempt.line), first.file.source.At(first.line)}
	}
	contents.changed++
}

// hashOfChecksum is 0 where the harness gives none.
func hashOfChecksum(checksum string) uint64 {
	if checksum == "" {
		return 0
	}
	return hashOf([]byte(checksum))
}

func (r *reading) reportChangedTasks() {
	contents := r.taskContents
	if contents.changed == 0 {
		return
	}
	share := fmt.Sprintf("%s of %s", units.Integer(contents.changed), units.Plural(len(contents.byID), "task"))
	message := "the runs give the same id to different content in " + share
	const hint = "run them on one version of the data, in one order; until then, compare no runs task by task"
	other := diag.Related{Pos: contents.first[1], Message: "the same id, with other content"}
	r.problems.Advise(contents.first[0], diag.CodeChangedTask, message, hint, other)

	told := "In " + share + ", the runs give the same id to different documents, as happens when the data is " +
		"shuffled or revised. A figure that goes task by task sets unlike things side by side there."
	r.problems.TellReader(diag.Doubt{Message: told})
}
