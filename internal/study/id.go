package study

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/yamldoc"
)

// An id becomes a file name and part of {{id.part}}.
var idPattern = lazy.Compile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$`)

// idSpace is a set of things that may not share an id, as messages call them.
type idSpace string

const (
	sourceIDs  idSpace = "source"
	dataSetIDs idSpace = "data set"
	statIDs    idSpace = "stat"
	chartIDs   idSpace = "chart"
	tableIDs   idSpace = "table, leaderboard, comparison, scatter or heat map"
)

// idKey is the same for two ids that clash.
type idKey struct {
	space idSpace
	id    string
}

// key ignores case, since file systems do.
func (s idSpace) key(id string) idKey { return idKey{space: s, id: strings.ToLower(id)} }

// id reads an identifier that no other in its space has.
func (p *parser) id(n *yamldoc.Node, space idSpace) string {
	id := p.read.Text(n)
	if !n.Is(yamldoc.Scalar) {
		return ""
	}

	if first, repeated := p.ids[space.key(id)]; repeated {
		message := fmt.Sprintf("the id %q is used twice", id)
		hint := fmt.Sprintf("give each %s its own id", space)
		p.diags.Error(n.Pos, diag.CodeDuplicateID, message, hint, firstUse(first))
	} else if !idPattern.MatchString(id) {
		message := fmt.Sprintf("%q cannot be an id", id)
		p.diags.Error(n.Pos, diag.CodeBadID, message, "use up to 100 letters, digits, - and _")
	}
	p.ids[space.key(id)] = n.Pos
	return id
}

// figureID reads the id of a stat, chart, table or comparison, and declares it even if the figure proves faulty.
func (p *parser) figureID(figure *yamldoc.Node, what string, space idSpace) string {
	n := p.read.Required(figure, "id", what)
	id := p.id(n, space)
	if n.Is(yamldoc.Scalar) {
		p.study.Declared = append(p.study.Declared, id)
	}
	return id
}

// unique reports the second use of a name that must tell things apart, such as two series of one chart.
func (p *parser) unique(seen map[string]diag.Pos, name string, pos diag.Pos, what string) {
	if first, repeated := seen[name]; repeated {
		message := fmt.Sprintf("the %s %q is used twice", what, name)
		p.diags.Error(pos, diag.CodeDuplicateID, message, "give each its own "+what, firstUse(first))
	}
	seen[name] = pos
}

func firstUse(pos diag.Pos) diag.Related { return diag.Related{Pos: pos, Message: "first used here"} }
