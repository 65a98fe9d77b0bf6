package survey

import (
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
)

// shape is the fields of an object. Only its keys count.
type shape map[string]any

// valuesShape stands for results that have no fields, such as [true, false].
var valuesShape = shape{"": nil}

// shapeOf is that of an object, or of a list's first one. It is nil for a single value.
func shapeOf(value any) shape {
	list, isList := value.([]any)
	if isList && areResults(list) {
		return valuesShape
	}
	if isList {
		value = firstGiven(list)
	}
	object, _ := value.(map[string]any)
	return object
}

// shapeOfAll has every field that any of some objects has.
func shapeOfAll(values []any) shape {
	all := shape{}
	for _, value := range values {
		maps.Copy(all, shapeOf(value))
	}
	return all
}

// isLike reports whether two shapes share two thirds of the smaller, and over half of the larger.
func (s shape) isLike(other shape) bool {
	shared := 0
	for name := range s {
		if _, ok := other[name]; ok {
			shared++
		}
	}
	return 3*shared >= 2*min(len(s), len(other)) && 2*shared > max(len(s), len(other))
}

func (s shape) tellsOfError() bool {
	const mostFields = 4
	return len(s) <= mostFields && slices.ContainsFunc(slices.Collect(maps.Keys(s)), mishap.IsMarker)
}

// isUngraded holds for the rows of samples.jsonl beside those of samples.jsonl_results.jsonl, which add the results.
func (s shape) isUngraded(graded shape) bool {
	isResult := func(key string) bool { return profile.NamesResult(fieldname.Split(key)) }
	keys, gradedKeys := slices.Collect(maps.Keys(s)), slices.Collect(maps.Keys(graded))
	hasResult := slices.ContainsFunc(keys, isResult) || slices.ContainsFunc(keys, mishap.IsMarker)
	return !hasResult && slices.ContainsFunc(gradedKeys, isResult) && len(lists.Except(keys, gradedKeys...)) == 0
}

// recordOf goes down through the keys and lists that only name things, to the first object with fields of its own.
func recordOf(value any) (record shape, depth int) {
	keys, members := membersOf([]any{map[string]any(shapeOf(value))})
	like := likeKeys(keys, members)
	if len(keys) == 1 && shapeOf(members[keys[0]][0]) != nil {
		like = keys
	}
	if 3*len(like) <= 2*len(keys) { // a third of the keys are fields
		return shapeOf(value), 0
	}
	record, depth = recordOf(members[like[0]][0])
	if record == nil {
		record = valuesShape
	}
	return record, depth + 1
}

// membersOf gathers what the objects among some values have under each key.
func membersOf(values []any) (keys []string, members map[string][]any) {
	members = map[string][]any{}
	for _, value := range values {
		object, _ := value.(map[string]any)
		for key, member := range object {
			members[key] = append(members[key], member)
		}
	}
	return slices.Sorted(maps.Keys(members)), members
}

// likeKeys are the keys of an object that name like things, as a list's places would: two or more with like objects,
// or many with results alone.
func likeKeys(keys []string, members map[string][]any) (like []string) {
	const fewestValues, mostShapesTried = 5, 5
	first := func(key string) any { return firstGiven(members[key]) }
	if len(keys) >= fewestValues && areResults(lists.Map(keys, first)) {
		return keys
	}
	shaped := lists.Where(keys, func(key string) bool { return shapeOf(first(key)) != nil })
	for _, example := range lists.First(shaped, mostShapesTried) {
		wanted := shapeOf(first(example))
		found := lists.Where(shaped, func(key string) bool { return wanted.isLike(shapeOf(first(key))) })
		if len(found) > max(len(like), 1) {
			like = found
		}
	}
	if like == nil { // a model's name is a key, though it be the only one
		return lists.Where(shaped, func(key string) bool { return !isPathStep(key) || profile.NamesModel(key) })
	}
	return like
}

func firstGiven(values []any) any {
	if i := slices.IndexFunc(values, func(v any) bool { return v != nil }); i >= 0 {
		return values[i]
	}
	return nil
}

// areResults reports whether some values are all verdicts, or all numbers from 0 to 1.
func areResults(values []any) bool {
	return firstGiven(values) != nil && lists.All(values, func(value any) bool {
		switch value := value.(type) {
		case nil, bool:
			return true
		case float64:
			return value >= 0 && value <= 1
		case string:
			return scalar.SpellsPass(value) || scalar.SpellsFailure(value) || strings.EqualFold(value, "error")
		}
		return false
	})
}
