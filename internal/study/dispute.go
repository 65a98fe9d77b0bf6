package study

import (
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/yamldoc"
)

// Dispute is why the author lets a number differ from what was printed elsewhere. It has one Reason, or Named has a
// dispute for each value, as in `disputed: {a: Scored on two tasks., b: {t1: A misprint.}}`.
type Dispute struct {
	Pos    diag.Pos
	Reason string
	Named  []NamedDispute
}

// NamedDispute is the dispute of what goes by one name.
type NamedDispute struct {
	Name    Literal
	Dispute *Dispute
}

// figureDispute reads a `disputed` that is about figures, and lists it in the study.
func (p *parser) figureDispute(n *yamldoc.Node) *Dispute {
	dispute := p.dispute(n)
	if dispute != nil {
		p.study.Disputes = append(p.study.Disputes, dispute)
	}
	return dispute
}

// dispute gives nil where there is no reason.
func (p *parser) dispute(n *yamldoc.Node) *Dispute {
	if n.Is(yamldoc.List) {
		p.read.Mismatch(n, "a reason, or one for each value", "write `disputed: {<value>: <reason>}`")
		return nil
	}
	if n.Is(yamldoc.Map) {
		return p.namedDisputes(n)
	}

	reason := p.read.Text(n)
	if reason == "" {
		return nil
	}
	return &Dispute{Pos: n.Pos, Reason: reason}
}

func (p *parser) namedDisputes(n *yamldoc.Node) *Dispute {
	dispute := &Dispute{Pos: n.Pos}
	for _, entry := range n.Entries {
		isBlank := entry.Value.Is(yamldoc.Scalar) && strings.TrimSpace(entry.Value.Text) == ""
		if entry.Value.IsNull() || isBlank {
			hint := "write `<value>: <reason>`; inside { }, put a reason that holds a comma in quotes"
			p.diags.Error(entry.Key.Pos, diag.CodeWrongType, "this disputed value has no reason", hint)
			continue
		}
		if inner := p.dispute(entry.Value); inner != nil {
			dispute.Named = append(dispute.Named, NamedDispute{Name: literal(entry.Key), Dispute: inner})
		}
	}
	return dispute
}
