package draft

import (
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// besideScores are the words of columns that a published leaderboard has beside its tasks.
var besideScores = strings.Fields("rank position average avg mean total overall sum size params parameters n count")

// percentColumns reads a table with a row for each setup and a percentage in each of many columns, such as "algebra"
// and "typos", which no name marks as results. It is nil for any other rows.
func (p *plan) percentColumns() *profile.Outcome {
	const fewestColumns = 5
	if len(p.factors) == 0 || !p.identifies(p.factors) {
		return nil
	}
	columns := p.columns(func(c *profile.Column) bool {
		isAside := c.Says(besideScores...) || c.IsSpending() || c.IsTime() || p.isTaken(c)
		return isInFiles(c) && c.IsNumber() && !c.IsTruth() && !isAside
	})
	holdsPercentages := func(c *profile.Column) bool {
		isShare := c.EveryNumber(func(n float64) bool { return n <= 1 })
		return !isShare && c.EveryNumber(func(n float64) bool { return n >= 0 && n <= 100 })
	}
	if len(columns) < fewestColumns || !lists.All(columns, holdsPercentages) {
		return nil
	}
	name := strings.Join(profile.Names(columns), ",")
	return &profile.Outcome{Name: name, Kind: profile.Wide, Fields: columns, Value: columns[0].At}
}
