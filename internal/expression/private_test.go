package expression

import "testing"

// The ids are the starts of what sha256sum prints.
func TestFunctionsForFreeText(t *testing.T) {
	for source, want := range map[string]string{
		`shortId("abc")`:                   `"ba7816bf8f01"`,
		`"abc" | shortId()`:                `"ba7816bf8f01"`,
		`shortId(12)`:                      `"6b51d431df5d"`,
		`shortId(digits)`:                  `"6b51d431df5d"`,
		`shortId(u)`:                       `"08c0a00e1e13"`,
		`shortId({tags: u.tags, "in": 4})`: `"08c0a00e1e13"`,
		`shortId(none)`:                    `null`,
		`shortId(nowhere)`:                 `null`,
		`shortId(s, n)`:                    `refused: shortId() takes one argument`,

		`errorClass("Timeout after 30s")`:           `"time-out"`,
		`errorClass(429)`:                           `"rate limit"`,
		`errorClass(t)`:                             `"other error"`,
		`errorClass({status: 503, timeout: false})`: `"server error"`,
		`errorClass({line: 503, timeout: true})`:    `"time-out"`,
		`errorClass({error: {type: "refusal"}})`:    `"refused"`,
		`errorClass({timeout: false, text: nil})`:   `null`,
		`errorClass(f)`:                             `null`,
		`errorClass("")`:                            `null`,
		`errorClass(empty)`:                         `null`,
		`errorClass(none)`:                          `null`,
		`errorClass()`:                              `refused: errorClass() takes one argument`,
	} {
		if got := evaluate(source); got != want {
			t.Errorf("%s = %s, want %s", source, got, want)
		}
	}
}
