package draft

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// growingFields are those whose new values change no old setup's figures. One system has none, since a second would
// be pooled with it.
func (p *plan) growingFields() []*profile.Column {
	if r := p.ranking; r.entrant != nil {
		return slices.Concat(lists.Given(r.entrant), r.apart)
	}
	return p.factors
}

// writeGrowth lets a frozen study take in new setups, and says how to add one.
func (doc *document) writeGrowth(p *plan) {
	fields := p.growingFields()
	if len(fields) == 0 {
		return
	}
	how := "put its rows where `files` finds them"
	if stack := p.data.Stack; stack != nil && slices.Contains(p.factors, stack.Name) {
		how = "give it a column, list that under `stack`"
	}
	doc.line("\n# To add another %s: %s, and set `updated`. That needs no erratum.", fields[0].Noun(), how)
	if apart := p.ranking.apart; len(apart) > 0 {
		doc.line("# Each new value of %s also needs a leaderboard of its own.", fieldList(apart))
	}
	doc.line("grows: %s", fieldList(fields))
}
