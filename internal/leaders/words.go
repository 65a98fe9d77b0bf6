package leaders

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
)

const mostNamed = 3 // the figures that lead a page

// Named lists the setups that Sentence names: the leaders, and then the closest to them or else the runner-up.
// It is empty where too many tie to name them all.
func (t Top) Named() []int {
	if len(t.Tied) > mostNamed {
		return nil
	}
	next := t.Close
	if len(next) == 0 {
		next = lists.First(t.Behind, 1)
	}
	return lists.First(slices.Concat(t.Tied, next), mostNamed)
}

// Sentence says who leads on a measure, such as "pass rate". describe gives the name and the figure of a named setup.
// It counts no setups, since a count would be a typed number.
func (t Top) Sentence(measure string, describe func(setup int) (name, figure string)) string {
	named := t.Named()
	if len(named) == 0 {
		return "Several tie for the highest " + measure + ". The chart has them all."
	}

	var withFigures []string
	for _, setup := range named {
		name, figure := describe(setup)
		withFigures = append(withFigures, "“"+name+"” at "+figure) // a name may be any word, such as "with"
	}

	tied := len(t.Tied)
	opening := fmt.Sprintf("The highest %s is that of %s.", measure, withFigures[0])
	if tied > 1 {
		opening = fmt.Sprintf("The highest %s is a tie between %s.", measure, listed(withFigures[:tied]))
	}
	return opening + t.rest(withFigures[tied:])
}

// rest tells how the others stand to the leaders. named is those that may be named, each with its figure.
func (t Top) rest(named []string) string {
	leaders := "it"
	if len(t.Tied) > 1 {
		leaders = "them"
	}

	unclear := " The data does not separate " + leaders + " from "
	switch {
	case len(t.Close) > 0 && len(named) == 0:
		return unclear + "some of the others."
	case len(t.Close) > len(named):
		return unclear + "several others, such as " + listed(named) + "."
	case len(t.Close) > 0:
		return unclear + listed(named) + "."
	case len(named) > 0:
		return " The rest are clearly lower, with none above " + named[0] + "."
	}
	return ""
}

func listed(items []string) string { return diag.Enumerate(items, len(items)) }
