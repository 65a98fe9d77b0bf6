package harness

import (
	"fmt"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/stats"
)

// fields are the fields of a row as a study names them. After them comes formats.RawField.
var fields = []struct {
	name  string
	value func(r *row) expression.Value
}{
	{"benchmark", func(r *row) expression.Value { return textValue(r.benchmark) }},
	{"task", func(r *row) expression.Value { return taskValue(r.task) }},
	{"model", func(r *row) expression.Value { return textValue(r.model) }},
	{"agent", func(r *row) expression.Value { return textValue(r.agent) }},
	{"prompt", func(r *row) expression.Value { return textValue(r.prompt) }},
	{formats.SettingsField, func(r *row) expression.Value { return textValue(r.settings) }},
	{"repeat", func(r *row) expression.Value { return ordinalValue(r.repeat) }},
	{formats.RunField, func(r *row) expression.Value { return textValue(r.run) }},
	{formats.SessionField, func(r *row) expression.Value { return textValue(r.session) }},
	{formats.StatusField, func(r *row) expression.Value { return textValue(r.status) }},
	{"metric", func(r *row) expression.Value { return textValue(r.metric) }},
	{formats.ScoreField, func(r *row) expression.Value { return numberValue(r.score) }},
	{formats.PassedField, func(r *row) expression.Value { return truthValue(r.passed) }},
	{formats.ErrorField, func(r *row) expression.Value { return textValue(r.errorMessage) }},
	{formats.ErroredField, func(r *row) expression.Value { return expression.OfBool(r.errored) }},
	{formats.GraderErrorField, func(r *row) expression.Value { return markValue(r.graderFailed) }},
	{"inputTokens", func(r *row) expression.Value { return numberValue(r.inputTokens) }},
	{formats.CacheReadTokensField, func(r *row) expression.Value { return numberValue(r.cacheReadTokens) }},
	{formats.CacheWriteTokensField, func(r *row) expression.Value { return numberValue(r.cacheWriteTokens) }},
	{"outputTokens", func(r *row) expression.Value { return numberValue(r.outputTokens) }},
	{"costUsd", func(r *row) expression.Value { return numberValue(r.costUSD) }},
	{"seconds", func(r *row) expression.Value { return numberValue(r.seconds) }},
}

func fieldNames() []string {
	var names []string
	for _, field := range fields {
		names = append(names, field.name)
	}
	return names
}

var absent expression.Value

func textValue(text string) expression.Value {
	if text == "" {
		return absent
	}
	if !utf8.ValidString(text) { // as a file's name may not be
		text = string([]rune(text))
	}
	return expression.OfText(text)
}

// numberValue keeps a number as it is. OfNumber would make an infinity missing, where write has to refuse it.
func numberValue(n *float64) expression.Value {
	if n == nil {
		return absent
	}
	return expression.Value{Kind: expression.Number, Num: *n}
}

func ordinalValue(n int) expression.Value {
	if n == 0 {
		return absent
	}
	return expression.OfNumber(float64(n))
}

func truthValue(truth *bool) expression.Value {
	if truth == nil {
		return absent
	}
	return expression.OfBool(*truth)
}

// markValue is absent and not false, since most harnesses cannot tell.
func markValue(isMarked bool) expression.Value {
	if !isMarked {
		return absent
	}
	return expression.OfBool(true)
}

func taskValue(task any) expression.Value {
	switch task := task.(type) {
	case string:
		return expression.OfText(task)
	case float64:
		return numberValue(&task)
	}
	return absent
}

// output hands rows to the sink.
type output struct {
	sink     formats.Sink
	columns  *formats.Columns
	wantsRaw bool

	// Used again for each row.
	values     []expression.Value
	compactRaw []byte
}

func newOutput(job *formats.Job, sink formats.Sink) *output {
	names := append(fieldNames(), formats.RawField)
	return &output{sink: sink, columns: formats.NewColumns(job, names), wantsRaw: job.Wants(formats.RawField)}
}

// write emits one row. raw is the harness's own record of it, or nil.
func (f *file) write(attempt *row, raw []byte) error {
	if attempt.replaced && f.reading.isSettled() {
		return nil
	}
	f.reading.invalidRows.count(f, attempt)

	out := f.reading.output
	out.values = out.values[:0]
	for _, field := range fields {
		value := field.value(attempt)
		if !stats.IsFinite(value.Num) {
			return tooLargeToCount(attempt.line, field.name, value.Num)
		}
		out.values = append(out.values, value)
	}

	rawValue, err := out.rawValue(raw)
	if err != nil {
		return err
	}
	out.values = append(out.values, rawValue)
	out.columns.Emit(out.sink, f.source, attempt.line, out.values)
	return nil
}

// tooLargeToCount is the fault of a sum that overflowed, which no published JSON could hold.
func tooLargeToCount(line int, field string, n float64) error {
	cause := fmt.Sprintf(`json: cannot marshal from Go float64 within "/%s": unsupported value: %v`, field, n)
	return &fault{
		line:    line,
		code:    diag.CodeBadValue,
		message: "the attempt holds a number too large to count: " + cause,
	}
}

// rawValue gives a record without white space, and with U+FFFD for whatever in it is not Unicode.
func (o *output) rawValue(raw []byte) (expression.Value, error) {
	if !o.wantsRaw || raw == nil {
		return absent, nil
	}
	compact, err := jsontext.AppendFormat(o.compactRaw[:0], raw, lenient)
	if err != nil {
		return absent, err
	}
	o.compactRaw = compact
	return expression.OfJSON(string(compact)), nil
}

// writeAll emits rows, which are in the order of their records. Those records are too large to have been kept, so
// where they are wanted visitRecords reads them again.
func (f *file) writeAll(rows []row, visitRecords func(visit visitor) error) error {
	if !f.reading.output.wantsRaw {
		for i := range rows {
			if err := f.write(&rows[i], nil); err != nil {
				return err
			}
		}
		return nil
	}

	record := -1
	return visitRecords(func(_ int, raw []byte) error {
		record++
		if len(rows) == 0 || rows[0].record != record {
			return nil
		}
		attempt := &rows[0]
		rows = rows[1:]
		return f.write(attempt, raw)
	})
}
