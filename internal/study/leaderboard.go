package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
	"github.com/recount/recount/schema"
)

// DefaultCoverage lets an entrant lose one task in twenty, as to an outage, and keep its rank.
const DefaultCoverage = 0.95

var (
	leaderboardKeys = []string{
		"id", "title", "by", "rank", "label", "columns", "filters", "breakdown", "coverage", "reported",
		"data", "where", "source", "unit", "decimals", "polarity", "expect", "disputed",
	}
	reportedKeys   = []string{"data", "value", "scale", "disputed"}
	linkColumnKeys = []string{"key", "label", "link"}
)

// Leaderboard is a table by one field, whose values are the entrants. Its first column names them, and its second
// is their score.
type Leaderboard struct {
	Table
	Coverage           float64
	Filters, Breakdown []recipe.Word
	Reported           *ReportedScores
}

// ReportedScores is a data set with a row for each entrant. Field holds the score that was printed for it.
type ReportedScores struct {
	Expect
	Data *DataSet
}

// Entrant is the field whose values are the entrants.
func (l *Leaderboard) Entrant() recipe.Word { return l.By[0] }

// Score is the column that the entrants are ranked by.
func (l *Leaderboard) Score() *Column { return &l.Columns[1] }

// EntrantFields lists the fields that must have one value for each entrant.
func (l *Leaderboard) EntrantFields() []recipe.Word {
	shown := lists.Map(l.Columns[1:], func(c Column) recipe.Word { return c.Field })
	return slices.Concat(recipe.Given(shown...), l.Filters)
}

// ReportsScoresIn reports whether a leaderboard takes its reported scores from a data set.
func (s *Study) ReportsScoresIn(data *DataSet) bool {
	return slices.ContainsFunc(s.Leaderboards, func(l Leaderboard) bool {
		return l.Reported != nil && l.Reported.Data == data
	})
}

func (p *parser) leaderboard(n *yamldoc.Node) (Leaderboard, bool) {
	const what = "a leaderboard"
	if !p.read.Object(n, what, leaderboardKeys...) || !p.checkEntrantField(n.Get("by")) {
		return Leaderboard{}, false
	}

	board := Leaderboard{
		Table: Table{
			ID:    p.figureID(n, what, tableIDs),
			Title: p.word(p.read.Required(n, "title", what)),
			By:    []recipe.Word{p.name(p.read.Required(n, "by", what))},
		},
		Coverage:  p.coverage(n.Get("coverage")),
		Filters:   p.distinctNames(n.Get("filters")),
		Breakdown: p.distinctNames(n.Get("breakdown")),
	}
	rank := p.read.Required(n, "rank", what)
	if rank == nil || board.Entrant().IsZero() {
		return board, false
	}

	s := p.enter(scope{}, n)
	s.setMeasure(p.measure(rank))
	var ok bool
	board.Figure, ok = p.onData(s, board.By...)
	if !ok {
		return board, false
	}

	board.Columns, ok = p.leaderboardColumns(&board, s, n)
	board.Reported = p.reportedScores(&board, n.Get("reported"))
	p.checkTasks(&board, n)
	board.useFields()
	return board, ok
}

// checkEntrantField refuses a `by` that cannot give a board's first column.
func (p *parser) checkEntrantField(by *yamldoc.Node) bool {
	switch {
	case by.Is(yamldoc.List):
		p.read.Mismatch(by, "one field", "join them under `fields`, as in `entrant: agent + \" with \" + model`")
	case by.Is(yamldoc.Scalar) && by.Text == evidence.ScoreColumn:
		message := fmt.Sprintf("a leaderboard has its own column %q, so `by` cannot have that name", by.Text)
		hint := "`by` names the entrants, and `rank` their score; give the field another name under `fields`"
		p.diags.Error(by.Pos, diag.CodeDuplicateID, message, hint)
	default:
		return true
	}
	return false
}

// noteSpendingAsBetter is for a figure on which higher is better by default. effect says what comes of that.
func (p *parser) noteSpendingAsBetter(f Figure, pos diag.Pos, effect string) {
	if f.Polarity == "" && units.IsSpent(f.Unit) {
		const wording = "this is in %s and has no `polarity`, so %s; " +
			"write `polarity: lower`, or `higher` if that is meant"
		p.diags.Note(pos, diag.CodeDefaultPolarity, fmt.Sprintf(wording, f.Unit, effect))
	}
}

func (p *parser) coverage(n *yamldoc.Node) float64 {
	if n.IsNull() {
		return DefaultCoverage
	}
	share := n.Value.Num
	if n.Value.Kind != scalar.Number || share < 0 || share > 1 {
		p.read.Mismatch(n, "a share from 0 to 1", "for example 0.9; with 0, every entrant that has a score is ranked")
	}
	return share
}

