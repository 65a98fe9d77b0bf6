package publish

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/recount/recount/internal/diag"
)

// Error is a refusal or a fault of the disk, with what to do about it.
type Error struct {
	Path    string // the output as it was typed, or a file in it
	Code    string // for a diagnostic
	Message string
	Hint    string
	Other   string // of a collision, the file or folder that had the path first
	Err     error  // the system's error, if any
}

func (e *Error) Error() string { return e.Path + ": " + e.Message }

func (e *Error) Unwrap() error { return e.Err }

func (o output) refuse(code, message, hint string) error {
	return &Error{Path: o.typed, Code: code, Message: message, Hint: hint}
}

func (o output) cannotWrite(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	hint := "the site that was there is unchanged"
	if IsUnfinished(o.dir) {
		hint = "the output is incomplete until a build succeeds"
	}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		hint = "make room for a second copy of the site; " + hint
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		hint = "a build must be able to write to the output and to the folder around it; " + hint
	case errors.Is(err, syscall.EBUSY):
		hint = "nothing inside the output may be a mount point; " + hint
	}
	message := "cannot write the site: " + err.Error()
	return &Error{Path: o.typed, Code: diag.CodeCannotWrite, Message: message, Hint: hint, Err: err}
}
