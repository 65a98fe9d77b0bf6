//go:build !linux && !darwin

package publish

func isMountedOn(string) bool { return false }
