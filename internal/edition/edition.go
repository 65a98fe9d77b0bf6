// Package edition turns the `edition` of a study.yaml or site.yaml into named rules, so that no other code asks for
// its number.
package edition

import (
	"fmt"

	"github.com/recount/recount/internal/yamldoc"
)

// Latest is the edition that a draft writes.
const Latest = 2

// Rules are what an edition chooses. The zero value is edition 1, which builds whatever it built when it was
// released.
type Rules struct {
	// EnforcesAdvisories makes --strict fail on the warnings that are only advisory in edition 1.
	EnforcesAdvisories bool
	// StopsOnAnySecret stops the build for every shape of secret, and not only for those that edition 1 knew.
	StopsOnAnySecret bool
	// DisputesNameValues refuses one reason for several mismatches.
	DisputesNameValues bool
	// ComparesEveryDecimal refuses a figure printed in the rows that agrees to ten decimals and no further.
	ComparesEveryDecimal bool
	// StudyWideClaims refuses a claim of a direction that does not survive the correction for all comparisons.
	StudyWideClaims bool
	// OrdersFilesNaturally makes `dedupe` take run10 to be later than run9.
	OrdersFilesNaturally bool
	// ReadsNAAsMissing makes NA in a CSV column of results missing to expressions and filters, not only to measures.
	ReadsNAAsMissing bool
	// AlwaysReadsWords gives PASS and NA in a measured field their meaning even where no figure reaches those rows.
	AlwaysReadsWords bool
	// DiscountsChance makes the audit pass over a lean or a gap that chance explains. Edition 1 reports those, so that
	// a published finding and its author's reply stay on the page.
	DiscountsChance bool
	// SettlesHarnesses reads a harness's files as `reading: settled` does.
	SettlesHarnesses bool
	// ClustersByTask makes design.task the `cluster` of a measure that names none.
	ClustersByTask bool
	// LeavesOneOut gives that interval to a clustered measure, to pass@k and pass^k, and to a sum with `per`.
	LeavesOneOut bool
	// GivesCopiesUnits makes numbers of a field that a table with `by` shows in a `unit`, even without `decimals`.
	GivesCopiesUnits bool
	// DesignImpliesKey takes a design with a `repeat` for the `key` of a data set that has none.
	DesignImpliesKey bool
	// ListsTasksInFiles gives each comparison a CSV file of its tasks, and keeps a long list out of the document.
	ListsTasksInFiles bool
	// StopsOnShadowedFiles makes it an error that a file linked from Markdown has the path of one of the site's own.
	StopsOnShadowedFiles bool
	// StopsOnUnverifiable makes it an error that a study is larger than `site verify` reads by default.
	StopsOnUnverifiable bool
}

// editions has the rules of each edition, by its number.
var editions = map[string]Rules{
	"1": {},
	"2": {
		EnforcesAdvisories:   true,
		StopsOnAnySecret:     true,
		DisputesNameValues:   true,
		ComparesEveryDecimal: true,
		StudyWideClaims:      true,
		OrdersFilesNaturally: true,
		ReadsNAAsMissing:     true,
		AlwaysReadsWords:     true,
		SettlesHarnesses:     true,
		ClustersByTask:       true,
		LeavesOneOut:         true,
		DiscountsChance:      true,
		DesignImpliesKey:     true,
		ListsTasksInFiles:    true,
		GivesCopiesUnits:     true,
		StopsOnShadowedFiles: true,
		StopsOnUnverifiable:  true,
	},
}

// Read gives the rules that the value of `edition` names. It may be nil.
func Read(read yamldoc.Reader, n *yamldoc.Node) Rules {
	if n == nil {
		return Rules{}
	}

	rules, known := editions[n.Text]
	if !known {
		hint := fmt.Sprintf("write `edition: %d`; a later edition needs a later Recount", Latest)
		read.Mismatch(n, fmt.Sprintf("an edition from 1 to %d", Latest), hint)
	}
	return rules
}
