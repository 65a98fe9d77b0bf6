package expression

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// Native gives JSON that jsonscan has passed as maps, slices, float64, bool, string and nil.
func Native(raw string) any {
	v := OfJSON(raw)
	switch v.Kind {
	case List:
		list := []any{}
		for child := jsonscan.Children(raw); child.Next(); {
			list = append(list, Native(child.Value))
		}
		return list
	case Object:
		object := map[string]any{}
		for child := jsonscan.Children(raw); child.Next(); {
			object[strings.Clone(child.Key)] = Native(child.Value)
		}
		return object
	}
	return v.Native()
}

// Native gives a single value as a float64, bool, string or nil.
func (v Value) Native() any {
	switch v.Kind {
	case Bool:
		return v.Num == 1
	case Number:
		return v.Num
	case Text:
		return strings.Clone(v.Text)
	}
	return nil
}

// Portable gives a value that needs no Env: a List or Object that an expression made becomes JSON.
func (e *Env) Portable(v Value) Value {
	if !v.isBuilt() {
		return v
	}
	encoded, err := json.Marshal(e.native(v))
	text := string(encoded)
	if err != nil || !isJSON(text) {
		return tooDeep
	}
	return OfJSON(text)
}

// native is a value as expr's builtins take it, with a whole number as an int.
func (e *Env) native(v Value) any {
	switch v.Kind {
	case List:
		list := []any{}
		for child := e.children(v); child.next(); {
			list = append(list, e.native(child.value))
		}
		return list
	case Object:
		object := map[string]any{}
		for child := e.children(v); child.next(); {
			object[child.key] = e.native(child.value)
		}
		return object
	case Number:
		if v.Num == math.Trunc(v.Num) && math.Abs(v.Num) < exactIntegers {
			return int(v.Num)
		}
	}

	if !e.spendOnText(len(v.Text)) {
		return nil
	}
	return v.Native()
}

// fromNative takes back what one of expr's builtins returned.
func (e *Env) fromNative(native any) Value {
	switch native := native.(type) {
	case nil:
		return null
	case bool:
		return OfBool(native)
	case int:
		return OfNumber(float64(native))
	case float64:
		return OfNumber(native)
	case string:
		e.spendOnText(len(native))
		return OfText(native)
	case time.Time:
		return OfNumber(unixSeconds(native))
	case time.Duration:
		return OfNumber(native.Seconds())
	case []string:
		return listOf(e, native)
	case []any:
		return listOf(e, native)
	case map[string]any:
		return objectOf(e, native)
	case map[any]any:
		return objectOf(e, native)
	}
	return Faultf("cannot use a result of type %T", native)
}

func listOf[T any](e *Env, natives []T) Value {
	values := make([]Value, len(natives))
	for i, native := range natives {
		values[i] = e.fromNative(native)
	}
	return e.buildList(values)
}

// objectOf sorts the keys, since a map has no order.
func objectOf[K comparable](e *Env, natives map[K]any) Value {
	byName := make(map[string]any, len(natives))
	for key, native := range natives {
		byName[fmt.Sprint(key)] = native
	}

	keys := slices.Sorted(maps.Keys(byName))
	values := make([]Value, len(keys))
	for i, key := range keys {
		values[i] = e.fromNative(byName[key])
	}
	return e.buildObject(keys, values)
}
