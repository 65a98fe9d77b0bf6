package survey

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

const (
	// ValueField holds the value of a row that is a single one.
	ValueField = "result"
	outerField = "outer" // under which a row has what stands around it
)

// step is one part of a rowsPath: a key, or else every member of an object or element of a list.
type step struct {
	key     string
	capture string // the field that takes the member's key or the element's place
	isList  bool
	asides  []string // keys that hold no rows, such as "summary"
}

// rowsPath leads from each top-level row of a file to the attempts inside it. It is empty where those rows are the
// attempts.
type rowsPath []step

func (p rowsPath) then(next step) rowsPath {
	if next.key == "" && next.capture == "" {
		isLike := func(s step) bool { return s.capture != "" && s.isList == next.isList }
		next.capture = "key"
		if next.isList {
			next.capture = "position"
		}
		if earlier := lists.Count(p, isLike); earlier > 0 {
			next.capture += strconv.Itoa(earlier + 1)
		}
	}
	return append(slices.Clone(p), next)
}

// parseRowsPath reads what an author gave for --rows.
func parseRowsPath(text string) (path rowsPath) {
	for _, s := range formats.ParseRowsPath(text) {
		if s.Every {
			path = path.then(step{capture: s.Capture, isList: s.Capture == ""})
		} else {
			path = path.then(step{key: s.Key})
		}
	}
	return path
}

// isPathStep reports whether a `rows` path can name the key, and would not read it as an index.
func isPathStep(key string) bool {
	return !strings.ContainsAny(key, ".*{}") && strings.Trim(key, "0123456789") != ""
}

// write gives the path as study.yaml has it. nameOf names each capture, or gives "" for one that is not wanted.
func (p rowsPath) write(nameOf func(step) string) string {
	text := lists.Join(p, ".", func(s step) string {
		if s.capture == "" {
			return s.key
		}
		if name := nameOf(s); name != "" {
			return "{" + name + "}"
		}
		return "*"
	})
	if len(p) > 1 && p[len(p)-1].isList {
		return strings.TrimSuffix(text, ".*")
	}
	return text
}

func (p rowsPath) String() string {
	return p.write(func(s step) string {
		if s.isList {
			return ""
		}
		return s.capture
	})
}

// listName is the key that the path's last list or keyed object stands under.
func (p rowsPath) listName() fieldname.Words {
	if len(p) < 2 {
		return nil
	}
	return fieldname.Split(p[len(p)-2].key)
}

// describeFields marks the fields of a table that a path captured or passed, and names the latter as a row's own.
func (p rowsPath) describeFields(t *profile.Table) {
	for i, s := range p {
		c := t.Get(s.capture)
		if c == nil {
			continue
		}
		switch {
		case !s.isList:
			c.Origin = profile.Captured
		case i < len(p)-1:
			c.Origin = profile.OuterPosition
		default:
			c.Origin = profile.InnerPosition
		}
		c.Words = nil
		for _, word := range p[:i+1].listName() { // the keys under "models" are models
			if subject := strings.TrimSuffix(word, "s"); profile.IsCued(subject) {
				c.Words = fieldname.Words{subject}
			}
		}
	}
	t.Inherit(outerField)
}

// rowFinder follows a path through rows that are read already, so that many paths can be tried on one sample.
type rowFinder struct {
	visit      func(row map[string]any)
	hasValues  bool // a single value at the end of the path is a row
	hasColumns bool // an object there is a table
}

// follow visits the rows that a path leads to. captures holds the keys taken on the way, and around what else it
// passed.
func (f rowFinder) follow(value any, path rowsPath, captures, around map[string]any) {
	if len(path) == 0 {
		f.arrive(value, captures, around)
		return
	}
	next, rest := path[0], path[1:]
	object, _ := value.(map[string]any)
	if next.capture == "" {
		f.follow(object[next.key], rest, captures, surround(around, object, next))
		return
	}

	if len(rest) > 0 || !f.hasValues {
		around = surround(around, object, next)
	}
	inner := map[string]any{}
	maps.Copy(inner, captures)
	list, _ := value.([]any)
	for i, element := range list {
		inner[next.capture] = float64(i)
		f.follow(element, rest, inner, around)
	}
	for _, key := range lists.Except(slices.Sorted(maps.Keys(object)), next.asides...) {
		inner[next.capture] = key
		f.follow(object[key], rest, inner, around)
	}
}

// arrive visits what is at the end of a path, or each element if it is a list.
func (f rowFinder) arrive(value any, captures, around map[string]any) {
	if list, isList := value.([]any); isList {
		for _, element := range list {
			f.arrive(element, captures, around)
		}
		return
	}
	object, isObject := value.(map[string]any)
	if f.hasColumns {
		rowFinder{visit: f.visit}.arrive(rowsOfColumns(object), captures, around)
		return
	}
	if isObject == f.hasValues {
		return
	}
	row := map[string]any{ValueField: value}
	if isObject {
		row = maps.Clone(object)
	}
	maps.Copy(row, captures)
	if around != nil {
		row[outerField] = around
	}
	f.visit(row)
}

// surround adds what stands beside the way through an object: single values, and small objects such as a config.
func surround(outer, object map[string]any, way step) map[string]any {
	const mostMembers = 40
	around := map[string]any{}
	maps.Copy(around, outer)
	for key, member := range object {
		inner, isObject := member.(map[string]any)
		_, isList := member.([]any)
		isOnTheWay := key == way.key || (isObject && way.capture != "" && !slices.Contains(way.asides, key))
		if !isOnTheWay && !isList && len(inner) <= mostMembers {
			around[key] = member
		}
	}
	return around
}
