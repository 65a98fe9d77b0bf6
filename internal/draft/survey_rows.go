package draft

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

// rowsPath leads from each top-level row of a file to the attempts inside it. It is empty where those rows are the
// attempts.
type rowsPath []formats.Step

// then is a new path that goes on by a key, by * or by a capture such as {key}.
func (p rowsPath) then(step string) rowsPath { return slices.Concat(p, formats.ParseRowsPath(step)) }

func (p rowsPath) String() string {
	return joined(p, ".", func(step formats.Step) string { return step.Key })
}

func (p rowsPath) captures() (names []string) {
	for _, step := range p {
		if step.Capture != "" {
			names = append(names, step.Capture)
		}
	}
	return names
}

func (p rowsPath) isInside(outer rowsPath) bool {
	return len(p) > len(outer) && slices.Equal(p[:len(outer)], outer)
}

// table holds the rows that the path leads to in a sample.
func (p rowsPath) table(sample []map[string]any) *table {
	t := newTable()
	rows := rowFinder{inherited: map[string]bool{}, visit: t.add}
	for _, root := range sample {
		rows.follow(root, p, nil)
	}
	return t
}

// rowsSetting is rowsPath as study.yaml has it: from the file's top, not from each top-level row.
func (d *dataSet) rowsSetting() string {
	if len(d.rowsPath) > 0 && d.files[0].isList {
		return "*." + d.rowsPath.String()
	}
	return d.rowsPath.String()
}

// findRows chooses the path to a file's attempts: to rows with an outcome, and else to the most rows.
func findRows(sample []map[string]any) (best rowsPath) {
	bestRows := best.table(sample)
	if bestRows.holdsAttempts() { // any list inside is of its checks or steps
		return nil
	}
	paths := map[string]rowsPath{}
	listPaths(sample[0], nil, paths)

	var settled []rowsPath // paths to attempts, inside which there is no need to look
	for _, text := range slices.Sorted(maps.Keys(paths)) {
		path := paths[text]
		if slices.ContainsFunc(settled, path.isInside) {
			continue
		}
		rows := path.table(sample)
		if rows.holdsAttempts() {
			settled = append(settled, path)
		}
		better := rows.len() > bestRows.len()
		if rows.hasOutcome() != bestRows.hasOutcome() {
			better = rows.hasOutcome()
		} else if len(best) == 0 && len(sample) > 1 { // several top-level rows give way only to clear attempts
			better = better && rows.holdsAttempts()
		}
		if better {
			best, bestRows = path, rows
		}
	}
	return best
}

func (t *table) holdsAttempts() bool { return t.hasOutcome() && t.namesTask() }

// listPaths enters the path to each list of objects under a value. An object of like objects is a list too, whose
// keys name them.
func listPaths(value any, path rowsPath, paths map[string]rowsPath) {
	if len(path) > deepest+1 {
		return
	}
	switch value := value.(type) {
	case []any:
		if firstObject(value) != nil {
			paths[path.String()] = path
			listPaths(value[0], path.then("*"), paths)
		}
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		if !isKeyedList(value, keys) {
			for _, key := range lists.Where(keys, isPathStep) {
				listPaths(value[key], path.then(key), paths)
			}
			return
		}
		capture := "{key}"
		if earlier := len(path.captures()); earlier > 0 {
			capture = fmt.Sprintf("{key%d}", earlier+1)
		}
		path = path.then(capture)
		paths[path.String()] = path
		listPaths(value[keys[0]], path, paths)
	}
}

// isPathStep reports whether a `rows` path can name the key, and would not read it as an index.
func isPathStep(key string) bool {
	return !strings.ContainsAny(key, ".*{}") && strings.Trim(key, "0123456789") != ""
}

// firstObject is the object that a value is, or that a list starts with, or else nil.
func firstObject(value any) map[string]any {
	if list, ok := value.([]any); ok && len(list) > 0 {
		value = list[0]
	}
	object, _ := value.(map[string]any)
	return object
}

// isKeyedList reports whether an object has several members, which are all like the first.
func isKeyedList(object map[string]any, keys []string) bool {
	if len(keys) < 2 {
		return false
	}
	model := firstObject(object[keys[0]])
	return all(keys, func(key string) bool { return alike(model, firstObject(object[key])) })
}

// alike reports whether two sets of fields share two thirds of the smaller, and over half of the larger.
func alike[V any](a, b map[string]V) bool {
	shared := 0
	for name := range a {
		if _, ok := b[name]; ok {
			shared++
		}
	}
	return 3*shared >= 2*min(len(a), len(b)) && 2*shared > max(len(a), len(b))
}

// rowFinder follows a path through rows that are read already, so that many paths can be tried on one sample. Unlike
// a build, it takes keys in sorted order, and offers each row all the text around it.
type rowFinder struct {
	visit     func(row map[string]any)
	inherited map[string]bool // the fields that some row took from around it
}

// follow visits the rows that a path leads to. around holds the keys captured and the text passed on the way.
func (f rowFinder) follow(value any, path rowsPath, around map[string]any) {
	switch value := value.(type) {
	case []any:
		if len(path) > 0 {
			path = path[1:]
		}
		for _, element := range value {
			if object, ok := element.(map[string]any); ok {
				f.follow(object, path, around)
			}
		}
	case map[string]any:
		if len(path) == 0 {
			f.visit(f.inherit(value, around))
		} else {
			f.enter(value, path[0], path[1:], around)
		}
	}
}

func (f rowFinder) enter(object map[string]any, step formats.Step, rest rowsPath, outer map[string]any) {
	around := map[string]any{}
	maps.Copy(around, outer)
	if step.Capture != "" {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			around[step.Capture] = key
			f.follow(object[key], rest, around)
		}
		return
	}
	for key, member := range object {
		// Numbers and outcomes out here are totals, which must not pass for a row's own figures.
		_, isText := member.(string)
		if isText && identifier.MatchString(key) && !isNamed([]string{key}, outcomeNames) {
			around[key] = member
		}
	}
	f.follow(object[step.Key], rest, around)
}

// inherit is a row with the fields around it that it lacks.
func (f rowFinder) inherit(row, around map[string]any) map[string]any {
	if len(around) == 0 {
		return row
	}
	row = maps.Clone(row)
	for name, value := range around {
		if _, own := row[name]; !own {
			row[name] = value
			f.inherited[name] = true
		}
	}
	return row
}
