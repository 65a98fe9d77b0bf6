package harness

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/units"
)

// SWEBench is the report of a SWE-bench evaluation. Each instance that it lists is an attempt.
var SWEBench = definition{
	name:       "swebench",
	title:      "SWE-bench",
	signatures: []signature{{"/total_instances", "/resolved_instances"}},
	read:       readSWEBench,
	draft:      formats.DraftHints{UnsubmittedStatus: sweBenchIncomplete, RunNamesBenchmark: true},
}.format()

const (
	sweBenchSchema     = 2
	sweBenchIncomplete = "incomplete"
)

var (
	// sweBenchOutcomes are the lists that between them hold each instance once.
	sweBenchOutcomes = []string{"resolved", "unresolved", "empty_patch", "error", "incomplete"}
	// sweBenchCounted are the lists that a report also counts.
	sweBenchCounted = []string{"submitted", "completed", "resolved", "unresolved", "empty_patch", "error"}
)

type sweBenchReport struct {
	file  *file
	model string
	run   string // that of the report which it retries, if any

	version *float64
	counts  map[string]*float64 // "resolved_instances" is under "resolved"
	listed  map[string]int      // the length of "resolved_ids" is under "resolved"
	rows    []row
	counted map[any]*row // by instance: its row, or that of its retry
}

func readSWEBench(r *reading) {
	var reports []*sweBenchReport
	r.eachFile(func(f *file) error {
		report, err := readSWEBenchReport(f)
		if err == nil {
			reports = append(reports, report)
		}
		return err
	})

	mergeSWEBenchRetries(reports)
	for _, report := range reports {
		report.file.report(report.write())
	}
}

func readSWEBenchReport(f *file) (*sweBenchReport, error) {
	report := &sweBenchReport{
		file:    f,
		model:   sweBenchModel(f.source.Path),
		run:     f.run,
		counts:  map[string]*float64{},
		listed:  map[string]int{},
		counted: map[any]*row{},
	}
	if err := f.open(report.read); err != nil {
		return nil, err
	}
	if !report.lists("resolved") {
		return nil, f.wrongFormat(1, "it has no resolved_ids")
	}

	report.check(f)
	report.noteRates(f)
	return report, report.indexRows()
}

func (r *sweBenchReport) read(s *stream) error {
	return s.document(func(name string) error {
		if name == "schema_version" {
			return s.decodeInto(&r.version)
		}
		if kind, ok := strings.CutSuffix(name, "_instances"); ok {
			var count any
			err := s.decodeInto(&count)
			r.counts[kind] = optionalNumber(count)
			return err
		}
		if kind, ok := strings.CutSuffix(name, "_ids"); ok {
			return r.readList(s, kind)
		}
		return s.skip()
	})
}

func (r *sweBenchReport) readList(s *stream, kind string) error {
	r.listed[kind] = 0
	isOutcome := slices.Contains(sweBenchOutcomes, kind)
	return s.elements(func(line int, raw []byte) error {
		var id string
		if err := decode(line, raw, &id); err != nil {
			return err
		}
		r.listed[kind]++
		if isOutcome {
			r.rows = append(r.rows, sweBenchRow(id, kind, line))
		}
		return nil
	})
}

// lists reports whether the report has a list of that kind, even an empty one.
func (r *sweBenchReport) lists(kind string) bool {
	_, ok := r.listed[kind]
	return ok
}

func sweBenchRow(id, outcome string, line int) row {
	attempt := row{task: id, status: outcome, errored: outcome == "error", line: line}
	switch outcome {
	case "resolved":
		attempt.setScore("resolved", new(1.0))
	case "unresolved", "empty_patch":
		attempt.setScore("resolved", new(0.0))
	}
	return attempt
}

func (r *sweBenchReport) check(f *file) {
	claims := f.reading.checker(f.name)
	if r.version != nil {
		reason := fmt.Sprintf("The rules of schema version %v are not known.", *r.version)
		claims = claims.uncheckedIf(*r.version != sweBenchSchema, reason)
	}

	total := r.counts["total"]
	hasUnlisted := !r.lists("incomplete") && orZero(total) > float64(len(r.rows))
	claims.uncheckedIf(hasUnlisted, "The report does not list the instances that had no prediction.").
		checkCount("total instances", total, len(r.rows))

	for _, kind := range sweBenchCounted {
		name := strings.ReplaceAll(kind, "_", " ") + " instances"
		claims.uncheckedIf(!r.lists(kind), "The report does not list them.").
			checkCount(name, r.counts[kind], r.listed[kind])
	}
}

func (r *sweBenchReport) noteRates(f *file) {
	resolvedOf := func(count int) string { return units.Fraction(float64(r.listed["resolved"]), float64(count)) }
	all := len(r.rows)
	predicted := all - r.listed["incomplete"]
	tested := r.listed["resolved"] + r.listed["unresolved"]

	const note = "%s states no rate. It resolves %s of all instances listed, %s of those with a prediction, " +
		"and %s of those whose tests ran."
	f.reading.notes.add(fmt.Sprintf(note, f.name, resolvedOf(all), resolvedOf(predicted), resolvedOf(tested)))
}

func (r *sweBenchReport) indexRows() error {
	for i := range r.rows {
		attempt := &r.rows[i]
		if first := r.counted[attempt.task]; first != nil {
			return &fault{
				line:    attempt.line,
				code:    diag.CodeRepeatedKey,
				message: fmt.Sprintf("the instance %v has two outcomes", attempt.task),
				hint:    "make the report again",
				related: []diag.Related{{Pos: r.file.source.At(first.line), Message: "the other outcome"}},
			}
		}
		r.counted[attempt.task] = attempt
	}
	return nil
}

func (r *sweBenchReport) write() error {
	run := r.file.run
	if r.file.reading.isSettled() {
		run = r.run
	}
	for i := range r.rows {
		attempt := &r.rows[i]
		attempt.model = r.model
		attempt.run = run
		if err := writeSWEBenchRow(r.file, attempt); err != nil {
			return err
		}
	}
	return nil
}

// writeSWEBenchRow makes up a record where one is wanted, since a report has only the id of an instance.
func writeSWEBenchRow(f *file, attempt *row) error {
	if !f.reading.output.wantsRaw {
		return f.write(attempt, nil)
	}
	raw, err := json.Marshal(map[string]any{"instance_id": attempt.task}, lenient)
	if err != nil {
		return err
	}
	return f.write(attempt, raw)
}

// sweBenchModel reads "org/gpt-4.1" from the name org__gpt-4.1.run1.json. The run is what follows the last dot,
// since a model's name holds dots more often than a run's does.
func sweBenchModel(filePath string) string {
	name := RunName(filePath)
	model := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return strings.ReplaceAll(model, "__", "/")
}
