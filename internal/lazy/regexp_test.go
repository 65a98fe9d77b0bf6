package lazy

import "testing"

func TestAFaultyPatternFailsATestThatNeverUsesIt(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a pattern with an open bracket was accepted")
		}
	}()
	Compile(`(`)
}

func TestPatternsCanBeJoined(t *testing.T) {
	digits := Compile(`\d+`)
	if got := Compile(digits.String() + `%`).FindString("3 of 4 is 75%"); got != "75%" {
		t.Errorf("found %q", got)
	}
}
