package verify

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/recount/recount/internal/measure"
)

// A build never writes such evidence, so the code behind verify may take it for impossible.
func TestMangledEvidenceEndsInAnOutcome(t *testing.T) {
	site := smallSite(t, "raw")
	sound := readFile(t, site, evidencePath)

	const runs = 150
	refused := 0
	for seed := range runs {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 1))}
		var tree any
		must(t, json.Unmarshal(sound, &tree))
		for range 1 + d.IntN(3) {
			mangle(d, tree)
		}

		writeFile(t, site, evidencePath, []byte(toJSON(t, tree)))
		if _, problems := verifySite(t, site, ample); problems != "" {
			refused++
		}
	}
	if refused < runs/2 {
		t.Errorf("only %d of %d were refused", refused, runs)
	}
}

// mangle sets one key of one object in a JSON tree.
func mangle(d dice, tree any) {
	mark := pick(d, slices.Sorted(maps.Keys(manglings))...)
	target := pick(d, objectsWith(mark, tree)...)
	key, value := manglings[mark](d)
	target[key] = value
}

// objectsWith lists the objects of a JSON tree that have a value under some key, in a fixed order.
func objectsWith(mark string, tree any) []object {
	var found []object
	switch tree := tree.(type) {
	case object:
		if tree[mark] != nil {
			found = append(found, tree)
		}
		for _, key := range slices.Sorted(maps.Keys(tree)) {
			found = append(found, objectsWith(mark, tree[key])...)
		}
	case []any:
		for _, element := range tree {
			found = append(found, objectsWith(mark, element)...)
		}
	}
	return found
}

// manglings give a key and a value to set. Each is under a key that marks the kind of object it changes.
var manglings = map[string]func(dice) (key string, value any){
	"measure": func(d dice) (string, any) { return "measure", d.anyMeasure() },
	"as":      func(d dice) (string, any) { return "as", pick(d, "ratio", "lower", "difference") },
	"test":    func(d dice) (string, any) { return "test", object{"task": d.anyField()} },
	"pairBy":  func(d dice) (string, any) { return "pairBy", d.anyFields() },
	"verdict": func(d dice) (string, any) { return "pairedBy", d.anyFields() },
	"columns": func(d dice) (string, any) { return "columns", d.anyFields() },
	"display": func(d dice) (string, any) { return pick(d, "decimals", "n", "k"), d.anyCount() },
	"where":   mangleFilter,
	"publish": mangleDataRecipe,
}

func mangleFilter(d dice) (key string, value any) {
	return pick(d, "where", "baseline", "whole"), object{d.anyField(): []any{}}
}

func mangleDataRecipe(d dice) (key string, value any) {
	key = pick(d, "files", "join", "dedupe", "group", "fields", "format", "rows", "time", "key", "delimiter")
	groupField := object{"name": d.anyField(), "measure": d.anyMeasure()}
	values := object{
		"files":     d.anyFields(),
		"key":       d.anyFields(),
		"join":      object{"data": pick(d, "runs", "x"), "on": d.anyFields()},
		"dedupe":    object{"by": d.anyFields(), "keep": "last", "withinSeconds": d.anyCount()},
		"group":     object{"by": d.anyFields(), "fields": []any{groupField}},
		"fields":    []any{object{"name": d.anyField(), "expr": d.anyField()}},
		"format":    pick(d, "csv", "json", "inspect", "x"),
		"rows":      d.anyField(),
		"time":      d.anyField(),
		"delimiter": d.anyField(),
	}
	return key, values[key]
}

func (d dice) anyField() string  { return pick(d, "", "ok", "cost", "prompt", "task", "absent", "(") }
func (d dice) anyCount() int64   { return pick[int64](d, 0, 1, 2, 400, 1<<40) }
func (d dice) anyShare() float64 { return pick(d, 0, 1, 0.5, 1e-300) }

func (d dice) anyFields() []string {
	return pick(d, []string{}, []string{d.anyField()}, []string{d.anyField(), d.anyField()})
}

func (d dice) anyMeasure() object {
	m := object{
		"kind":  pick(d, measure.KindNames()...),
		"field": d.anyField(),
		"level": d.anyShare(),
		"q":     d.anyShare(),
		"k":     d.anyCount(),
		"top":   d.anyCount(),
	}
	option := pick(d, "of", "any", "per", "by", "task", "cluster")
	m[option] = d.anyField()
	return m
}
