package verify

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/recount/recount/internal/recipe"
)

// objectsIn lists every object of a JSON value, in a fixed order.
func objectsIn(value any) (all []object) {
	switch value := value.(type) {
	case object:
		all = append(all, value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, objectsIn(value[key])...)
		}
	case []any:
		for _, element := range value {
			all = append(all, objectsIn(element)...)
		}
	}
	return all
}

// A build never writes such evidence, so the code behind verify may take it for impossible.
func TestMangledEvidenceEndsInAnOutcome(t *testing.T) {
	site := smallSite(t, "raw")
	sound := readFile(t, site, evidencePath)
	field := func(d dice) any { return pick(d, "", "ok", "cost", "prompt", "task", "absent", "(") }
	fields := func(d dice) any { return pick(d, []any{}, []any{field(d)}, []any{field(d), field(d)}) }
	count := func(d dice) any { return pick(d, 0, 1, 2, 400, 1<<40) }
	share := func(d dice) any { return pick(d, 0, 1, 0.5, 1e-300) }
	measure := func(d dice) any {
		return object{"kind": pick(d, recipe.Kinds...), "field": field(d), "level": share(d), "q": share(d), "k": count(d), "top": count(d),
			pick(d, "of", "any", "per", "by", "task", "cluster"): field(d)}
	}
	// Each is keyed by a key that marks the kind of object it changes.
	manglings := map[string]func(dice) (string, any){
		"measure": func(d dice) (string, any) { return "measure", measure(d) },
		"as":      func(d dice) (string, any) { return "as", pick(d, "ratio", "lower", "difference") },
		"test":    func(d dice) (string, any) { return "test", object{"task": field(d)} },
		"where": func(d dice) (string, any) {
			return pick(d, "where", "baseline", "whole"), object{field(d).(string): []any{}}
		},
		"pairBy":  func(d dice) (string, any) { return "pairBy", fields(d) },
		"verdict": func(d dice) (string, any) { return "pairedBy", fields(d) },
		"columns": func(d dice) (string, any) { return "columns", fields(d) },
		"display": func(d dice) (string, any) { return pick(d, "decimals", "n", "k"), count(d) },
		"publish": func(d dice) (string, any) {
			key := pick(d, "files", "join", "dedupe", "group", "fields", "format", "rows", "time", "key", "delimiter")
			return key, map[string]any{
				"files": fields(d), "key": fields(d), "join": object{"data": pick(d, "runs", "x"), "on": fields(d)},
				"dedupe": object{"by": fields(d), "keep": "last", "withinSeconds": count(d)},
				"group":  object{"by": fields(d), "fields": []any{object{"name": field(d), "measure": measure(d)}}},
				"fields": []any{object{"name": field(d), "expr": field(d)}},
				"format": pick(d, "csv", "json", "inspect", "x"), "rows": field(d), "time": field(d), "delimiter": field(d),
			}[key]
		},
	}
	const runs = 150
	refused := 0
	for seed := range runs {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 1))}
		var mangled any
		must(t, json.Unmarshal(sound, &mangled))
		for range 1 + d.IntN(3) {
			mark := pick(d, slices.Sorted(maps.Keys(manglings))...)
			target := pick(d, slices.DeleteFunc(objectsIn(mangled), func(o object) bool { return o[mark] == nil })...)
			key, value := manglings[mark](d)
			target[key] = value
		}
		must(t, os.WriteFile(filepath.Join(site, evidencePath), []byte(toJSON(t, mangled)), 0o644))
		if _, problems := verified(t, site, ample); problems != "" {
			refused++
		}
	}
	if refused < runs/2 {
		t.Errorf("only %d of %d were refused", refused, runs)
	}
}
