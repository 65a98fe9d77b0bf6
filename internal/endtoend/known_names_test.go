package endtoend

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The roles of the fields of a known study.
const (
	roleTask, roleModel, roleVariant, roleRepeat    = "task", "model", "variant", "repeat"
	roleOutcome, roleTests, roleMaxScore, roleError = "outcome", "tests", "max score", "error"
	roleCategory, rolePrompt, roleExpected          = "category", "prompt", "expected"
	roleMaker, roleSize, rolePrice, roleHost        = "maker", "size", "price", "host"
	roleRowID, roleTime, roleStatus, roleJudge      = "row id", "time", "status", "judge"
	roleCost, roleTokens, roleLatency, roleAnswer   = "cost", "tokens", "latency", "answer"
	roleCached, roleTruncated, roleLint             = "cached", "truncated", "lint"
)

// ordinaryNames has what people call each role, each kind of outcome, and each part of a file.
var ordinaryNames = map[string]string{
	roleTask: "task task_id task_name id instance_id problem problem_id question_id qid item item_id sample_id " +
		"case case_id test_case example_id scenario puzzle challenge exercise name idx doc_id slug ticket",
	roleModel: "model model model_name model_id llm agent system engine config method solver candidate " +
		"checkpoint setup arm model_name_or_path submission",
	roleVariant: "strategy prompt_style variant condition mode scaffold setting treatment",
	roleRepeat:  "run trial repeat rep attempt seed epoch iteration run_index trial_no replicate round sample_idx",
	"passed": "passed pass success correct is_correct resolved solved ok succeeded exact_match is_success " +
		"task_success accepted match hit won all_tests_passed judged_correct",
	"points":  "score reward acc accuracy em grade result",
	"failed":  "failed is_wrong incorrect not_passed is_failure unresolved wrong",
	"verdict": "result outcome verdict status grade judgement evaluation test_result decision",
	"score": "score score reward rating judge_score f1 quality similarity rouge_l overall final_score grade " +
		"recall faithfulness",
	roleMaxScore:  "max_score max_points out_of score_max",
	roleError:     "error error_message exception err failure_reason",
	roleCategory:  "category subject difficulty topic domain task_type suite group level tag task",
	rolePrompt:    "prompt question input instruction problem_statement query",
	roleExpected:  "expected target gold ground_truth reference correct_answer label",
	roleAnswer:    "answer prediction output response model_answer predicted extracted",
	roleMaker:     "provider vendor org family lab",
	roleSize:      "params_b size model_size n_params",
	rolePrice:     "price price_per_mtok input_price",
	roleHost:      "host provider endpoint served_by backend",
	roleRowID:     "id uuid run_id request_id trace_id row attempt_id",
	roleTime:      "timestamp created_at ts started_at date finished",
	roleStatus:    "status state run_status exit_status api_status",
	roleJudge:     "judge judge_model grader evaluator grader_model",
	roleCost:      "cost cost_usd total_cost usd spend",
	roleTokens:    "tokens total_tokens output_tokens completion_tokens n_tokens",
	roleLatency:   "latency duration elapsed time_taken wall_time runtime",
	roleCached:    "cached cache_hit from_cache streamed used_tools",
	roleTruncated: "truncated hit_token_limit was_truncated refused",
	roleLint:      "lint_passed lint_ok format_valid style_ok valid_json",

	"rows":          "results data records samples items evaluations rows details predictions",
	"list of model": "models systems agents entries leaderboard",
	"list of task":  "tasks problems cases questions instances",
	"list of runs":  "runs trials attempts samples rollouts generations",
	"summary":       "summary totals aggregate stats overall_results",
	"total":         "accuracy pass_rate success_rate mean_score average",
	"count":         "n total count num_samples",
	"title":         "benchmark experiment dataset eval_name",
	"file":          "results eval_results output runs scores benchmark log",
	"usage":         "usage perf resources",
	"grading":       "grading eval metrics check",
	"settings":      "settings params run_config",
	"about":         "metadata meta info",
}

var testCountNames = []struct {
	passed, other       string
	otherCountsFailures bool
}{
	{"tests_passed", "tests_total", false}, {"passed", "total", false}, {"n_passed", "n_tests", false},
	{"passed_tests", "total_tests", false}, {"checks_ok", "num_checks", false},
	{"passed", "failed", true}, {"tests_passed", "tests_failed", true},
}

var verdictWords = [][2]string{
	{"pass", "fail"}, {"PASS", "FAIL"}, {"passed", "failed"}, {"correct", "incorrect"}, {"Correct", "Wrong"},
	{"success", "failure"}, {"yes", "no"}, {"resolved", "unresolved"}, {"C", "I"}, {"solved", "unsolved"},
	{"done", "failed"}, {"Accepted", "Wrong Answer"},
}

var categoryLabels = [][]any{
	{"easy", "medium", "hard"}, {"algebra", "geometry", "counting", "number theory"}, {"python", "go"},
	{"retail", "airline", "telecom"}, {1, 2, 3},
}

