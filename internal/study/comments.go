package study

import (
	"slices"

	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/yamldoc"
)

// keysOfRowValues are the keys under which text is matched against files and rows, where <!-- means nothing.
var keysOfRowValues = []string{"files", "rows", "fields", "when", "require", "where", "versus", "highlight"}

// dropComments takes the <!-- comments --> out of every text that the author wrote for a reader.
func (p *parser) dropComments(n *yamldoc.Node) {
	if n.Is(yamldoc.Scalar) {
		n.Text = prose.WithoutComments(n.Text, n.Pos, p.diags)
		return
	}
	for _, item := range n.Items {
		p.dropComments(item)
	}
	for _, entry := range n.Entries {
		if !slices.Contains(keysOfRowValues, entry.Key.Text) {
			p.dropComments(entry.Value)
		}
	}
}
