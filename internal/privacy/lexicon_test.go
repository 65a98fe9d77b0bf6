package privacy

import "testing"

func TestOnlyWhatIsSurelyANameIsReplacedInProse(t *testing.T) {
	var l lexicon
	for _, private := range []string{"gpt-5", "a", "pilot", "2", "0.7", "未公開"} {
		l.hide(private, term{reach: reachOf(private), shownAs: "X"})
	}
	l.keep("gpt-5-mini")

	for text, want := range map[string]string{
		"gpt-5, gpt-5-mini and gpt-50 ran":    "X, gpt-5-mini and gpt-50 ran",
		"In a pilot, 2 of 12 rows score 0.7.": "In a pilot, 2 of 12 rows score 0.7.",
		`No row has "pilot", “a” or "2".`:     `No row has "X", “X” or "X".`,
		"モデルは未公開です":                           "モデルはXです",
	} {
		if got := l.inProse(text); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
	if got := l.inName("runs/pilot_2.json"); got != "runs/X_2.json" {
		t.Errorf("got %s", got)
	}
}
