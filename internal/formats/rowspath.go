package formats

import (
	"strconv"
	"strings"
)

// OuterPrefix starts a path that is read from an object on the way to the row, as outer.model is.
const OuterPrefix = "outer."

// Step is one part of a `rows` path, which leads from the top of a document to its rows. "runs.{model}.*" has three.
type Step struct {
	Key     string // as written
	Index   int    // the key as an array index, or -1
	Every   bool   // the step is * or {name}, and takes every member or element
	Capture string // the name in {name}, which becomes a field of the rows below
}

// ParseRowsPath splits a `rows` path. An empty one has no steps.
func ParseRowsPath(path string) (steps []Step) {
	if path == "" {
		return nil
	}
	for key := range strings.SplitSeq(path, ".") {
		step := Step{Key: key, Index: -1, Capture: captureName(key)}
		step.Every = key == "*" || step.Capture != ""
		if index, err := strconv.ParseUint(key, 10, 31); err == nil {
			step.Index = int(index)
		}
		steps = append(steps, step)
	}
	return steps
}

// captureName is the name in a key such as {model}, or "".
func captureName(key string) string {
	name, opens := strings.CutPrefix(key, "{")
	name, closes := strings.CutSuffix(name, "}")
	if !opens || !closes || strings.ContainsAny(name, "{}/") {
		return ""
	}
	return name
}
