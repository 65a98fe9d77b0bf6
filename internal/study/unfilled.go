package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/yamldoc"
)

// liveTexts are the keys whose text takes live numbers, each after the keys that it stands under.
var liveTexts = []string{
	"title", "seoTitle", "description", "question", "answer", "method", "caveats", "planned",
	"stats.note", "charts.title", "charts.subtitle", "charts.note", "tables.title", "leaderboards.title",
	"comparisons.title", "errata.note", "withdrawn.claim", "withdrawn.reason", "sources.note", "acknowledge.reason",
}

// keysOfRows hold the values or names of fields, in which braces are the data's own.
var keysOfRows = []string{"where", "versus", "highlight", "files", "rows", "fields", "when", "require"}

// referenceStart has the id that a {{reference}} starts with, which is empty for a quoted one.
var referenceStart = lazy.Compile(`\{\{\s*(?:"|([\w-]+))[^{}]*\}*`)

// adviseOfUnfilled reports the live numbers under keys that take none. Other braces are left alone, since a label can
// be a prompt's template.
func (p *parser) adviseOfUnfilled(n *yamldoc.Node, keys ...string) {
	isPlainText := len(n.Items) == 0 && len(n.Entries) == 0 && !strings.Contains(n.Text, "{{")
	if isPlainText || slices.Contains(liveTexts, strings.Join(keys, ".")) {
		return
	}
	for _, item := range n.Items {
		p.adviseOfUnfilled(item, keys...)
	}
	for _, entry := range n.Entries {
		if !slices.Contains(keysOfRows, entry.Key.Text) {
			p.adviseOfUnfilled(entry.Value, append(keys, entry.Key.Text)...)
		}
	}

	for _, found := range referenceStart.FindAllStringSubmatch(n.Text, -1) {
		whole, id := found[0], found[1]
		if id == "" || slices.Contains(p.study.Declared, id) || diag.Nearest(id, p.study.Declared) != "" {
			const wording = "`%s` takes no live numbers, so %.80s is shown as typed"
			hint := "move it to a `note`, a caveat or notes.md"
			p.diags.Advise(n.Pos, diag.CodeBadReference, fmt.Sprintf(wording, strings.Join(keys, "."), whole), hint)
		}
	}
}
