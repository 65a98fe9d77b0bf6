package audit

import (
	"slices"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
)

// One cause gives one finding, and so a check asks what those before it have found.

// earlierFindings lists those with some codes. It runs the checks that have them, or waits for them.
func (a *auditor) earlierFindings(codes ...string) []*finding {
	found := lists.Where(a.adopted, func(f *finding) bool { return slices.Contains(codes, f.code) })
	for _, earlier := range a.earlier {
		if slices.Contains(codes, earlier.code) {
			found = append(found, earlier.outcome().findings...)
		}
	}
	return found
}

// findingsIn lists what earlier checks found in a data set under some codes.
func (a *auditor) findingsIn(data *dataSet, codes ...string) []*finding {
	return lists.Where(a.earlierFindings(codes...), func(f *finding) bool { return f.data == data })
}

func (a *auditor) hasFound(data *dataSet, code string) bool { return len(a.findingsIn(data, code)) > 0 }

// isTakenOver reports whether an advisory check has a finding that an edition 1 check may give way to. In edition 1 it
// may not: the advisory finding fails no strict build there, and the older one may be acknowledged.
func (a *auditor) isTakenOver(data *dataSet, code string) bool {
	return a.input.Study.Rules.EnforcesAdvisories && a.hasFound(data, code)
}

// isInFinding reports whether a finding of some code casts doubt on the stat, chart or table that a figure is in.
func (a *auditor) isInFinding(figure *figures.Figure, code string) bool {
	isBeside := func(other *figures.Figure) bool { return other.Place.Whole() == figure.Place.Whole() }
	return slices.ContainsFunc(a.earlierFindings(code), func(f *finding) bool {
		return slices.ContainsFunc(f.figures, isBeside)
	})
}

// leavesToFinding is for a check that met a fault which another has reported. It does not pass.
func (a *auditor) leavesToFinding() {
	a.coverage.cannotPass = true
	a.notChecked("This cannot be checked until a finding above is resolved.", "")
}