func (p *parser) distinctNames(list *yamldoc.Node) []recipe.Word {
	names := p.names(list)
	seen := map[string]diag.Pos{}
	for _, name := range names {
		p.unique(seen, name.Text, name.Pos, "field")
	}
	return names
}

// leaderboardColumns gives the entrants' names, their score, and then the columns that the author listed.
func (p *parser) leaderboardColumns(board *Leaderboard, ranked scope, n *yamldoc.Node) ([]Column, bool) {
	score := Column{Key: evidence.ScoreColumn, Label: p.read.Text(n.Get("label"))}
	score.Label = cmp.Or(score.Label, Heading(cmp.Or(ranked.measure.name, evidence.ScoreColumn)))
	var ok bool
	score.Figure, ok = p.figure(ranked, n.Get("expect"), "a leaderboard", board.By...)
	p.noteSpendingAsBetter(score.Figure, n.Get("rank").Pos, "the highest ranks first")
	score.Polarity = cmp.Or(score.Polarity, schema.HigherIsBetter)

	name := unlistedColumns(board.By, nil)[0]
	columns := []Column{name, score}
	for _, item := range p.read.Items(n.Get("columns")) {
		column, isSound := p.leaderboardColumn(board, ranked, item)
		ok = ok && isSound
		if column.Field.Text == name.Field.Text && !column.Link {
			columns[0].Label = column.Label
		} else {
			columns = append(columns, column)
		}
	}
	return columns, ok
}

func (p *parser) leaderboardColumn(board *Leaderboard, ranked scope, n *yamldoc.Node) (Column, bool) {
	// Its fields are for useFields to ask for, since they may be those of the reported set.
	table := &Table{By: board.By}
	if n.Get("link") != nil {
		ok := p.read.Object(n, "a column of links", linkColumnKeys...)
		column := Column{
			Figure: Figure{Pos: n.Pos},
			Key:    p.read.Text(n.Get("key")),
			Label:  p.read.Text(n.Get("label")),
			Field:  p.name(n.Get("link")),
			Link:   true,
		}
		return fieldColumn(table, column), ok
	}

	isScoreByValue := n.Get("across") != nil && n.Get("measure") == nil
	if isScoreByValue {
		return p.column(table, ranked, n)
	}
	// Any other column has the score's rows, and not its measure, unit or polarity.
	score := ranked.figure
	rowsAlone := Figure{Data: score.Data, Where: score.Where, Source: score.Source, Disputed: score.Disputed}
	return p.column(table, scope{figure: rowsAlone}, n)
}

func (p *parser) reportedScores(board *Leaderboard, n *yamldoc.Node) *ReportedScores {
	const what = "`reported`"
	if n.IsNull() || !p.read.Object(n, what, reportedKeys...) {
		return nil
	}

	const example = "100, where a rate is printed as a percentage"
	name := p.read.Required(n, "data", what)
	reported := &ReportedScores{
		Data: p.study.DataSet(p.read.Choice(name, "data set", p.dataNames()...)),
		Expect: Expect{
			Pos:      n.Pos,
			Field:    p.name(p.read.Required(n, "value", what)),
			Scale:    cmp.Or(p.read.Between(n.Get("scale"), 0, math.Inf(1), example), 1),
			Disputed: p.figureDispute(n.Get("disputed")),
		},
	}
	if reported.Data == nil || reported.Field.IsZero() {
		return nil
	}
	if reported.Data == board.Data {
		message := "`reported` names a data set with one row for each entrant, and this one holds the attempts"
		hint := "to check a score that the attempts print themselves, write `expect: {field: <field>}`"
		p.diags.Error(name.Pos, diag.CodeBadFigure, message, hint)
		return nil
	}
	return reported
}

// checkTasks refuses `coverage` where nothing says what a task is.
func (p *parser) checkTasks(board *Leaderboard, n *yamldoc.Node) {
	coverage := n.Get("coverage")
	if coverage.IsNull() || !board.Data.Design.Task.IsZero() {
		return
	}
	message := fmt.Sprintf("`coverage` counts tasks, and %q does not say which field is the task", board.Data.Name)
	p.diags.Error(coverage.Pos, diag.CodeMissingKey, message, "add `design: {task: <field>}` to the data set")
}

// useFields asks the data sets for the fields that no figure of the board names.
func (l *Leaderboard) useFields() {
	l.Data.useAsIDs(l.Breakdown...)
	if l.Reported == nil {
		l.Data.use(l.EntrantFields()...)
		return
	}

	entries := l.Reported.Data
	entries.useAsIDs(l.Entrant())
	entries.useVerbatim(l.Reported.fields())
	for _, condition := range l.Where {
		entries.Optional = append(entries.Optional, condition.Field)
	}
	// A field of an entrant may be in either set.
	entries.Optional = append(entries.Optional, l.EntrantFields()...)
	l.Data.Optional = append(l.Data.Optional, l.EntrantFields()...)
}
