package harness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
)

// lmEvalRecord is a line of a samples file.
type lmEvalRecord struct {
	Doc     any            `json:"doc_id"`
	DocHash string         `json:"doc_hash"`
	Filter  string         `json:"filter"`
	Metrics []string       `json:"metrics"`
	Target  jsontext.Value `json:"target"` // may be a number, and is no metric

	//nolint:staticcheck // it knows only the older name of this option
	Rest map[string]jsontext.Value `json:",embed"`
}

// lmEvalSample is one document under one filter.
type lmEvalSample struct {
	row     row
	docHash uint64
	filter  string
	scores  map[string]*float64 // by "metric,filter"
}

// lmEvalSamples is a samples file being read.
type lmEvalSamples struct {
	file     *file
	run      *lmEvalRun
	task     string
	stamp    string
	arm      arm
	replaced bool // a later run holds all its documents

	samples   []lmEvalSample
	offered   []string    // the scores whose total is their mean, in the order met
	rowsOfDoc map[any]int // how many so far, of those that name no filter
}

func newLMEvalSamples(f *file, run *lmEvalRun) *lmEvalSamples {
	task, stamp := splitLMEvalName(f)
	return &lmEvalSamples{file: f, run: run, task: task, stamp: stamp, rowsOfDoc: map[any]int{}}
}

func (s *lmEvalSamples) read() error {
	f, run, task := s.file, s.run, s.task
	if _, known := run.tasks[task]; known {
		return &fault{
			line:    1,
			code:    diag.CodeSameRunTwice,
			message: "another file holds this task's samples from the same run",
			hint:    "narrow `files` to one of the two",
		}
	}
	run.tasks[task] = lmEvalTask{rows: map[string]int{}, scores: map[string][]float64{}}

	if err := f.visitValues(s.add); err != nil {
		return err
	}
	if run.file == nil {
		message := "no results file goes with these samples, so the model is unknown and missing rows would go unseen"
		hint := "let `files` match the results_*.json with the same time in its name"
		f.reading.problems.Warn(f.source.At(1), diag.CodeNoHarnessTotals, message, hint)
		const told = "Some samples came without the harness’s results file, so their model is unknown, " +
			"and missing rows would go unseen."
		f.reading.problems.TellReader(diag.Doubt{Message: told})
	}
	return f.writeAll(s.rows(), f.visitValues)
}

func (s *lmEvalSamples) add(line int, raw []byte) error {
	var record lmEvalRecord
	if err := decode(line, raw, &record); err != nil {
		return err
	}
	if !isTaskName(record.Doc) {
		return s.file.wrongFormat(line, "a row has no doc_id")
	}

	// Before 0.4.7 a row named neither its filter nor its metrics, and the filters followed each other in blocks.
	if record.Filter == "" {
		record.Filter = s.run.filterName(s.task, s.rowsOfDoc[record.Doc])
		record.Metrics = sortedKeys(record.Rest)
		s.rowsOfDoc[record.Doc]++
	}
	scores, err := record.scores(line)
	if err != nil {
		return err
	}

	attempt := row{
		benchmark: s.task,
		task:      record.Doc,
		model:     s.run.Model,
		settings:  s.arm.label,
		run:       s.stamp,
		status:    statusCompleted, // an error stops the whole run, so none is ever logged
		line:      line,
		record:    len(s.samples),
	}
	sample := lmEvalSample{row: attempt, docHash: hashOfChecksum(record.DocHash), filter: record.Filter, scores: scores}
	s.samples = append(s.samples, sample)
	s.addToTotals(record.Filter, scores)
	return nil
}

// scores gives those metrics that are a number or a truth value, by "metric,filter".
func (r *lmEvalRecord) scores(line int) (map[string]*float64, error) {
	scores := map[string]*float64{}
	for _, metric := range r.Metrics {
		raw := r.Rest[metric]
		switch raw.Kind() {
		case jsontext.KindNumber, jsontext.KindTrue, jsontext.KindFalse:
			var value any
			if err := decode(line, raw, &value); err != nil {
				return nil, err
			}
			scores[metric+","+r.Filter] = optionalNumber(value)
		}
	}
	return scores, nil
}

func (s *lmEvalSamples) addToTotals(filter string, scores map[string]*float64) {
	totals := s.run.tasks[s.task]
	totals.rows[filter]++
	for _, key := range sortedKeys(scores) {
		totals.scores[key] = append(totals.scores[key], *scores[key])
		if slices.Contains(s.offered, key) {
			continue
		}
		if isMean, _ := s.run.isMean(s.task, key); isMean {
			s.offered = append(s.offered, key)
		}
	}
}

// rows keeps the rows of one filter: another filter's are the same answers graded again.
func (s *lmEvalSamples) rows() []row {
	metric := s.file.pickScore(s.offered)
	_, filter, _ := strings.Cut(metric, ",")

	var rows []row
	for _, sample := range s.samples {
		if sample.filter != cmp.Or(filter, s.samples[0].filter) {
			continue
		}
		sample.row.setScore(metric, sample.scores[metric])
		if s.replaced {
			s.file.replace(&sample.row, nil)
		}
		s.file.checkContent(&sample.row, "", sample.docHash)
		rows = append(rows, sample.row)
	}
	s.file.reading.dropPassesOffScale(rows)
	return rows
}
