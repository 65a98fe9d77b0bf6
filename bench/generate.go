package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const studyYAML = `title: A large study
date: 2026-01-01
data:
  runs:
    files: raw/**
    publish: none
    fields:
      tokens: usage.input + usage.cacheRead
measures:
  passed: {rate: passed}
  tokens: {median: tokens, unit: tokens}
  cost: {sum: costUsd, per: passed, unit: usd}
charts:
  - {id: passed, title: Pass rate, kind: dot-range, measure: passed, by: condition, series: model}
  - {id: tokens, title: Median input, kind: grouped-bar, measure: tokens, by: condition, series: model}
  - {id: cost, title: Cost of a pass, kind: grouped-bar, measure: cost, by: condition, series: model}
`

// withDesign has the charts of studyYAML, a design for the checks to go by, and a comparison.
func withDesign(design string) string {
	return "edition: 2\n" + strings.Replace(studyYAML, "measures:\n", "    design: "+design+"\nmeasures:\n", 1) +
		`comparisons:
  - id: last-against-first
    title: The last condition against the first
    measure: passed
    where: {model: model-0, condition: condition-7}
    versus: {condition: condition-0}
`
}

// auditedStudyYAML says all that these rows can tell the checks. The rows stop halfway through the last repeat, which
// one of those finds.
var auditedStudyYAML = withDesign("{task: task, condition: condition, repeat: rep, within: [model]}") + `acknowledge:
  - {code: short-cell, subject: runs, reason: The last repeat ran only some of the tasks.}
`

var singleAttemptStudyYAML = withDesign("{task: task, condition: condition, within: [model]}")

// layout is one way to save the same attempts, and to read them in SQL.
type layout struct {
	name string
	file string

	head, between, tail string // what stands before, between and after the rows
	row                 string // the format that writeRow fills in
	summary             string // the text of each row, escaped for this layout

	isParquet bool // the rows are written as JSONL, and DuckDB converts them

	hasNoRepeats bool // each task has one attempt under each model and condition

	sqlReader string
	sqlTokens string
}

const (
	jsonRow = `{"model":"model-%d","condition":"condition-%d","task":"task-%d","rep":%d,"passed":%t,` +
		`"usage":{"input":%d,"cacheRead":%d,"output":%d},"costUsd":%v,"wallMs":%d,` +
		`"checks":[{"id":"tests","passed":%t},{"id":"lint","passed":%t},{"id":"changelog","passed":%t}],` +
		`"summary":"%s"}`
	jsonSummary = `Changed the \"refund\" path; ran the tests.\nAll done.`
)

var (
	jsonLines = layout{
		name:      "JSONL",
		file:      "runs.jsonl",
		between:   "\n",
		tail:      "\n",
		row:       jsonRow,
		summary:   jsonSummary,
		sqlReader: "read_ndjson",
		sqlTokens: "usage.input + usage.cacheRead",
	}
	jsonArray = layout{
		name:      "one JSON array",
		file:      "runs.json",
		head:      "[",
		between:   ",",
		tail:      "]",
		row:       jsonRow,
		summary:   jsonSummary,
		sqlReader: "read_json",
		sqlTokens: jsonLines.sqlTokens,
	}
	parquetTable = layout{
		name:      "Parquet",
		file:      "runs.parquet",
		between:   "\n",
		row:       jsonRow,
		summary:   jsonSummary,
		isParquet: true,
		sqlReader: "read_parquet",
		sqlTokens: jsonLines.sqlTokens,
	}
	csvTable = layout{
		name: "CSV",
		file: "runs.csv",
		head: "model,condition,task,rep,passed,usage.input,usage.cacheRead,usage.output," +
			"costUsd,wallMs,tests,lint,changelog,summary\n",
		between:   "\n",
		tail:      "\n",
		row:       `model-%d,condition-%d,task-%d,%d,%t,%d,%d,%d,%v,%d,%t,%t,%t,"%s"`,
		summary:   `Changed the ""refund"" path; ran the tests.` + "\nAll done.",
		sqlReader: "read_csv",
		sqlTokens: `"usage.input" + "usage.cacheRead"`,
	}
)

