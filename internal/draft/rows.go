package draft

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const sampleSize = 50 // top-level rows that decide a file's shape

func pathSteps(path string) []string {
	if path == "" {
		return nil
	}
	return strings.Split(path, ".")
}

// findRows returns the `rows` path to a file's attempts: "" where its top-level values are the attempts.
func findRows(sample []any) (best string) {
	top := sampleTable(sample, "")
	if hasOutcome(top) && namesTask(top) { // any list inside is of its checks or steps
		return ""
	}
	paths := map[string]bool{}
	listPaths(sample[0], nil, paths)
	bestRows := top
	var settled []string // paths to attempts, inside which there is no need to look
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if slices.ContainsFunc(settled, func(outer string) bool { return strings.HasPrefix(path, outer+".") }) {
			continue
		}
		rows := sampleTable(sample, path)
		if hasOutcome(rows) && namesTask(rows) {
			settled = append(settled, path)
		}
		better := rows.len() > bestRows.len()
		switch {
		case hasOutcome(rows) != hasOutcome(bestRows):
			better = hasOutcome(rows)
		case best == "" && len(sample) > 1:
			better = better && hasOutcome(rows) && namesTask(rows)
		}
		if better {
			best, bestRows = path, rows
		}
	}
	return best
}

func namesTask(t *table) bool { return bestNamed(t, taskNames[:strongTaskNames], nil) != nil }

// listPaths finds the lists of objects under a value. An object of like objects is a list too, whose keys name them.
func listPaths(value any, path []string, paths map[string]bool) {
	if len(path) > deepest+1 {
		return
	}
	switch value := value.(type) {
	case []any:
		if len(value) > 0 && isObject(value[0]) {
			paths[strings.Join(path, ".")] = true
			listPaths(value[0], append(slices.Clip(path), "*"), paths)
		}
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		if isKeyedList(value) {
			name := "key"
			if depth := strings.Count(strings.Join(path, ""), "{"); depth > 0 {
				name = fmt.Sprint("key", depth+1)
			}
			path = append(slices.Clip(path), "{"+name+"}")
			paths[strings.Join(path, ".")] = true
			listPaths(value[keys[0]], path, paths)
			return
		}
		for _, key := range keys {
			if isPathStep(key) {
				listPaths(value[key], append(slices.Clip(path), key), paths)
			}
		}
	}
}

func isPathStep(key string) bool {
	return key != "" && !strings.ContainsAny(key, ".*{}") && strings.Trim(key, "0123456789") != ""
}

func isObject(value any) bool {
	_, ok := value.(map[string]any)
	return ok
}

func isKeyedList(object map[string]any) bool {
	var first map[string]bool
	for _, key := range slices.Sorted(maps.Keys(object)) {
		value := object[key]
		if list, ok := value.([]any); ok && len(list) > 0 {
			value = list[0]
		}
		member, ok := value.(map[string]any)
		if !ok {
			return false
		}
		shape := map[string]bool{}
		for name := range member {
			shape[name] = true
		}
		if first == nil {
			first = shape
		} else if !alike(first, shape) {
			return false
		}
	}
	return len(object) > 1
}

// expand follows a `rows` path. Each row also gets the captured keys, and the values of the objects around it,
// whose names are entered in outer.
func expand(value any, steps []string, around map[string]any, outer map[string]bool, visit func(map[string]any)) {
	switch value := value.(type) {
	case []any:
		if len(steps) > 0 {
			steps = steps[1:]
		}
		for _, element := range value {
			if _, nested := element.([]any); !nested {
				expand(element, steps, around, outer, visit)
			}
		}
	case map[string]any:
		if len(steps) == 0 {
			visit(withOuter(value, around, outer))
			return
		}
		inner := map[string]any{}
		maps.Copy(inner, around)
		if name, captures := strings.CutPrefix(steps[0], "{"); captures {
			for _, key := range slices.Sorted(maps.Keys(value)) {
				inner[strings.TrimSuffix(name, "}")] = key
				expand(value[key], steps[1:], inner, outer, visit)
			}
			return
		}
		for key, member := range value {
			// Numbers out here are totals, which must not pass for a row's own figures.
			if text, ok := member.(string); ok && identifier.MatchString(key) && rankName([]string{key}, outcomeNames) < 0 {
				inner[key] = text
			}
		}
		expand(value[steps[0]], steps[1:], inner, outer, visit)
	}
}

func withOuter(row, around map[string]any, outer map[string]bool) map[string]any {
	if len(around) == 0 {
		return row
	}
	row = maps.Clone(row)
	for name, value := range around {
		if _, own := row[name]; !own {
			row[name], outer[name] = value, true
		}
	}
	return row
}

func sampleTable(sample []any, path string) *table {
	t := &table{}
	for _, root := range sample {
		expand(root, pathSteps(path), nil, map[string]bool{}, func(row map[string]any) { t.add(nil, row) })
	}
	return t
}

func shapeOf(sample []any, path string) map[string]bool {
	shape := map[string]bool{}
	for _, c := range sampleTable(sample, path).columns {
		shape[c.path[0]] = true
	}
	return shape
}
