// Package jsonfile reads JSON and JSON Lines alike, as a sequence of documents.
//
// A document is a row, or an array of rows, or holds them at the end of the data set's `rows` path. Where it can, the
// parser enters the document and streams the array, so that only one element at a time need be in memory.
package jsonfile

import (
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lazy"
)

// JSON is the format of any file that looks like JSON, whether it has one document or many.
var JSON = &formats.Format{
	Name:       "json",
	Title:      "JSON",
	Extensions: []string{".json"},
	Recognise:  recognise,
	NewParser:  func(job *formats.Job) formats.Parser { return newParser(newPlan(job)) },
}

// Lines is JSON that the author says has a document on each line.
var Lines = &formats.Format{
	Name:       "jsonl",
	Title:      "JSON Lines",
	Extensions: []string{".jsonl", ".ndjson"},
	NewParser: func(job *formats.Job) formats.Parser {
		plan := newPlan(job)
		plan.alwaysLines = true
		return newParser(plan)
	},
}

// laterObject finds JSON below a line of something else. In a CSV cell, the quote would be doubled.
var laterObject = lazy.Compile(`\n\{"[^"]`)

// recognise goes by content. Only text that starts like neither JSON nor CSV is left to the name, so that its error
// is the right one.
func recognise(head *formats.Head) bool {
	start := formats.TrimStart(formats.AsText(head.Bytes))
	if strings.HasPrefix(start, "[") && strings.HasSuffix(head.Name, ".csv") {
		return strings.HasPrefix(strings.TrimSpace(start[1:]), "{")
	}
	if start == "" || start[0] == '{' || start[0] == '[' || laterObject.MatchString(start) {
		return true
	}
	firstLine, _, _ := strings.Cut(start, "\n")
	return strings.Contains(head.Name, ".json") && !strings.ContainsAny(firstLine, ",;\t|")
}