// writeRow writes one made-up attempt. The rows go through each model, then each condition, task and repeat.
func (l layout) writeRow(w io.Writer, random *rand.Rand, index int) {
	const models, conditions, repeatedTasks = 4, 8, 500
	model := index % models
	condition := index / models % conditions
	task, repeat := index/(models*conditions), 0
	if !l.hasNoRepeats {
		task, repeat = task%repeatedTasks, task/repeatedTasks
	}

	chance := func(p float64) bool { return random.Float64() < p }
	between := func(least, most int) int { return least + random.IntN(most-least+1) }
	passed := chance(0.3 + 0.05*float64(model) + 0.04*float64(condition))
	input := between(5, 900)
	cacheRead := int(math.Exp(11 + 0.7*random.NormFloat64()))
	output := between(50, 6000)
	dollars := float64(between(10_000, 600_000)) / 1e6
	wallMillis := between(2000, 200_000)

	fmt.Fprintf(w, l.row, model, condition, task, repeat, passed, input, cacheRead, output, dollars, wallMillis,
		chance(0.9), chance(0.9), chance(0.9), l.summary)
}

// inputSpec says what input to generate: rows that are spread evenly over files.
type inputSpec struct {
	layout layout
	rows   int
	files  int
}

// input is a generated content folder with one study.
type input struct {
	layout  layout
	content string
	rawDir  string
	bytes   int64
}

const generatedSlug = "large"

func (in input) rawFile(index int) string {
	return filepath.Join(in.rawDir, fmt.Sprintf("%06d-%s", index, in.layout.file))
}

// generate writes a content folder. The seed is fixed, so every layout holds the same attempts.
func generate(content string, spec inputSpec) (input, error) {
	study := filepath.Join(content, "studies", generatedSlug)
	in := input{layout: spec.layout, content: content, rawDir: filepath.Join(study, "raw")}
	if err := writeFile(filepath.Join(study, "study.yaml"), studyYAML); err != nil {
		return in, err
	}
	if err := os.Mkdir(in.rawDir, 0o755); err != nil {
		return in, err
	}

	rows := rowWriter{layout: spec.layout, random: rand.New(rand.NewPCG(1, 1)), buffer: bufio.NewWriterSize(nil, 1<<20)}
	for i := range spec.files {
		first := spec.rows * i / spec.files
		end := spec.rows * (i + 1) / spec.files
		size, err := rows.writeFile(in.rawFile(i), first, end)
		if err == nil && spec.layout.isParquet {
			size, err = convertToParquet(in.rawFile(i))
		}
		if err != nil {
			return in, err
		}
		in.bytes += size
	}
	return in, nil
}

// withStudy is another content folder, which shares the input's one file.
func (in input) withStudy(content, definition string) (input, error) {
	study := filepath.Join(content, "studies", generatedSlug)
	other := in
	other.content, other.rawDir = content, filepath.Join(study, "raw")
	err := errors.Join(writeFile(filepath.Join(study, "study.yaml"), definition), os.Mkdir(other.rawDir, 0o755))
	if err != nil {
		return other, err
	}
	return other, os.Link(in.rawFile(0), other.rawFile(0))
}

type rowWriter struct {
	layout layout
	random *rand.Rand
	buffer *bufio.Writer
}

// writeFile writes the rows from first up to end.
func (w rowWriter) writeFile(path string, first, end int) (size int64, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	w.buffer.Reset(file)
	before := w.layout.head
	for index := first; index < end; index++ {
		fmt.Fprint(w.buffer, before)
		w.layout.writeRow(w.buffer, w.random, index)
		before = w.layout.between
	}
	fmt.Fprint(w.buffer, w.layout.tail)

	flushErr := w.buffer.Flush()
	size, seekErr := file.Seek(0, io.SeekCurrent)
	return size, errors.Join(flushErr, seekErr, file.Close())
}

// withTranscript is JSONL in which each row carries about so many bytes of text.
func withTranscript(bytes int) layout {
	const turn = `assistant: I will open \"src/refund.go\" and run the tests again.\n` +
		`\tok  \tshop/refund\t0.41s — 12 passed\n`
	l := jsonLines
	l.summary = strings.Repeat(turn, bytes/len(turn))
	return l
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
