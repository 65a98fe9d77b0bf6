package harness

import (
	"io"
	"strings"
	"testing"
)

func TestNotNumbersAcrossChunks(t *testing.T) {
	const (
		tail = `\"NaN\\", -Infinity, NaN, -1, Infinity]`
		want = `\"NaN\\", null, null, -1, null]`
	)
	for length := chunkSize - 60; length < chunkSize+5; length++ {
		head := `["` + strings.Repeat("x", length)
		got, err := io.ReadAll(newStrictSource(strings.NewReader(head + tail)))
		if err != nil || string(got) != head+want {
			t.Fatalf("after %d bytes: %q, %v", length, got[len(head):], err)
		}
	}
}
