package figures

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

// Differing is a figure, or a harness's total, that is not what was printed, by the names that `disputed` can give it.
type Differing struct {
	identity
	pos diag.Pos

	keys    []category // `disputed` names these in order, as `expect` does
	titles  []string   // of its series, listed point or column, which tell it from others with the same keys
	aliases []string   // what else may stand anywhere among the keys: its column's key, the part, the printed figure
	// groupValues has the values and labels of the keys of all its fellows. A model called n is no name for an n.
	groupValues map[string]bool
}

// identity is the same for all that was printed of one figure or total.
type identity struct {
	subject string
	figure  *Figure // nil for a harness's total
}

// DifferingTotal is a harness's total, which goes by its whole name.
func DifferingTotal(name string, pos diag.Pos) Differing {
	return Differing{identity: identity{subject: name}, pos: pos, keys: []category{{value: scalar.OfText(name)}}}
}

// differing is a figure, once it is placed, with further names for what was printed of it.
func (f *Figure) differing(aliases ...string) Differing {
	d := Differing{
		identity:    identity{subject: f.Subject(), figure: f},
		pos:         f.Pos,
		keys:        f.keys,
		aliases:     append(aliases, f.Place.Series, f.Place.Column),
		groupValues: f.groupValues,
	}
	for _, coordinate := range f.Coordinates {
		isOfKeys := f.groupValues[coordinate] || startsWithNames(f.keys, coordinate)
		if !isOfKeys {
			d.titles = append(d.titles, coordinate)
		}
	}
	return d
}

// startsWithNames reports whether a text is the names of the first keys, as "Sonnet, No memory" heads a table's row.
func startsWithNames(keys []category, text string) bool {
	return strings.HasPrefix(joinNames(keys)+", ", text+", ")
}

// inDocument puts the id of the figure's stat, chart or table before its keys, as `published` names it.
func (d Differing) inDocument() Differing {
	place := d.figure.Place
	whole := category{value: scalar.OfText(place.ID), name: place.Subject()}
	d.keys = append([]category{whole}, d.keys...)
	return d
}

// coveredBy finds the reason in a dispute that names d, or gives nil. The dispute may be nil too.
func (d Differing) coveredBy(dispute *study.Dispute) *study.Dispute {
	if dispute == nil || dispute.Reason != "" {
		return dispute
	}
	for _, named := range dispute.Named {
		rest, isNamed := d.after(named.Name)
		if !isNamed {
			continue
		}
		if reason := rest.coveredBy(named.Dispute); reason != nil {
			return reason
		}
	}
	return nil
}

// after is what is left to name of d once a name is given; ok is false where that is none of its names.
func (d Differing) after(name study.Literal) (rest Differing, ok bool) {
	if len(d.keys) > 0 && d.keys[0].isNamed(name) {
		d.keys = d.keys[1:]
		return d, true
	}
	isOwn := slices.Contains(d.titles, name.Text) || slices.Contains(d.aliases, name.Text)
	return d, isOwn && name.Text != "" && !d.groupValues[name.Text]
}

// isNamed reports whether an author means the category: by its value, its label or "total".
func (c category) isNamed(name study.Literal) bool {
	if name.Text == c.written() || name.Text == c.name {
		return true
	}
	return !c.total && name.Value == c.value // 1.0 for 1
}

// written is the category as a key of `expect` or `disputed`.
func (c category) written() string {
	switch {
	case c.total:
		return "total"
	case c.value.Kind == scalar.Missing:
		return "null"
	}
	return c.value.String()
}

// exampleDispute is a `disputed` that names some things that differ: `{a: <reason>, b: {t1: <reason>}}`.
func exampleDispute(all ...Differing) string {
	const mostNamed = 4
	var paths [][]string
	for _, d := range all[:min(len(all), mostNamed)] {
		paths = append(paths, d.path(all))
	}
	return "`disputed: " + nested(paths) + "`"
}

// path is the names that tell d from the others of a list that has it.
func (d Differing) path(all []Differing) []string {
	var path []string
	for _, key := range d.keys {
		path = append(path, key.written())
	}
	hasSameKeys := func(other Differing) bool {
		return other.identity != d.identity && slices.Equal(other.keys, d.keys)
	}
	if slices.ContainsFunc(all, hasSameKeys) {
		path = append(path, d.titles...)
	}
	return path
}

var plainKey = lazy.Compile(`^\w[\w./-]*$`)

// nested writes paths as YAML mappings, each of which ends in a reason.
func nested(paths [][]string) string {
	var keys []string
	below := map[string][][]string{}
	for _, path := range paths {
		if len(path) == 0 {
			return "<reason>"
		}
		key := path[0]
		if below[key] == nil {
			keys = append(keys, key)
		}
		below[key] = append(below[key], path[1:])
	}

	entries := make([]string, len(keys))
	for i, key := range keys {
		value := nested(below[key])
		if !plainKey.MatchString(key) {
			key = strconv.Quote(key)
		}
		entries[i] = key + ": " + value
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// MismatchHint says how to publish what differs.
func (d Differing) MismatchHint() string {
	return "find out which is wrong; to publish both, add " + exampleDispute(d)
}
