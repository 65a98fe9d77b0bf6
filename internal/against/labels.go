package against

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
)

// This file finds the group that a label names, and the columns that hold a sheet's labels.

var (
	totalWords   = wordsOf("total totals overall all combined pooled grand average avg mean value result results")
	averageWords = wordsOf("average avg mean")
	// asideWords can follow a name and leave it the same: "cli (baseline)".
	asideWords = wordsOf("baseline ours new default control current best winner sota recommended reference")
	// allOf is the name of a total, such as "All tasks".
	allOf     = lazy.Compile(`(?i)^(all|overall|total|average|mean),? (over |of |across )?(all )?(\d+ )?(\pL+)s$`)
	sizeAside = lazy.Compile(`\s*\((n ?= ?\d+|\d+ \pL+s)\)$`)
)

// unknownField marks a column that names rows in words that the study does not have.
var unknownField = &groupField{}

// findLabel gives the group that a cell names, trying a field first. It gives nil if there is none, and an address
// without fields for a total.
func (s *sheet) findLabel(text string, field *groupField) address {
	if r := findRule(s.rules.names, text); r != nil && !r.leavesOut() {
		return s.findTarget(r, field)
	}
	text = sizeAside.ReplaceAllString(text, "")
	if value, ok := field.find(text); ok {
		return address{field.name: value}
	}
	if isBare(text) || spellingKey(text) == "" {
		return nil
	}
	if at := s.find(text); at != nil {
		return at
	}
	if s.isTotal(text) {
		return address{}
	}

	mentions, rest := s.search(text)
	at, ok := addressOf(mentions)
	if !ok || len(at) == 0 || !asideWords.makeUp(rest) {
		return nil
	}
	return at
}

func (s *sheet) findTarget(r *rule, field *groupField) address {
	if value, ok := field.find(r.target); ok {
		return address{field.name: value}
	}
	at, rest := s.splitTarget(r.target)
	if rest != "" && totalWords.has(rest) {
		return at
	}
	if rest != "" || len(at) == 0 {
		return nil
	}
	return at
}

func (s *sheet) isTotal(text string) bool {
	if groups := allOf.FindStringSubmatch(text); groups != nil {
		noun := groups[len(groups)-1]
		isField := slices.ContainsFunc(s.fields, func(f *groupField) bool { return f.isHeaded(noun) })
		if isField || isAttemptNoun(strings.ToLower(noun)) {
			return true
		}
	}
	return totalWords.makeUp(text)
}

// labelCandidate is how well a column would do to name rows.
type labelCandidate struct {
	*column
	field    *groupField
	found    int  // cells that name a group
	isHeaded bool // its heading names the field
}

// weighLabels finds the field that most of a column's cells are values of.
func (s *sheet) weighLabels(c *column) labelCandidate {
	best := labelCandidate{column: c, field: unknownField}
	most := 0
	spelled := lists.Map(c.cells, func(c cell) spelling { return spell(c.Text) })
	for _, field := range s.fields {
		isHeaded := field.isHeaded(c.heading.Text) || (c.rule != nil && c.rule.target == field.name)
		mayBeBare := isHeaded || (c == s.columns[0] && field.isUsed && !c.isRank() && !c.isNumbering())
		count := lists.Count(spelled, func(text spelling) bool {
			_, ok := field.findSpelled(text)
			return ok && (mayBeBare || !isBare(text.text))
		})
		if !isHeaded && field.name == seriesField {
			continue
		}
		winsTie := isHeaded && !best.isHeaded && isRealField(field.name)
		if count > most || (count == most && winsTie) {
			best.field, best.isHeaded, most = field, isHeaded, count
		}
	}

	if c.isMostlyNumeric() {
		best.found = most
		return best
	}
	isVerdicts := lists.All(c.cells, func(c cell) bool { return c.isBlank() || isVerdict(c.Text) })
	if isVerdicts && !best.isHeaded && c != s.columns[0] {
		return best // PASS beside a model judges it, and does not pick the attempts that passed
	}
	best.found = lists.Count(c.cells, func(c cell) bool { return len(s.findLabel(c.Text, best.field)) > 0 })
	return best
}

// chooseLabels sets the field of each column that names rows. Other columns of text only describe them.
func (s *sheet) chooseLabels() {
	var weighed []labelCandidate
	for _, c := range s.columns {
		hasText := slices.ContainsFunc(c.cells, func(c cell) bool { return c.Text != "" }) // "none" may be a group
		if !c.rule.leavesOut() && hasText && (!s.isTransposed || c == s.columns[0]) {
			weighed = append(weighed, s.weighLabels(c))
		}
	}

	var taken []*groupField
	for _, l := range lists.Ranked(weighed, labelCandidate.merit) {
		if l.namesRows(len(taken) == 0) && (l.field == unknownField || !slices.Contains(taken, l.field)) {
			l.column.field = l.field
			taken = append(taken, l.field)
		}
	}

	// Rows that are known only by a maker, say, are not known.
	isUsed := func(f *groupField) bool { return f.isUsed }
	first := slices.IndexFunc(weighed, func(l labelCandidate) bool { return !l.isMostlyNumeric() })
	if !slices.ContainsFunc(taken, isUsed) && first >= 0 && weighed[first].column.field == nil {
		weighed[first].column.field = weighed[first].field
	}
}

// merit puts a column of texts before one of numbers, and then the one with more known names first.
func (l labelCandidate) merit() float64 {
	if l.isMostlyNumeric() && !l.isHeaded {
		return float64(l.found) / float64(len(l.cells)+1)
	}
	return float64(l.found)
}

func (l labelCandidate) namesRows(isFirst bool) bool {
	switch {
	case l.isHeaded && l.isMostlyNumeric():
		// An "n" that is 3 in every row counts the repeats, and does not pick the third.
		varies := slices.ContainsFunc(l.cells, func(c cell) bool { return c.Text != l.cells[0].Text })
		return l.found > 0 && (varies || !sameName(l.heading.Text, "n"))
	case l.isHeaded:
		return l.found > 0 || (l.field.isUsed && len(l.field.labels) > 1)
	case l.isMostlyNumeric():
		return isFirst && 2*l.found > l.countFilled()
	}
	return 2*l.found > l.countFilled() || (isFirst && l.found > 0)
}
