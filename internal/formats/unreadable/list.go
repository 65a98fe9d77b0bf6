package unreadable

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

// List gathers files by their kind, since a folder of results can have thousands of screenshots.
type List struct{ groups []group }

type group struct {
	kind   *Kind
	first  string
	others int
}

// Add does nothing without a kind.
func (l *List) Add(file string, kind *Kind) {
	if kind == nil {
		return
	}
	if at := slices.IndexFunc(l.groups, func(g group) bool { return g.kind == kind }); at >= 0 {
		l.groups[at].others++
		return
	}
	l.groups = append(l.groups, group{kind: kind, first: file})
}

// Phrases has one for each kind, such as "runs.pkl (a Python pickle)".
func (l *List) Phrases() (phrases []string) {
	for _, g := range l.groups {
		phrases = append(phrases, fmt.Sprintf("%s (%s%s)", g.first, g.kind.Name, g.more()))
	}
	return phrases
}

// Faults has an error for each kind.
func (l *List) Faults() (faults diag.List) {
	for _, g := range l.groups {
		faults.Error(diag.Pos{File: g.first}, diag.CodeBadFormat, g.kind.Message()+g.more(), g.kind.Hint)
	}
	return faults
}

func (g group) more() string {
	if g.others == 0 {
		return ""
	}
	return ", with " + units.Plural(g.others, "more file") + " like it"
}
