//go:build !linux && !darwin

package publish

import "errors"

func exchangeFolders(_, _ string) error { return errors.ErrUnsupported }
