package jsonout_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/recount/recount/internal/jsonout"
)

func TestTextComesBackWhereverItsOddCharacterStands(t *testing.T) {
	const plain = "abcdefghi"
	for _, odd := range []string{"", `"`, `\`, "\n", "é", "“", "😀", `"\"`} {
		for at := range len(plain) + 1 {
			text := strings.Join([]string{plain[:at], plain[at:]}, odd)
			var w jsonout.Writer
			w.Text(text)
			written, _ := w.Bytes()

			var read string
			if err := json.Unmarshal(written, &read); err != nil || read != text {
				t.Errorf("%q was written as %s (%v)", text, written, err)
			}
		}
	}
}
