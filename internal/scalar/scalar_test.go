package scalar

import (
	"encoding/json"
	"math"
	"testing"
)

func TestTruthAndNumbers(t *testing.T) {
	for _, v := range []Value{OfBool(true), OfText("TRUE"), OfText(" yes"), OfNumber(1), OfText("1.0")} {
		if truth, ok := v.AsTruth(); !truth || !ok {
			t.Errorf("%v is not true", v)
		}
	}
	notNumbers := []Value{
		{}, OfNumber(math.NaN()), OfNumber(math.Inf(1)),
		OfText(""), OfText("0x10"), OfText("Inf"), OfText("1_000"), OfText("1e999"),
	}
	for _, v := range notNumbers {
		if _, ok := v.AsNumber(); ok {
			t.Errorf("%v was read as a number", v)
		}
	}
	if _, ok := OfNumber(0.5).AsTruth(); ok {
		t.Error("0.5 was read as a truth value")
	}
}

func TestJSONRoundTrip(t *testing.T) {
	const text = `[null,true,false,1.5,"1.10"]`
	var values []Value
	if err := json.Unmarshal([]byte(text), &values); err != nil {
		t.Fatal(err)
	}
	if again, err := json.Marshal(values); err != nil || string(again) != text {
		t.Errorf("got %s, %v", again, err)
	}
}
