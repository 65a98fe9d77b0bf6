package jsonscan

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var shortNumber = regexp.MustCompile(`^\d+(\.\d+)?$`)

func checkShortNumber(t *testing.T, text string) {
	t.Helper()
	got, places, ok := ShortNumber(text)
	if want := shortNumber.MatchString(text) && len(text) <= exactDigits; ok != want {
		t.Fatalf("%q: ok is %t", text, ok)
	}
	want, _ := strconv.ParseFloat(text, 64)
	_, decimals, _ := strings.Cut(text, ".")
	if ok && (got != want || places != len(decimals)) {
		t.Fatalf("%q is read as %v, with %d places", text, got, places)
	}
}

func TestShortNumberWithAnyByteInAnyPlace(t *testing.T) {
	for _, digits := range []string{"1234567890123456", "9999999999", "0000000000", "1.23456789", "987.654321"} {
		for length := range len(digits) + 1 {
			checkShortNumber(t, digits[:length])
			for place := range length {
				for b := range 256 {
					checkShortNumber(t, digits[:place]+string([]byte{byte(b)})+digits[place+1:length])
				}
			}
		}
	}
}

func FuzzShortNumber(f *testing.F) {
	f.Add("0.125")
	f.Add("12345678")
	f.Fuzz(checkShortNumber)
}
