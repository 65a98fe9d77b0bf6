//go:build !linux && !darwin && !windows

package main

import "os"

func discardTyped(*os.File) {}
