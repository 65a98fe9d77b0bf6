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
charts:
  - {id: passed, title: Pass rate, kind: dot-range, measure: {rate: passed}, by: condition, series: model}
  - {id: tokens, title: Median input, kind: grouped-bar, measure: {median: tokens, unit: tokens}, by: condition, series: model}
  - {id: cost, title: Cost of a pass, kind: grouped-bar, measure: {sum: costUsd, per: passed, unit: usd}, by: condition, series: model}
`

// layout is one way to save the same attempts, and to read them in SQL.
type layout struct {
	name, file               string
	head, row, between, tail string
	summary                  string
	reader, tokens           string
}

const jsonRow = `{"model":"model-%d","condition":"condition-%d","task":"task-%d","rep":%d,"passed":%t,"usage":{"input":%d,"cacheRead":%d,"output":%d},"costUsd":%v,"wallMs":%d,` +
	`"checks":[{"id":"tests","passed":%t},{"id":"lint","passed":%t},{"id":"changelog","passed":%t}],"summary":"%s"}`

const jsonSummary = `Changed the \"refund\" path; ran the tests.\nAll done.`

var (
	jsonLines = layout{name: "JSONL", file: "runs.jsonl", row: jsonRow, between: "\n", tail: "\n", summary: jsonSummary, reader: "read_ndjson", tokens: "usage.input + usage.cacheRead"}
	jsonArray = layout{name: "one JSON array", file: "runs.json", head: "[", row: jsonRow, between: ",", tail: "]", summary: jsonSummary, reader: "read_json", tokens: jsonLines.tokens}
	csvTable  = layout{name: "CSV", file: "runs.csv", between: "\n", tail: "\n", reader: "read_csv", tokens: `"usage.input" + "usage.cacheRead"`,
		head: "model,condition,task,rep,passed,usage.input,usage.cacheRead,usage.output,costUsd,wallMs,tests,lint,changelog,summary\n",
		row:  `model-%d,condition-%d,task-%d,%d,%t,%d,%d,%d,%v,%d,%t,%t,%t,"%s"`, summary: `Changed the ""refund"" path; ran the tests.` + "\nAll done."}
)

func (l layout) writeRow(w io.Writer, random *rand.Rand, i int) {
	model, condition := i%4, i/4%8
	fmt.Fprintf(w, l.row, model, condition, i/32%500, i/16000, random.Float64() < 0.3+0.05*float64(model)+0.04*float64(condition),
		5+random.IntN(896), int(math.Exp(11+0.7*random.NormFloat64())), 50+random.IntN(5951), float64(10_000+random.IntN(590_001))/1e6, 2000+random.IntN(198_001),
		random.Float64() < 0.9, random.Float64() < 0.9, random.Float64() < 0.9, l.summary)
}

// input is a generated content folder with one study.
type input struct {
	layout
	content string
	pattern string // of its raw files
	bytes   int64
}

// generate writes rows spread evenly over files. The seed is fixed, so every layout holds the same attempts.
func (l layout) generate(content string, rows, files int) (input, error) {
	study := filepath.Join(content, "studies", "large")
	in := input{layout: l, content: content, pattern: filepath.Join(study, "raw", "*")}
	if err := writeFile(filepath.Join(study, "study.yaml"), studyYAML); err != nil {
		return in, err
	}
	if err := os.Mkdir(filepath.Join(study, "raw"), 0o755); err != nil {
		return in, err
	}
	random, w := rand.New(rand.NewPCG(1, 1)), bufio.NewWriterSize(nil, 1<<20)
	for n := range files {
		file, err := os.Create(filepath.Join(study, "raw", fmt.Sprintf("%06d-%s", n, l.file)))
		if err != nil {
			return in, err
		}
		w.Reset(file)
		before := l.head
		for i := rows * n / files; i < rows*(n+1)/files; i++ {
			fmt.Fprint(w, before)
			l.writeRow(w, random, i)
			before = l.between
		}
		fmt.Fprint(w, l.tail)
		flushed := w.Flush()
		size, err := file.Seek(0, io.SeekCurrent)
		if err := errors.Join(flushed, err, file.Close()); err != nil {
			return in, err
		}
		in.bytes += size
	}
	return in, nil
}

// withTranscript is JSONL in which each row carries about so many bytes of text.
func withTranscript(bytes int) layout {
	const turn = `assistant: I will open \"src/refund.go\" and run the tests again.\n\tok  \tshop/refund\t0.41s — 12 passed\n`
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
