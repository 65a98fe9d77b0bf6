package address

import "testing"

func TestOnlyHTTPAddressesWithAHostAreWebAddresses(t *testing.T) {
	for text, want := range map[string]bool{
		"https://example.org/results/": true,
		"HTTP://example.org":           true,
		"":                             false,
		"example.org":                  false,
		"//example.org":                false,
		"https:///results":             false,
		"https://exa mple.org":         false,
		"ftp://example.org":            false,
		"javascript:alert(1)":          false,
	} {
		if got := IsWeb(text); got != want {
			t.Errorf("IsWeb(%q) = %v, want %v", text, got, want)
		}
	}
}
