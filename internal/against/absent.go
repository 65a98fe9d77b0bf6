package against

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// This file finds the study's rows that a table lacks.

var topPattern = lazy.Compile(`(?i)\btop\b`)

// listed is the addresses of a sheet's rows, but for totals.
func (s *sheet) listed() []address {
	rows := lists.Where(s.rows, func(r *row) bool { return len(r.at) > 0 })
	return lists.Map(rows, func(r *row) address { return r.at })
}

// absentRows names the study's rows that neither a sheet has, nor one near it that goes on where it stops.
func (s *sheet) absentRows(near []*sheet) []string {
	listed := s.listed()
	hasDoubles := slices.ContainsFunc(s.rows, func(r *row) bool { return r.sameAs != nil })
	if len(listed) == 0 || hasDoubles || s.scope.doubt != nil {
		return nil
	}
	expected := s.expectedRows(listed[0].fields())
	if len(expected) == 0 {
		return nil
	}

	keyOf := func(at address) string { return at.only(expected[0].has).key() }
	isListed := lists.Set(lists.Map(listed, keyOf))
	elsewhere := map[string]bool{}
	for _, other := range near {
		if other.scope.at.key() != s.scope.at.key() {
			continue
		}
		keys := lists.Map(other.listed(), keyOf)
		if !slices.ContainsFunc(keys, func(key string) bool { return isListed[key] }) {
			maps.Copy(elsewhere, lists.Set(keys))
		}
	}

	absent := lists.Without(expected, func(at address) bool {
		return isListed[at.key()] || elsewhere[at.key()] || s.isLeftOut(at)
	})
	if slices.ContainsFunc(append(lists.First(titles(s.source), 2), s.source.Comment), topPattern.MatchString) {
		absent = s.rankedAbove(absent, listed)
	}
	return lists.Map(absent, s.name)
}

func (s *sheet) isLeftOut(at address) bool {
	names := []string{s.name(at)}
	for field, value := range at {
		names = append(names, value.String(), s.name(address{field: value}))
	}
	return slices.ContainsFunc(names, func(name string) bool { return findRule(s.rules.names, name).leavesOut() })
}

// expectedRows lists the rows that the study has for the first column that is matched: those that it shows, or else
// those of its data. Groups of withheld rows that it does not show are no reader's business.
func (s *sheet) expectedRows(fields []string) []address {
	c := lists.Find(s.columns, func(c *column) bool { return c.reading.quantity != nil && !c.isRank() })
	if c == nil {
		return nil
	}
	q, around := c.reading.quantity, c.at.with(s.scope.at)
	isOfRow := func(field string) bool { return slices.Contains(fields, field) }

	var shown []address
	for _, e := range q.entries {
		at := e.at.only(isOfRow)
		if len(at) > 0 && q.own(at.with(around)) == e {
			shown = append(shown, at)
		}
	}
	if len(shown) > 0 && (len(shown[0]) == len(fields) || !s.repeatsRows(shown[0])) {
		return shown
	}
	if !q.isReplayable || s.catalog.rows.Study.DataSet(q.recipe.Data).Publish == recipe.PublishNone {
		return nil
	}

	filter, ok := around.narrow(q.filter())
	if !ok || !lists.All(fields, func(field string) bool { return q.rows.Column(field) != nil }) {
		return nil
	}
	var groups []address
	for _, group := range q.rows.Split(q.rows.Select(filter), fields...) {
		at := address{}
		for i, value := range group.Values {
			at[fields[i]] = value
		}
		if !slices.Contains(group.Values, scalar.Value{}) {
			groups = append(groups, at)
		}
	}
	return groups
}

// repeatsRows reports whether a sheet has several rows for one value of the fields of an address.
func (s *sheet) repeatsRows(like address) bool {
	keys := lists.Map(s.listed(), func(at address) string { return at.only(like.has).key() })
	return len(lists.Set(keys)) < len(keys)
}

// rankedAbove keeps those of the absent rows that a top few should have had.
func (s *sheet) rankedAbove(absent, listed []address) []address {
	for _, ranks := range s.ranks {
		last := 0.0
		for _, at := range listed {
			if rank := ranks.own(at.with(s.scope.at)); rank != nil {
				last = max(last, *rank.figure.Value)
			}
		}
		if last > 0 {
			return lists.Where(absent, func(at address) bool {
				rank := ranks.own(at)
				return rank != nil && *rank.figure.Value < last
			})
		}
	}
	return nil
}
