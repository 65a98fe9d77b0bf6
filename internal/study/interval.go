package study

import (
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
)

// noCluster stands in the place of a field in {cluster: none}.
const noCluster = "none"

// choosesCluster reports whether the author said what the clusters are, or that there are none.
func (d *measureDef) choosesCluster() bool { return d.isUnclustered || !d.recipe.Cluster.IsZero() }

// settleInterval writes into a figure's measure what the edition chooses, so that its recipe names the method in full.
func (p *parser) settleInterval(m *recipe.Measure, def *measureDef, design recipe.Design) {
	traits := measure.TraitsOf(*m)
	hasOtherInterval := m.Interval != "" && m.Interval != recipe.LeaveOneOut
	if hasOtherInterval || !traits.CanLeaveOneOut {
		return
	}

	rules := p.study.Rules
	takesCluster := def.kind.Takes(measure.Cluster) && !traits.CountsGroups
	if rules.ClustersByTask && takesCluster && !def.choosesCluster() {
		m.Cluster = design.Task
	}
	if traits.LeavesOneOut {
		return // it has no other rule
	}

	isClustered, hasPer := !m.Cluster.IsZero(), !m.Per.IsZero()
	byEdition := rules.LeavesOneOut && (isClustered || hasPer || traits.AveragesTasks)
	if byEdition || (isClustered && hasPer) {
		m.Interval = recipe.LeaveOneOut
	}
}
