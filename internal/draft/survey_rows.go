package draft

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

const (
	outerField = "outer" // under which a row has what stands around it
	valueField = "result"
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
		next.capture = map[bool]string{false: "key", true: "position"}[next.isList]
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
	return p.write(func(s step) string { return map[bool]string{false: s.capture}[s.isList] })
}

// listName is the key that the path's last list or keyed object stands under.
func (p rowsPath) listName() fieldname.Words {
	if len(p) < 2 {
		return nil
	}
	return fieldname.Split(p[len(p)-2].key)
}

// rowFinder follows a path through rows that are read already, so that many paths can be tried on one sample.
type rowFinder struct {
	visit     func(row map[string]any)
	hasValues bool // a single value at the end of the path is a row
}

// follow visits the rows that a path leads to. captures holds the keys taken on the way, and around what else it
// passed.
func (f rowFinder) follow(value any, path rowsPath, captures, around map[string]any) {
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	switch {
	case len(path) == 0 && isList:
		for _, element := range list {
			f.follow(element, nil, captures, around)
		}
	case len(path) == 0 && isObject != f.hasValues:
		row := map[string]any{valueField: value}
		if isObject {
			row = maps.Clone(object)
		}
		maps.Copy(row, captures)
		if around != nil {
			row[outerField] = around
		}
		f.visit(row)
	case len(path) == 0:
	case path[0].capture == "":
		f.follow(object[path[0].key], path[1:], captures, surround(around, object, path[0]))
	default:
		if len(path) > 1 || !f.hasValues {
			around = surround(around, object, path[0])
		}
		inner := map[string]any{}
		maps.Copy(inner, captures)
		for i, element := range list {
			inner[path[0].capture] = float64(i)
			f.follow(element, path[1:], inner, around)
		}
		for _, key := range lists.Except(slices.Sorted(maps.Keys(object)), path[0].asides...) {
			inner[path[0].capture] = key
			f.follow(object[key], path[1:], inner, around)
		}
	}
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

// describeFields marks the fields of a table that a path captured or passed, and names the latter as a row's own.
func (p rowsPath) describeFields(t *table) {
	for i, s := range p {
		c := t.get(s.capture)
		if c == nil {
			continue
		}
		c.origin = captured
		c.words = nil
		if s.isList {
			c.origin = outerPosition
		}
		if s.isList && i == len(p)-1 {
			c.origin = innerPosition
		}
		for _, word := range p[:i+1].listName() { // the keys under "models" are models
			subject := strings.TrimSuffix(word, "s")
			if _, isCued := cueOf(subject); isCued {
				c.words = fieldname.Words{subject}
			}
		}
	}
	for _, c := range t.columns {
		if len(c.path) > 1 && c.path[0] == outerField {
			c.origin = inherited
			c.context = c.context[1:]
			c.formula = outerField + memberSteps(c.path[1:])
			t.rename(c, c.path[len(c.path)-1])
		}
	}
}
