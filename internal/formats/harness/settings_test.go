package harness_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var settingsHash = regexp.MustCompile(`#[0-9a-f]{6}`)

// wantSettings takes "#" for any hash, and checks that the rows have so many different labels.
func (o outcome) wantSettings(arms int, want ...string) {
	o.t.Helper()
	labels := map[any]bool{}
	for _, row := range o.rows {
		labels[row["settings"]] = true
		if label, ok := row["settings"].(string); ok {
			row["settings"] = settingsHash.ReplaceAllString(label, "#")
		}
	}
	o.wantRows("settings", want...)
	if len(labels) != arms {
		o.t.Errorf("the labels are %v, want %d", labels, arms)
	}
}

func harborWith(kwargs ...string) (files []string) {
	for i, given := range kwargs {
		trial := harborTrial("x", `"config": {"agent": {"kwargs": {`+given+`}}}`)
		files = append(files, fmt.Sprintf("job%d/x/result.json", i), trial)
	}
	return files
}

func TestSettingsThatMakeArms(t *testing.T) {
	cases := []struct{ first, second, wantFirst, wantSecond string }{
		{`"effort": "low", "turns": 9`, `"effort": "high", "turns": 9.0`, "effort=low", "effort=high"},
		{``, `"thinking": {"budget": 1024}`, "default", "thinking.budget=1024"},
		{`"max_tokens": 10, "web": true`, `"max_tokens": null`, "max_tokens=10, web=true", "default"},
		{`"tools": ["bash"]`, `"tools": ["bash", "edit"]`, "tools=bash", "tools=bash+edit"},
		{`"hint": "Think it over"`, `"hint": "Be quick"`, "hint=#", "hint=#"},
		{`"system_prompt": "PRIVATE"`, ``, "system_prompt=#", "default"},
		{`"account": "a1B2c3D4e5F6g7H8"`, `"account": "sk-short"`, "account=#", "account=#"},
		{`"prompt_path": "/home/ann/a.j2"`, `"prompt_path": "/home/ann/b.j2"`, "prompt_path=#", "prompt_path=#"},
		{`"style": "cot", "prompt": "Think"`, `"style": "bare", "prompt": "Say"`, "style=cot", "style=bare"},
		{`"a": 1, "b": 1, "c": 1, "d": 1`, `"a": 2, "b": 2, "c": 2, "d": 2`, "a=1, b=1, #", "a=2, b=2, #"},
	}
	for _, c := range cases {
		read(t, asHarbor, harborWith(c.first, c.second)...).clean().wantSettings(2, c.wantFirst, c.wantSecond)
	}
}

func TestSettingsThatMakeNoArms(t *testing.T) {
	const names = "seed fewshot_seed limit num_samples shard_index max_connections batch_size api_key HF_TOKEN " +
		"base_url logs_dir dataset_path request_timeout"
	for name := range strings.FieldsSeq(names) {
		files := harborWith(fmt.Sprintf("%q: 1", name), fmt.Sprintf("%q: 2", name))
		read(t, asHarbor, files...).clean().wantSettings(1, "-", "-")
	}

	moved := harborWith(`"corpus": "/home/ann/docs.json", "tools": []`, `"corpus": "/mnt/docs.json"`)
	read(t, asHarbor, moved...).clean().wantSettings(1, "-", "-")

	read(t, asHarbor,
		"job/x/result.json", harborTrial("x", `"config": {"agent": {"kwargs": {"container": "x"}}}`),
		"job/y/result.json", harborTrial("y", `"config": {"agent": {"kwargs": {"container": "y"}}}`),
	).clean().wantSettings(1, "-", "-")
}

func TestInspectSettings(t *testing.T) {
	logWith := func(run int, eval, plan string) string {
		const layout = `{"eval": {"run_id": "%d", "task": "t", "model": "m", %s}, "plan": {%s}, "samples": [%s]}`
		return fmt.Sprintf(layout, run, eval, plan, graded(1, 1, "1"))
	}
	const bare, generate = `"task_args": {}`, `"steps": [{"solver": "generate"}]`
	cases := []struct{ eval, plan, wantBare, want string }{
		{`"task_args": {"fewshot": 5, "shuffle": true}`, generate, "default", "fewshot=5"},
		{`"model_generate_config": {"temperature": 0.7}`, generate + `, "config": {"temperature": 0.7}`,
			"default", "temperature=0.7"},
		{`"config": {"token_limit": 1000, "limit": 5}`, generate, "default", "token_limit=1000"},
		{bare, `"steps": [{"solver": "inspect_ai/react"}]`, "solver=generate", "solver=react"},
	}
	for _, c := range cases {
		got := read(t, asInspect, "a.json", logWith(1, bare, generate), "b.json", logWith(2, c.eval, c.plan))
		got.clean().wantSettings(2, c.wantBare, c.want)
	}
}

func TestLMEvalSettings(t *testing.T) {
	readRuns := func(runs ...[]string) outcome { return read(t, asLMEval, slices.Concat(runs...)...).clean() }
	const noShots, fiveShots = `"n-shot": {"t": 0}`, `"n-shot": {"t": 5}`

	// A model that ran once is labelled too, so that it stands beside its like.
	readRuns(lmRun(1, "a", noShots, 1), lmRun(2, "a", fiveShots, 1), lmRun(3, "b", fiveShots, 1)).
		wantSettings(2, "shots=0", "shots=5", "shots=5")
	readRuns(lmRun(1, "a", noShots, 1), lmRun(2, "b", fiveShots, 1)).wantSettings(1, "-", "-")

	readRuns(
		lmRun(1, "a", `"chat_template": null`, 1),
		lmRun(2, "a", `"chat_template": "{{ a }}"`, 1),
		lmRun(3, "b", `"chat_template": "{{ b }}"`, 1),
	).wantSettings(2, "default", "chat=true", "chat=true")

	readRuns(
		lmRun(1, "a", `"config": {"gen_kwargs": "temperature=0.70,do_sample=True", "model_args": "device=cpu"}`, 1),
		lmRun(2, "a", `"config": {"gen_kwargs": {"temperature": 0.7, "do_sample": true}}`, 1),
		lmRun(3, "a", `"config": {"gen_kwargs": {"temperature": 1, "do_sample": true}}`, 1),
	).wantSettings(2, "temperature=0.7", "temperature=0.7", "temperature=1")
}

func TestPromptfooSettings(t *testing.T) {
	// The error stands, since the later run is of another arm.
	read(t, asPromptfoo.settled(),
		"a.json", promptfooRun(1, `{"temperature": 0, "apiKey": "a"}`, "1:a=error"),
		"b.json", promptfooRun(2, `{"temperature": 1, "apiKey": "b"}`, "2:a=pass"),
	).clean().wantSettings(2, "temperature=0", "temperature=1")
}

func TestHarborRepeatsAreNumberedWithinAnArm(t *testing.T) {
	files := harborWith(`"effort": "low"`, `"effort": "high"`)
	read(t, asHarbor.settled(), files...).clean().wantRows("repeat", "1", "1")
	read(t, asHarbor, files...).clean().wantRows("repeat", "1", "2")
}
