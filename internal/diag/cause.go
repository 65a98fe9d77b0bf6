package diag

import (
	"errors"
	"io/fs"
)

// Cause drops the path from an error of the file system, as the diagnostic has it.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
