package parquetscan

import (
	"errors"
	"fmt"
)

// Cause is why a file cannot be read.
type Cause uint8

// The causes of an Error.
const (
	Damaged Cause = iota
	CutShort
	TooLarge
	Unsupported // the file may be sound, but uses a part of the format that is not read here
	Encrypted
	NotParquet
	Wrapped   // in gzip or zstd
	Summary   // the _metadata of a folder of files
	Ambiguous // two columns have one name
)

// Error is a fault of the file itself. Any other error is one of the disk.
type Error struct {
	Cause   Cause
	Message string
	Column  string // the dotted path of the one that was being read, if any
}

func (e *Error) Error() string {
	message := e.Message
	if e.Column != "" {
		message = fmt.Sprintf("in the column %q, %s", e.Column, message)
	}
	if e.Cause == Damaged {
		return "the Parquet file is damaged: " + message
	}
	return message
}

// blame names the column in an Error.
func (c *column) blame(err error) error {
	own, isOwn := errors.AsType[*Error](err)
	if !isOwn {
		return err
	}
	return &Error{Cause: own.Cause, Message: own.Message, Column: c.path}
}

func fault(cause Cause, format string, args ...any) error {
	return &Error{Cause: cause, Message: fmt.Sprintf(format, args...)}
}

var (
	errShortPage = fault(Damaged, "a page holds fewer values than it says")
	errLevels    = fault(Damaged, "the lists or missing values do not fit those of the other columns")
	errExpands   = fault(TooLarge, "the data expands far beyond the size of the file")
)
