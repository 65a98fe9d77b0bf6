package figures

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// board is a leaderboard that is being worked out.
type board struct {
	def      *study.Leaderboard
	attempts selection
	entries  selection // of the reported set; it has no frame where there is none
	columns  []column  // without rankColumns
	entrants []*entrant
	record   evidence.Leaderboard
}

// entrant is one row of a board.
type entrant struct {
	evidence.Entrant
	key   category
	rows  []int32         // its attempts
	entry []int32         // its row of the reported set, if it has one
	cells map[string]cell // by column key
}

func (e *entrant) score() *Figure { return e.cells[evidence.ScoreColumn].figure }

func (e *entrant) listed() evidence.Listed {
	return evidence.Listed{Status: e.Status, Score: e.score().Value}
}

func (b *builder) addLeaderboard(def *study.Leaderboard) {
	l, ok := b.newBoard(def)
	if !ok {
		return
	}
	steps := []func(*board) bool{b.measureEntrants, b.addReportedScores, b.copyEntrantFields, b.checkBreakdown, b.rank}
	for _, step := range steps {
		if !step(l) {
			return
		}
	}

	slices.SortStableFunc(l.entrants, func(x, y *entrant) int { return l.record.Compare(x.listed(), y.listed()) })
	b.placeBoard(l)
	b.remarkOnRanks(l)
}

func (b *builder) newBoard(def *study.Leaderboard) (*board, bool) {
	attempts, ok := b.selectRows(&def.Figure)
	if !ok {
		return nil, false
	}
	if len(attempts.rows()) == 0 {
		b.diags.Error(def.Pos, diag.CodeNoValue, fmt.Sprintf("leaderboard %s has no rows", def.ID), checkWhereHint)
		return nil, false
	}
	columns, ok := b.listColumns(&def.Table, attempts)
	if !ok || !b.checkColumnKeys(columns) || !b.checkEntrantsNamed(def, attempts) {
		return nil, false
	}
	columns = b.inNumericOrder(columns)

	score := def.Score()
	ranking := recipe.Ranking{
		Data:     def.Data.Name,
		Where:    attempts.where,
		By:       def.Entrant(),
		Measure:  score.Measure,
		Polarity: score.Polarity,
		Task:     cmp.Or(def.Data.Design.Task, score.Measure.Cluster),
		Coverage: def.Coverage,
		Ranges:   measure.TraitsOf(score.Measure).Testable,
	}
	record := evidence.Leaderboard{
		Table:      def.ID,
		Recipe:     ranking,
		Provenance: b.study.Provenance(def.Source, def.Data),
		Noun:       entrantsNoun(def.Entrant().Text),
		Polarity:   polaritiesOf(columns, score),
		Filters:    recipe.Texts(def.Filters),
		Breakdown:  recipe.Texts(def.Breakdown),
	}
	return &board{def: def, attempts: attempts, columns: columns, record: record}, true
}

// entrantsNoun is "models" for the field model.
func entrantsNoun(field string) string {
	if noun, isNoun := fieldname.Noun(field); isNoun {
		return noun + "s"
	}
	return "entrants"
}

// measureEntrants makes an entrant of each group of rows, with its name and its figures.
func (b *builder) measureEntrants(l *board) bool {
	name := l.columns[0]
	columns := append([]column{name}, lists.Without(l.columns, func(c column) bool { return c.showsField() })...)
	rows, ok := b.groupedRows(&l.def.Table, l.attempts, columns)
	if !ok {
		return false
	}

	lines, _ := b.listLines(&l.def.Table, l.attempts)
	for i, current := range lines {
		e := newEntrant(current.keys[0])
		e.rows = current.rows
		for j, c := range columns {
			e.cells[c.key] = rows[i][j]
		}
		e.score().ShowsInterval = true
		l.entrants = append(l.entrants, e)
	}
	return true
}

func newEntrant(key category) *entrant {
	e := &entrant{key: key, cells: map[string]cell{}}
	e.Value = key.value
	e.Name = key.name
	return e
}

// rank gives each entrant that has rows its standing.
func (b *builder) rank(l *board) bool {
	ranked, faults := l.attempts.frame.Rank(l.record.Recipe)
	b.reportFaults(l.record.Recipe.Measure, faults)
	if faults.HasErrors() {
		return false
	}

	l.record.Tasks = ranked.Tasks
	for _, e := range l.entrants {
		if len(e.rows) > 0 {
			e.Standing = ranked.Standings[e.Value]
		}
	}
	return true
}

// placeBoard writes a board into the document and the evidence, and lets text name its first score.
func (b *builder) placeBoard(l *board) {
	columns := slices.Concat(l.columns[:1], rankColumns, l.columns[1:])
	rows := make([][]cell, len(l.entrants))
	for i, e := range l.entrants {
		e.cells[l.columns[0].key] = cell{value: e.Name}
		for key, rank := range e.RankCells() {
			e.cells[key] = cell{value: rank}
		}
		rows[i] = lists.Map(columns, func(c column) cell { return e.cells[c.key] })
		l.record.Entrants = append(l.record.Entrants, e.Entrant)
	}
	l.sharePlaces()
	b.placeTable(l.def.ID, l.def.Title.Text, columns, rows)

	l.record.Phrases = l.record.Phrase()
	b.result.Leaderboards = append(b.result.Leaderboards, l.record)
	if first := lists.Find(l.entrants, func(e *entrant) bool { return e.Rank == 1 }); first != nil {
		b.result.Named[l.def.ID+"."+evidence.PhraseFirst+"."+evidence.ScoreColumn] = first.score()
	}
}
