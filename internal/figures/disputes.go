package figures

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// Disputes keeps what each of an author's reasons was given for. The zero value is ready to use.
type Disputes struct {
	covered map[*study.Dispute][]Differing // each figure or total once
	seen    map[cover]bool
	// used goes by where a reason is written, since points that several series share are read once for each.
	used map[diag.Pos]bool
}

type cover struct {
	reason *study.Dispute
	identity
}

// Reason gives the author's reason for d, from the first of some disputes that names it, or "". Any may be nil.
func (ds *Disputes) Reason(d Differing, disputes ...*study.Dispute) string {
	for _, dispute := range disputes {
		reason := d.coveredBy(dispute)
		if reason == nil {
			continue
		}

		ds.use(reason)
		if key := (cover{reason, d.identity}); !ds.seen[key] {
			ds.seen[key] = true
			ds.covered[reason] = append(ds.covered[reason], d)
		}
		return reason.Reason
	}
	return ""
}

func (ds *Disputes) use(reason *study.Dispute) {
	if ds.used == nil {
		ds.covered = map[*study.Dispute][]Differing{}
		ds.seen = map[cover]bool{}
		ds.used = map[diag.Pos]bool{}
	}
	ds.used[reason.Pos] = true
}

// Review reports each reason of some disputes that covers several mismatches, or none. Any dispute may be nil.
func (ds *Disputes) Review(rules edition.Rules, disputes ...*study.Dispute) diag.List {
	var diags diag.List
	for _, dispute := range disputes {
		if dispute == nil {
			continue
		}
		for _, named := range dispute.Named {
			diags.Add(ds.Review(rules, named.Dispute))
		}
		if dispute.Reason == "" {
			continue
		}

		if covered := ds.covered[dispute]; len(covered) > 1 {
			reportBlanket(&diags, rules, dispute, covered)
		}
		if !ds.used[dispute.Pos] {
			ds.use(dispute) // so as to say it once
			reportUnused(&diags, dispute)
		}
	}
	return diags
}

func reportBlanket(diags *diag.List, rules edition.Rules, reason *study.Dispute, covered []Differing) {
	const mostListed = 20
	var related []diag.Related
	for _, d := range covered[:min(len(covered), mostListed)] {
		related = append(related, diag.Related{Pos: d.pos, Message: d.subject})
	}

	message := fmt.Sprintf("this one reason is given for %s that differ", units.Plural(len(covered), "number"))
	hint := "give each its own, as in " + exampleDispute(covered...)
	if rules.DisputesNameValues {
		diags.Error(reason.Pos, diag.CodeBlanketDispute, message, hint, related...)
	} else {
		diags.Advise(reason.Pos, diag.CodeBlanketDispute, message, hint, related...)
	}
}

func reportUnused(diags *diag.List, reason *study.Dispute) {
	message := fmt.Sprintf("the reason %.60q covers nothing that differs from what was printed", reason.Reason)
	hint := "remove it, or it will excuse a later mismatch; " +
		"under `disputed`, values go in the order of `by`, and then of `across` or `series`"
	diags.Advise(reason.Pos, diag.CodeUnusedDispute, message, hint)
}
