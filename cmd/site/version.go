package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the linker in release archives. Other builds go by what the Go toolchain recorded.
var version string

func versionLine() string {
	name := cmp.Or(version, moduleVersion(), "development build")
	return fmt.Sprintf("site (Recount) %s, %s %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func moduleVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "(devel)" {
		return ""
	}
	return info.Main.Version
}
