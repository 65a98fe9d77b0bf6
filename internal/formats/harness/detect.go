package harness

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var zipMagic = []byte("PK\x03\x04")

// signatures lists, for each format, sets of paths that only its first value has. "*" is an element of a list.
var signatures = []struct {
	format string
	paths  []string
}{
	{Inspect, []string{"/eval/task", "/eval/run_id"}},
	{Promptfoo, []string{"/evalId", "/results"}},
	{Promptfoo, []string{"/results/version", "/results/prompts"}},
	{Promptfoo, []string{"/results/version", "/results/results/*/provider"}},
	{Promptfoo, []string{"/promptIdx", "/provider", "/latencyMs"}},
	{LMEval, []string{"/results", "/n-shot"}},
	{LMEval, []string{"/results", "/group_subtasks"}},
	{LMEval, []string{"/doc_id", "/doc", "/resps"}},
	{Harbor, []string{"/task_name", "/trial_name", "/task_checksum"}},
	{Harbor, []string{"/task_name", "/trial_name", "/agent_info"}},
	{Harbor, []string{"/n_total_trials", "/stats"}},
	{SWEBench, []string{"/total_instances", "/resolved_instances"}},
	{ClaudeCode, []string{"/type=result", "/session_id", "/is_error"}},
	{ClaudeCode, []string{"/type=result", "/subtype", "/num_turns"}},
	{ClaudeCode, []string{"/type=system", "/subtype", "/session_id"}},
	{ClaudeCode, []string{"/*/type=system", "/*/subtype", "/*/session_id"}},
	{Codex, []string{"/type=thread.started", "/thread_id"}},
	{Codex, []string{"/*/type=thread.started", "/*/thread_id"}},
}

// lm-eval's first keys can be longer than any head, so its file names count too.
var (
	lmEvalName  = regexp.MustCompile(`(?:^|/)(results|samples)(?:_([^/]+))?_(\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d(?:\.\d+)?)$`)
	listIndexes = regexp.MustCompile(`/\d+\b`)
)

// Detect names the harness that wrote a file, from its name and its first bytes, or returns "".
// The bytes are those left once compression and encoding are undone; 64 KB of them are enough.
func Detect(name string, head []byte) string {
	if bytes.HasPrefix(head, zipMagic) {
		if strings.HasSuffix(name, ".eval") || bytes.Contains(head, []byte("_journal/")) || bytes.Contains(head, []byte("_epoch_")) {
			return Inspect
		}
		return ""
	}
	paths, afterNoise := firstPaths(head)
	for _, signature := range signatures {
		captured := signature.format == Codex || signature.format == ClaudeCode
		if (captured || !afterNoise) && !slices.ContainsFunc(signature.paths, func(path string) bool { return !paths[path] }) {
			return signature.format
		}
	}
	if lmEvalName.MatchString(RunName(name)) && (paths["/doc_id"] || (paths["/results"] && bytes.Contains(head, []byte(`_stderr,`)))) {
		return LMEval
	}
	return ""
}

// firstPaths lists the shallow paths of the first JSON value, as far as head goes.
func firstPaths(head []byte) (paths map[string]bool, afterNoise bool) {
	const deepest = 4
	source := newStrictSource(bytes.NewReader(bytes.TrimPrefix(head, []byte("\ufeff"))))
	source.skipNoise = true
	decoder := jsontext.NewDecoder(source, lenient, jsontext.AllowDuplicateNames(true))
	paths = map[string]bool{}
	for {
		token, err := decoder.ReadToken()
		if err != nil || decoder.StackDepth() == 0 {
			return paths, isNoise(append(bytes.Clone(bytes.TrimLeft(head[:min(len(head), chunkSize)], "\ufeff \t\r\n")), ' '))
		}
		if token.Kind() == '"' && decoder.StackDepth() <= deepest {
			path := listIndexes.ReplaceAllString(string(decoder.StackPointer()), "/*")
			paths[path] = true
			if strings.HasSuffix(path, "/type") {
				paths[path+"="+token.String()] = true
			}
		}
	}
}
