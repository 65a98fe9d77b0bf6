package harness

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

// DeepEval is a test run that DeepEval saved, bare or inside testRunData. Each test case is an attempt.
var DeepEval = definition{
	name:  "deepeval",
	title: "DeepEval",
	signatures: []signature{
		{"/testRunData/testCases"},
		{"/testRunLink"},
		{"/testCases", "/metricsScores"},
		{"/testCases/*/success", "/testCases/*/metricsData"},
		{"/testCases/*/success", "/testCases/*/metricsMetadata"},
		{"/conversationalTestCases"},
	},
	resembles: resemblesDeepEval,
	namedOnly: true,
	read:      readDeepEval,
	draft: formats.DraftHints{
		HiddenNames: []string{".deepeval", ".latest_test_run.json", ".latest_run_full.json"},
	},
}.format()

// resemblesDeepEval is for a first case whose retrieved text fills the head before its metrics come.
func resemblesDeepEval(head *formats.Head) bool {
	first := outlineOf(head)
	startsAsCase := first.has(signature{"/testCases/*/name", "/testCases/*/input", "/testCases/*/actualOutput"})
	return startsAsCase && len(head.Bytes) >= formats.HeadSize && !first.paths["/testCases/*/success"]
}

// deepEvalMetric is one metric's verdict on a case.
type deepEvalMetric struct {
	Name    string   `json:"name"`
	OldName string   `json:"metric"`
	Success *bool    `json:"success"`
	Score   *float64 `json:"score"`
	Error   string   `json:"error"`
	Flaky   bool     `json:"flaky"` // it never decides the case
}

func (m deepEvalMetric) name() string { return cmp.Or(m.Name, m.OldName) }

func (m deepEvalMetric) hasError() bool { return m.Error != "" }

// deepEvalGraded is a case, a turn of a conversation or a span of a trace.
type deepEvalGraded struct {
	Metrics    []deepEvalMetric `json:"metricsData"`
	OldMetrics []deepEvalMetric `json:"metricsMetadata"`
}

func (g deepEvalGraded) metrics() []deepEvalMetric { return slices.Concat(g.Metrics, g.OldMetrics) }

// deepEvalRecord is a case as the file has it.
type deepEvalRecord struct {
	deepEvalGraded
	deepEvalQuestion
	Name      string   `json:"name"`
	Success   *bool    `json:"success"`
	Cost      *float64 `json:"tokenCost"`
	Seconds   *float64 `json:"completionTime"`
	JudgeCost *float64 `json:"evaluationCost"`
	Trace     struct {
		Agent     []deepEvalGraded `json:"agentSpans"`
		Tool      []deepEvalGraded `json:"toolSpans"`
		Retriever []deepEvalGraded `json:"retrieverSpans"`
		LLM       []deepEvalGraded `json:"llmSpans"`
		Base      []deepEvalGraded `json:"baseSpans"`
	} `json:"trace"`
}

// allMetrics are those of the case, and then those of its spans and turns.
func (r *deepEvalRecord) allMetrics() []deepEvalMetric {
	metrics := r.metrics()
	for _, span := range slices.Concat(r.Trace.Agent, r.Trace.Tool, r.Trace.Retriever, r.Trace.LLM, r.Trace.Base) {
		metrics = append(metrics, span.metrics()...)
	}
	for _, turn := range slices.Concat(r.Turns, r.OldTurns) {
		metrics = append(metrics, turn.metrics()...)
	}
	return metrics
}

// deepEvalCase is what is kept of a record.
type deepEvalCase struct {
	row       row
	id        deepEvalID
	success   *bool
	metrics   []deepEvalMetric
	judgeCost *float64
}

// deepEvalRun is what is kept of one file.
type deepEvalRun struct {
	file   *file
	header deepEvalHeader
	cases  []*deepEvalCase
}

// deepEvalHeader is what a run holds besides its cases.
type deepEvalHeader struct {
	deepEvalTotals
	link            string
	identifier      string
	model           string // of versions that had no hyperparameters
	hyperparameters map[string]any
	seconds         *float64
}

