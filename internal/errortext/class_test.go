package errortext

import (
	"strings"
	"testing"
)

func TestClass(t *testing.T) {
	traceback := "Traceback (most recent call last):\n" + strings.Repeat("  File \"run.py\", line 12, in go\n", 50)
	for class, messages := range map[string][]string{
		"":               {"", "  ", "None", "N/A", "ok", "false", "0", "200"},
		"time-out":       {"Request timed out.", "ReadTimeout", "context deadline exceeded", "504 Gateway Time-out"},
		"rate limit":     {"RateLimitError: slow down", "429", "Error code: 429", "insufficient_quota"},
		"context length": {"400: maximum context length is 8192 tokens", "prompt is too long: 210000 > 200000"},
		"authentication": {"401 Unauthorized", "Incorrect API key provided", "AuthenticationError"},
		"server error":   {"HTTP 502", "Internal Server Error", "overloaded_error", "503"},
		"network":        {"Connection refused", "read ECONNRESET", traceback + "APIConnectionError"},
		"out of memory":  {"CUDA out of memory", "MemoryError", "OOM killed"},
		"sandbox error":  {"SandboxError: no image"},
		"grader error":   {"judge failed: connection lost"},
		"refused":        {"content_filter", "The model refused"},
		"cancelled":      {"CancelledError()", "KeyboardInterrupt"},
		"parse error":    {"JSONDecodeError: Expecting value", "could not parse the answer"},
		"bad request":    {"BadRequestError", "404 Not Found"},
		"failed test":    {"AssertionError: 3 != 4"},
		"other error":    {"KeyError: 'x' at line 503", "true", "Zeitüberschreitung", "the room is booming"},
	} {
		for _, message := range messages {
			if got := Class(message); got != class {
				t.Errorf("Class(%.60q) = %q, want %q", message, got, class)
			}
		}
	}
}
