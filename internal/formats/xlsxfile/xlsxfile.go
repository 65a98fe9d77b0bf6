// Package xlsxfile reads rows from Excel workbooks (ECMA-376, SpreadsheetML).
//
// A workbook is a zip of XML parts. A sheetReader streams one sheet as lines of typed cells, a table is what its first
// lines say of its header and columns, and an emitter turns the rest into rows. Only the shared texts are held whole.
//
// It uses the standard library alone. The streaming reader of excelize gives no cell's type, so that TRUE is 1 and a
// formula with no result is empty, and takes damaged XML for the end of a sheet. Its other reader holds a sheet whole.
package xlsxfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/textfile"
)

// Format is that of .xlsx files, and of .xlsm, whose macros are never run.
var Format = &formats.Format{
	Name:       "xlsx",
	Title:      "Excel",
	Extensions: []string{".xlsx", ".xlsm"},
	Recognise:  recognise,
	Read:       read,
	Draft:      formats.DraftHints{Spreadsheet: true, Tables: listTables},
}

// recognise looks for a zip with a member in the folder xl.
func recognise(head *formats.Head) bool {
	const nameOffset = 30 // in a member's header
	magic := []byte(textfile.ZipMagic)
	if !bytes.HasPrefix(head.Bytes, magic) {
		return false
	}
	for member := range bytes.SplitSeq(head.Bytes, magic) {
		if bytes.HasPrefix(member[min(len(member), nameOffset-len(magic)):], []byte("xl/")) {
			return true
		}
	}
	return strings.EqualFold(path.Ext(head.Name), ".xlsx")
}

func read(ctx context.Context, job *formats.Job, sink formats.Sink) (formats.Result, diag.List) {
	for _, file := range job.Files {
		if ctx.Err() != nil || sink.Stopped() {
			break
		}
		if err := readFile(ctx, job, file, sink); err != nil && ctx.Err() == nil {
			reason := explain(err, job.ReadHead(file))
			sink.Report(file.Fault(reason.row, reason.code, reason.message, reason.hint))
		}
	}
	return formats.Result{}, nil
}

func readFile(ctx context.Context, job *formats.Job, file *formats.File, sink formats.Sink) error {
	book, err := openWorkbook(ctx, file.ReaderAt, file.Size)
	if err != nil {
		return err
	}
	sheets, leftOut, err := book.choose(job.Data.Rows.Text)
	if err != nil {
		return err
	}
	if len(leftOut) > 0 {
		sink.Remark(file, "has sheets with other columns, which were not read")
		note := file.Fault(0, diag.CodeNoRows, "sheets with other columns were not read: "+quoteNames(leftOut), "")
		note.Severity = diag.Note
		sink.Report(note)
	}

	rows := 0
	for _, s := range sheets {
		e := &emitter{job: job, file: file, sink: sink, sheet: s}
		if err := e.readSheet(book); err != nil {
			return err
		}
		rows += e.rows
	}
	if rows == 0 {
		const hint = "a table is a row of names, with a row under it for each attempt"
		return &fault{code: diag.CodeNoRows, message: "found no table in the workbook", hint: hint}
	}
	return nil
}

// explain takes any error that is no fault for damage, unless the file is no workbook at all.
func explain(err error, head *formats.Head) *fault {
	if known, ok := errors.AsType[*fault](err); ok {
		return known
	}
	if recognise(head) {
		message := fmt.Sprintf("the workbook looks cut short or damaged: %v", diag.Cause(err))
		return &fault{code: diag.CodeBadZip, message: message, hint: "copy it again, or open it and save it anew"}
	}
	if kind := head.Unreadable(); kind != nil {
		return &fault{code: diag.CodeBadFormat, message: kind.Message(), hint: kind.Hint}
	}
	const hint = "workbooks cannot share a data set with other files"
	return &fault{code: diag.CodeWrongFormat, message: "this is not an Excel workbook", hint: hint}
}
