package harness

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

const sweBenchSchema = 2

// sweBenchOutcomes are the lists that between them hold each instance once.
var sweBenchOutcomes = []string{"resolved", "unresolved", "empty_patch", "error", "incomplete"}

type sweBenchReport struct {
	version *float64
	counts  map[string]*float64
	lists   map[string][]string
	rows    []row
}

func readSWEBench(f *file) error {
	report := sweBenchReport{counts: map[string]*float64{}, lists: map[string][]string{}}
	if err := f.open(report.read); err != nil {
		return err
	}
	if report.lists["resolved"] == nil {
		return f.foreign(1, "it has no resolved_ids")
	}
	report.check(f)
	// The name is <model>.<run>.json. A model's name holds dots more often than a run's does.
	model := strings.TrimSuffix(path.Base(RunName(f.Path)), path.Ext(RunName(f.Path)))
	lines := map[any]int{}
	for _, w := range report.rows {
		if first, ok := lines[w.Task]; ok {
			return &fault{line: w.line, code: diag.CodeRepeatedKey, message: fmt.Sprintf("the instance %v has two outcomes", w.Task), hint: "make the report again",
				related: []diag.Related{{Pos: f.at(first), Message: "the other outcome"}}}
		}
		lines[w.Task] = w.line
		w.Model, w.Run = strings.ReplaceAll(model, "__", "/"), f.run
		raw, err := json.Marshal(struct {
			ID any `json:"instance_id"`
		}{w.Task}, lenient)
		if err == nil {
			err = f.write(w, raw)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *sweBenchReport) read(s *stream) error {
	return s.document(func(name string) error {
		if kind, ok := strings.CutSuffix(name, "_instances"); ok {
			var count any
			err := s.into(&count)
			r.counts[kind] = optionalNumber(count)
			return err
		}
		if name == "schema_version" {
			return s.into(&r.version)
		}
		kind, ok := strings.CutSuffix(name, "_ids")
		if !ok {
			return s.skip()
		}
		r.lists[kind] = []string{}
		return s.elements(func(line int, raw []byte) error {
			var id string
			err := decode(line, raw, &id)
			r.lists[kind] = append(r.lists[kind], id)
			if slices.Contains(sweBenchOutcomes, kind) {
				r.rows = append(r.rows, sweBenchRow(id, kind, line))
			}
			return err
		})
	})
}

func sweBenchRow(id, outcome string, line int) row {
	w := row{Task: id, Status: outcome, Errored: new(outcome == "error"), line: line}
	switch outcome {
	case "resolved":
		w.setScore("resolved", new(1.0))
	case "unresolved", "empty_patch":
		w.setScore("resolved", new(0.0))
	}
	return w
}

func (r *sweBenchReport) check(f *file) {
	claims := f.ledger(f.name).unless(r.version != nil && *r.version != sweBenchSchema, fmt.Sprintf("The rules of schema version %v are not known.", orZero(r.version)))
	claims.unless(r.lists["incomplete"] == nil && orZero(r.counts["total"]) > float64(len(r.rows)), "The report does not list the instances that had no prediction.").
		count("total instances", r.counts["total"], len(r.rows))
	for _, kind := range []string{"submitted", "completed", "resolved", "unresolved", "empty_patch", "error"} {
		claims.unless(r.lists[kind] == nil, "The report does not list them.").count(strings.ReplaceAll(kind, "_", " ")+" instances", r.counts[kind], len(r.lists[kind]))
	}
	resolved := float64(len(r.lists["resolved"]))
	over := func(count int) string { return units.Fraction(resolved, float64(count)) }
	f.note(fmt.Sprintf("%s states no rate. It resolves %s of all instances listed, %s of those with a prediction, and %s of those whose tests ran.", f.name,
		over(len(r.rows)), over(len(r.rows)-len(r.lists["incomplete"])), over(len(r.lists["resolved"])+len(r.lists["unresolved"]))))
}
