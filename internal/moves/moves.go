// Package moves sums up how the leaderboards and frontiers of one document differ from those of a later one: who
// joined, who left, and whose place changed. It reads only documents, and knows such tables by their columns' keys.
package moves

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// mostNamed keeps a sentence to a few lines. The rest are counted.
const mostNamed = 8

// Between gives the moves of each table that both documents have, in the later one's order.
func Between(old, next *schema.Document) []evidence.Moves {
	var all []evidence.Moves
	for _, table := range next.Study.Tables {
		i := slices.IndexFunc(old.Study.Tables, func(other schema.Table) bool { return other.ID == table.ID })
		if i < 0 {
			continue
		}
		if sentences := describe(byName(old.Study.Tables[i]), byName(table)); len(sentences) > 0 {
			all = append(all, evidence.Moves{Table: table.ID, Title: table.Title, Sentences: sentences})
		}
	}
	return all
}

// roster is a table whose first column names its rows.
type roster struct {
	columns []string // their keys
	names   []string // in the table's order
	rows    map[string]schema.Row
}

func byName(table schema.Table) roster {
	r := roster{rows: map[string]schema.Row{}}
	r.columns = lists.Map(table.Columns, func(column schema.Column) string { return column.Key })
	if len(r.columns) == 0 {
		return r
	}
	for _, row := range table.Rows {
		name := fmt.Sprint(row[r.columns[0]])
		r.names = append(r.names, name)
		r.rows[name] = row
	}
	return r
}

func (r roster) has(name string) bool { return r.rows[name] != nil }

func (r roster) hasColumns(keys ...string) bool {
	return lists.All(keys, func(key string) bool { return slices.Contains(r.columns, key) })
}

// namesWith lists the rows that have a value in a column.
func (r roster) namesWith(column string, value any) []string {
	return lists.Where(r.names, func(name string) bool { return r.rows[name][column] == value })
}

// rank is "3", or "no rank".
func (r roster) rank(name string) string {
	if rank, isRanked := r.rows[name][evidence.RankColumn].(float64); isRanked {
		return units.Number(rank)
	}
	return "no rank"
}

func describe(old, next roster) []string {
	var said sentences
	if old.hasColumns(evidence.RankColumns...) && next.hasColumns(evidence.RankColumns...) {
		said.describeEntrants(old, next)
		said.describeRanks(old, next)
	}
	if old.hasColumns(evidence.FrontierColumn) && next.hasColumns(evidence.FrontierColumn) {
		was := old.namesWith(evidence.FrontierColumn, evidence.OnFrontier)
		is := next.namesWith(evidence.FrontierColumn, evidence.OnFrontier)
		said.list("Joined the frontier", lists.Except(is, was...))
		said.list("Left the frontier", lists.Except(was, is...))
	}
	return said
}

type sentences []string

// list adds "Joined: a and b.", unless there are no items.
func (s *sentences) list(heading string, items []string) {
	if len(items) > 0 {
		*s = append(*s, heading+": "+diag.Enumerate(items, mostNamed)+".")
	}
}

func (s *sentences) describeEntrants(old, next roster) {
	withRank := func(name string) string {
		if next.rows[name][evidence.RankColumn] == nil {
			return name + " (no rank)"
		}
		return name + " (rank " + next.rank(name) + ")"
	}
	s.list("Joined", lists.Map(lists.Without(next.names, old.has), withRank))
	s.list("Left", lists.Without(old.names, next.has))
}

func (s *sentences) describeRanks(old, next roster) {
	wasFirst := old.namesWith(evidence.RankColumn, 1.0)
	isFirst := next.namesWith(evidence.RankColumn, 1.0)
	hasSameFirst := len(wasFirst) == len(isFirst) && len(lists.Except(isFirst, wasFirst...)) == 0
	if !hasSameFirst {
		s.list("First before", wasFirst)
		s.list("First now", isFirst)
	}

	stayed := lists.Where(next.names, old.has)
	changedIn := func(columns ...string) []string {
		return lists.Without(stayed, func(name string) bool {
			return lists.All(columns, func(key string) bool { return old.rows[name][key] == next.rows[name][key] })
		})
	}
	fromAndTo := func(name string) string { return fmt.Sprintf("%s (%s to %s)", name, old.rank(name), next.rank(name)) }
	s.list("Changed score", changedIn(evidence.ScoreColumn))
	s.list("Changed rank", lists.Map(changedIn(evidence.RankColumn), fromAndTo))
	if ranges := len(changedIn(evidence.BestRankColumn, evidence.WorstRankColumn)); ranges > 0 {
		*s = append(*s, units.Plural(ranges, "rank range")+" changed.")
	}
}
