package prose

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/recipe"
)

func typedIn(text string) []Typed {
	live := newLive()
	live.Text(recipe.Word{Text: text})
	return live.Typed
}

func TestWordsShowANumberToBeAResult(t *testing.T) {
	for text, want := range map[string][]string{
		"A scored 0.95 and leads by 65 points (p = 0.001).":  {"0.95", "65 points", "p = 0.001"},
		"Up 3.5 pp, a 12-point gain, or 4 percentage points": {"3.5 pp", "12-point", "4 percentage points"},
		"It wins (p<.05; P-value of 0.03; p = 2e-5), by 40%": {"p<.05", "P-value of 0.03", "p = 2e-5", "40%"},
		"Accuracy: 85.3, and F1 rose from 0.61 to 0.72.":     {"85.3", "0.61", "0.72"},
		"It is 3 times as fast, a 2-fold gain, 9 per cent.":  {"3 times", "2-fold", "9 per cent"},
		"It took 17 seconds and a median of 131k tokens.":    {"17 seconds", "131k tokens"},
		"正解率は0.95でした":                                        {"0.95"},
	} {
		var got []string
		for _, typed := range typedIn(text) {
			got = append(got, typed.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestVersionsDatesAndSettingsAreNoResults(t *testing.T) {
	for _, text := range []string{
		"Claude 3.5 Sonnet, GPT-4.1, Gemini 2.5 Pro, Qwen2.5-0.5B, Llama 3.1 and 3.3, and a 0.5B model",
		"We used promptfoo 0.118, v0.95, vLLM 0.11.2 and Python 3.11; version is 0.32, upgraded from 0.31 to 0.32.",
		"In 2025, on 2026-01-05, 05.01.2026 and at 10.30, as in section 4.2 and arXiv 2607.27250.",
		"At a temperature of 0.75, top_p = 0.95 and top p = 0.9, with α = 0.05 and a limit of 600 seconds.",
		"A score of 0.75 or more passes. Results are significant at p < 0.05.",
		"Each task ran 3 times, on a 5-point scale, worth 10 points, in 5-fold cross-validation, with 200k tokens.",
	} {
		if typed := typedIn(text); len(typed) > 0 {
			t.Errorf("%q: got %+v", text, typed)
		}
	}
}

func TestAPValueKeepsItsRelation(t *testing.T) {
	for text, want := range map[string]Relation{
		"p = 0.01": Equal, "p < 0.01": Below, "p ≥ 0.01": Above,
	} {
		typed := typedIn(text)
		if len(typed) != 1 || typed[0].Form != PValue || typed[0].Relation != want || typed[0].Value != 0.01 {
			t.Errorf("%q: got %+v", text, typed)
		}
	}
}
