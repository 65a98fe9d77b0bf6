package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the linker in release archives. Other builds go by what the Go toolchain recorded.
var version string

func versionLine() string {
	name := version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" && info.Main.Version != "(devel)" {
		name = info.Main.Version
	}
	if name == "" {
		name = "development build"
	}
	return fmt.Sprintf("site (Recount) %s, %s %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
