// Command dist builds the release archives and their checksums. Run it from the repository's root:
//
//	go run ./tools/dist [-version v1.2.0] [-out dist] [linux/amd64 ...]
//
// The same source, version and Go toolchain give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const mainPackage = "./cmd/site"

var allTargets = []string{
	"darwin/amd64", "darwin/arm64",
	"linux/amd64", "linux/arm64",
	"windows/amd64", "windows/arm64",
}

var versionPattern = regexp.MustCompile(`^[\w.+-]+$`)

func main() {
	version := flag.String("version", "", "the version that the binary reports (default: from git describe)")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := release(*version, *out, targets, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(version, out string, targets []string, progress io.Writer) error {
	if version == "" {
		described, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			return fmt.Errorf("cannot tell the version, so give -version: %w", err)
		}
		version = strings.TrimSpace(described)
	}
	if !versionPattern.MatchString(version) {
		return fmt.Errorf("the version %q cannot be part of a file name", version)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := build(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Fprintln(progress, filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o666)
}

func build(version, target string) (name string, archive []byte, err error) {
	system, arch, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, fmt.Errorf("a target is written like %s", allTargets[0])
	}
	env := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	binary, err := compile(version, env)
	if err != nil {
		return "", nil, err
	}
	notices, err := licences(env)
	if err != nil {
		return "", nil, err
	}
	manuals, err := manual()
	if err != nil {
		return "", nil, err
	}

	program := member{name: "site", mode: 0o755, data: binary}
	if system == "windows" {
		program.name += ".exe"
	}
	members := []member{program, {name: "THIRD-PARTY-LICENSES.txt", mode: 0o644, data: notices}}
	members = append(members, manuals...)

	folder := strings.Join([]string{"recount", version, system, arch}, "_")
	if system == "windows" {
		archive, err = packZip(folder, members)
		return folder + ".zip", archive, err
	}
	archive, err = packTar(folder, members)
	return folder + ".tar.gz", archive, err
}

func compile(version string, env []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "recount-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	binary := filepath.Join(scratch, "site")
	linkerFlags := "-ldflags=-s -w -X main.version=" + version
	_, err = output(env, "go", "build", "-trimpath", "-buildvcs=false", linkerFlags, "-o", binary, mainPackage)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// manual is the licence, the README and the pages that it links to.
func manual() (members []member, err error) {
	for _, root := range []string{"LICENSE", "README.md", "CONTRIBUTING.md", "docs"} {
		err = fs.WalkDir(os.DirFS("."), root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
				return err
			}
			data, err := os.ReadFile(name)
			members = append(members, member{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}

// output runs a program with more in its environment, and returns what it prints.
func output(env []string, program string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = &complaints
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, complaints.String())
	}
	return string(printed), nil
}
