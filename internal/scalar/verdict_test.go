package scalar

import (
	"strings"
	"testing"
)

func TestVerdictsOfOneText(t *testing.T) {
	const (
		passes = "PASS|Correct Answer|correct_answer|Accepted|right|Match|exact match|WAHR|VRAI|ИСТИНА|DOĞRU|done|" +
			"All tests passed|✔️|✅ Pass| Y |Correct.|正确"
		failures = "FAILED|Wrong Answer|WRONG_ANSWER|WrongAnswer|Incorrect Answer|mismatch|no match|not resolved|" +
			"NotSolved|did not pass|unsuccessful|FALSCH|FAŁSZ|YANLIŞ|❌|✗ wrong|n"
		neither = "|T|F|C|I|partially correct|not failed|pass@1|pass 2|no answer|timeout|error|N/A|answer|✅❌|noy|" +
			"The patch passed review, and then failed in production"
	)
	for want, texts := range map[verdict]string{passVerdict: passes, failVerdict: failures, noVerdict: neither} {
		for text := range strings.SplitSeq(texts, "|") {
			if SpellsPass(text) != (want == passVerdict) || SpellsFailure(text) != (want == failVerdict) {
				t.Errorf("%q: pass %v, failure %v", text, SpellsPass(text), SpellsFailure(text))
			}
		}
	}
}

func TestVerdictsOfAField(t *testing.T) {
	cases := []struct{ texts, passes, failures string }{
		{"I|C", "C", "I"},
		{"C|I|P|N", "C", "I"},
		{"P|F", "P", "F"},
		{"T|F|t|error", "T|t", "F"},
		{"Y", "Y", ""},
		{"AC|WA|TLE|RE", "AC", "WA"},
		{"done|failed|running", "done", "failed"},
		{"right|wrong", "right", "wrong"},
		{"A|B|C|D|F", "", ""},
		{"A|C|I", "", ""},
		{"M|F", "", ""},
		{"N|S|E|W", "", ""},
		{"C", "", ""},
		{"left|right|tie", "", ""},
	}
	for _, c := range cases {
		got := SortVerdicts(strings.Split(c.texts, "|"))
		if strings.Join(got.Passes, "|") != c.passes || strings.Join(got.Failures, "|") != c.failures {
			t.Errorf("%s: got %+v", c.texts, got)
		}
	}
}

func TestWordsThatMayOnlySayThatItRan(t *testing.T) {
	cases := map[string]bool{"done|failed": true, "OK|error": true, "ok|correct": false, "wrong": false}
	for texts, want := range cases {
		if got := SortVerdicts(strings.Split(texts, "|")).MayOnlyHaveRun(); got != want {
			t.Errorf("%s: got %v", texts, got)
		}
	}
}