func readDeepEvalRuns(r *reading) (runs []*deepEvalRun) {
	var links []*file
	r.eachFile(func(f *file) error {
		run := &deepEvalRun{file: f}
		if err := visitDeepEvalRecords(f, &run.header, run.add); err != nil {
			return err
		}
		switch {
		case len(run.cases) == 0 && run.header.link != "":
			links = append(links, f)
			return nil
		case len(run.cases) == 0:
			return f.wrongFormat(1, "it has nothing under testCases or conversationalTestCases")
		}
		if err := f.registerRun(run.id()); err != nil {
			return err
		}
		runs = append(runs, run)
		return nil
	})
	if len(links) > 0 && len(links) == len(r.files) {
		links[0].report(&fault{
			line:    1,
			code:    diag.CodeNoRows,
			message: "DeepEval uploaded this run, and the file holds only a link to it",
			hint:    "use .deepeval/.latest_run_full.json, or set DEEPEVAL_RESULTS_FOLDER and run the tests again",
		})
	}
	return runs
}

func readDeepEval(r *reading) {
	runs := readDeepEvalRuns(r)
	nameDeepEvalTasks(runs)
	arms := make([]*arm, len(runs))
	for i, run := range runs {
		arms[i] = run.arm()
	}
	labelArms(arms)
	for i, run := range runs {
		run.check()
		run.file.report(run.write(arms[i]))
	}
}

// visitDeepEvalRecords visits the cases of both kinds, and fills in the header on the way.
func visitDeepEvalRecords(f *file, header *deepEvalHeader, visit visitor) error {
	parts := map[string]any{
		"testRunLink":     &header.link,
		"identifier":      &header.identifier,
		"model":           &header.model,
		"hyperparameters": &header.hyperparameters,
		"runDuration":     &header.seconds,
		"testPassed":      &header.passed,
		"testFailed":      &header.failed,
		"evaluationCost":  &header.judgeCost,
		"metricsScores":   &header.metrics,
	}
	return f.open(func(s *stream) error {
		readRun := func(name string) error {
			if name == "conversationalTestCases" {
				return s.elements(visit)
			}
			return s.recordsAndHeader("testCases", visit, parts)(name)
		}
		return s.document(func(name string) error {
			if name == "testRunData" {
				return s.members(readRun)
			}
			return readRun(name)
		})
	})
}

func (run *deepEvalRun) add(line int, raw []byte) error {
	var record deepEvalRecord
	if err := decode(line, raw, &record); err != nil {
		return err
	}
	attempt := row{run: run.file.run, costUSD: record.Cost, seconds: record.Seconds, line: line, record: len(run.cases)}
	run.cases = append(run.cases, &deepEvalCase{
		row:       attempt,
		id:        record.identify(),
		success:   record.Success,
		metrics:   record.allMetrics(),
		judgeCost: record.JudgeCost,
	})
	return nil
}

// id is the same in each of the three files to which DeepEval can save a run. A run has no id of its own, but no two
// take the same time to the last digit and end alike.
func (run *deepEvalRun) id() string {
	if orZero(run.header.seconds) == 0 {
		return ""
	}
	id := fmt.Append(nil, *run.header.seconds, run.header.hyperparameters, run.header.identifier)
	for _, c := range run.cases {
		id = fmt.Append(id, c.id, c.hasPassed())
		for _, metric := range c.metrics {
			id = fmt.Append(id, orZero(metric.Score))
		}
	}
	return fmt.Sprint(hashOf(id))
}

func (run *deepEvalRun) write(tested *arm) error {
	var offered []string
	for _, c := range run.cases {
		for _, metric := range c.metrics {
			offered = lists.AppendOnce(offered, metric.name())
		}
	}

	reading := run.file.reading
	isChosen := reading.scoreSetting() != ""
	metric := ""
	if isChosen || len(offered) == 1 {
		metric = run.file.pickScore(offered)
	} else if len(offered) > 1 {
		reading.notes.add("A case passes only if it meets the threshold of each of its metrics.")
	}

	rows := make([]row, len(run.cases))
	for i, c := range run.cases {
		c.judge(metric, isChosen)
		if len(c.metrics) == 0 && c.hasPassed() {
			reading.notes.countAttempt("DeepEval passes a case on which no metric ran:")
		}
		rows[i] = c.row
		rows[i].model = tested.model
		rows[i].agent = tested.agent
		rows[i].settings = tested.label
	}
	return run.file.writeAll(rows, func(visit visitor) error {
		return visitDeepEvalRecords(run.file, new(deepEvalHeader), visit)
	})
}