func (s *knownStudy) chooseStyle() {
	joined := func(separator string, first, rest func(string) string) func([]string) string {
		return func(words []string) string {
			name := first(words[0])
			for _, word := range words[1:] {
				name += separator + rest(word)
			}
			return name
		}
	}
	lower, upper := strings.ToLower, strings.ToUpper
	title := func(word string) string { return upper(word[:1]) + word[1:] }
	snake, camel := joined("_", lower, lower), joined("", lower, title)
	s.style = pick(s.random, snake, snake, snake, snake, snake, camel, camel,
		joined("", title, title), joined(" ", title, title), joined("-", lower, lower), joined("_", upper, upper))
	s.names = map[string]string{}
}

// name is what this study calls a role. It is chosen when it is first asked for.
func (s *knownStudy) name(role string) string {
	s.nameAs(role, role)
	return s.names[role]
}

func (s *knownStudy) nameAs(role, kind string) { s.nameFrom(role, ordinaryNames[kind]) }

// nameFrom gives a role that has no name one that no other role has.
func (s *knownStudy) nameFrom(role, choices string) {
	for s.names[role] == "" {
		name := s.style(strings.Split(pick(s.random, strings.Fields(choices)...), "_"))
		if s.meaningless {
			name = s.meaninglessName()
		}
		if !slices.Contains(slices.Collect(maps.Values(s.names)), name) {
			s.names[role] = name
		}
	}
}

func (s *knownStudy) meaninglessName() string {
	if s.seed%4 == 1 {
		return fmt.Sprint("f", 2+s.random.IntN(90)) // f1 would mean something
	}
	letters := strings.Split("jkqvwxz", "")
	return pick(s.random, letters...) + pick(s.random, letters...)
}

func (s *knownStudy) modelLabels(count int) []any {
	labels := []any{"a", "b", "c", "d", "e", "f", "g", "h"}
	s.bland = s.chance(0.15)
	switch {
	case s.bland && s.meaningless && len(s.factors) == 1 && !s.layout.wide && s.chance(0.3):
		return []any{1, 2, 3, 4, 5, 6, 7, 8}[:count]
	case s.bland:
		return labels[:count]
	}

	models := "gpt-4o gpt-4o-mini claude-sonnet-4-5 gemini-2.5-pro llama-3.1-70b qwen3-32b deepseek-r1 o3 kimi-k2"
	sets := []string{models, models, "baseline rag finetuned ours distilled planner ensemble oracle-free",
		"Aider OpenHands Cline Goose Devin Sweep Codex Amp"}
	if len(s.layout.path) == 0 {
		sets = append(sets, "openai/gpt-5 anthropic/claude-opus-4.1 google/gemma-3-27b x-ai/grok-4 z-ai/glm-4.6 "+
			"meta-llama/Llama-3.3-70B-Instruct Qwen/Qwen2.5-7B mistralai/codestral")
	}
	for i, label := range some(s.random, strings.Fields(pick(s.random, sets...)), 1)[:count] {
		labels[i] = label
	}
	return labels[:count]
}

func (s *knownStudy) variantLabels() []any {
	// A key or a folder that is only "true" or "0.7" would say nothing, so those two need a field.
	if !s.layout.wide && !s.layout.splits(roleModel) && s.chance(0.35) {
		if s.chance(0.5) {
			s.nameFrom(roleVariant, "temperature temp")
			return []any{0.2, 0.7}
		}
		s.nameFrom(roleVariant, "thinking use_rag with_tools cot")
		return []any{false, true}
	}
	return pick(s.random, []any{"zero-shot", "few-shot"}, []any{"direct", "cot", "react"}, []any{"cli", "mcp"},
		[]any{"control", "with-memory"})
}

func (s *knownStudy) taskLabels(count int) []any {
	verbs := strings.Fields("fix parse sort merge deploy resize index migrate")
	nouns := strings.Fields("logs dates cache users images config schema queue")
	numbered := func(format string) func(int) any { return func(i int) any { return fmt.Sprintf(format, i+1) } }
	styles := []func(i int) any{
		func(i int) any { return i },
		func(i int) any { return i + 1 },
		func(i int) any { return 1000 + 37*i + s.random.IntN(37) },
		func(i int) any { return verbs[i%len(verbs)] + "-" + nouns[i/len(verbs)] },
		func(i int) any { return fmt.Sprintf("django__django-%d", 11000+97*i) },
		func(int) any { return fmt.Sprintf("c%07x", s.random.IntN(1<<28)) },
		numbered("task_%03d"), numbered("q%d"),
	}
	if !s.layout.splits(roleTask) {
		styles = append(styles, numbered("HumanEval/%d"), promptOf)
	}

	label := pick(s.random, styles...)
	labels := make([]any, count)
	for i := range labels {
		labels[i] = label(i)
	}
	if labels[0] == promptOf(0) {
		s.nameAs(roleTask, rolePrompt)
	}
	return labels
}

func promptOf(task int) any {
	return fmt.Sprintf("A shop sells %d boxes a day, and each holds %d pens. Say how many pens it sells in a week, "+
		"and show your working.", 3+task, 5+task%7)
}
