// Package parquetfile reads rows from Parquet, with a row's number for its line.
//
// As a rule only the columns in use are read, and their values go straight to the sink. Where whole rows are needed,
// or a `rows` path leads into them, each row is written as a line of JSON and given to the parser of that. A value
// reads the same either way.
package parquetfile

import (
	"context"
	"errors"
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/parquetscan"
)

// New makes the format, given that of JSON Lines.
func New(lines *formats.Format) *formats.Format {
	return &formats.Format{
		Name:       "parquet",
		Title:      "Parquet",
		Extensions: []string{".parquet"},
		Recognise:  func(head *formats.Head) bool { return parquetscan.IsParquet(head.Magic) },
		Read: func(ctx context.Context, job *formats.Job, sink formats.Sink) (formats.Result, diag.List) {
			newReading(job, sink, lines).run(ctx)
			return formats.Result{}, nil
		},
	}
}

// advice is the code and hint for each cause of a fault.
var advice = map[parquetscan.Cause]struct{ code, hint string }{
	parquetscan.Damaged:  {diag.CodeBadFormat, "fetch or write the file again"},
	parquetscan.CutShort: {diag.CodeCutShort, "restore the whole file: with no footer, none of its rows can be read"},
	parquetscan.TooLarge: {diag.CodeLimit, "if the file is sound, write it again uncompressed, in smaller row groups"},
	parquetscan.Unsupported: {
		diag.CodeBadFormat, "write the file again with plain types and the default settings of pyarrow or DuckDB",
	},
	parquetscan.Encrypted:  {diag.CodeBadFormat, "write a copy with no encryption"},
	parquetscan.NotParquet: {diag.CodeBadFormat, "give files of another format a data set of their own"},
	parquetscan.Wrapped:    {diag.CodeBadFormat, "unpack it: Parquet has its own compression inside"},
	parquetscan.Summary:    {diag.CodeBadFormat, "name those files instead"},
	parquetscan.Ambiguous:  {diag.CodeBadFormat, "rename one of them"},
}

// faultAt describes an error in a row, or at row 0 one in the file as a whole.
func faultAt(file *formats.File, row int, err error) diag.Diagnostic {
	own, isOwn := errors.AsType[*parquetscan.Error](err)
	if !isOwn {
		message := fmt.Sprintf("cannot read the file: %v", diag.Cause(err))
		return file.Fault(row, diag.CodeUnreadableFile, message, "check its permissions, and that it is whole")
	}

	message := own.Error()
	if row > 0 {
		message = fmt.Sprintf("cannot read row %d: %s", row, message)
	}
	return file.Fault(row, advice[own.Cause].code, message, advice[own.Cause].hint)
}
