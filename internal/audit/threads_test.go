package audit_test

import (
	"fmt"
	"testing"

	"github.com/recount/recount/internal/audit"
)

// allSaid is the evidence of a trial and its diagnostics in order, without the folder that it ran in.
func allSaid(t *testing.T, c *trial) string {
	t.Helper()
	e, diags := c.run(t)
	said, err := e.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range diags {
		said = fmt.Appendln(said, d.Line, d.Severity, d.Advisory, d.Code, d.Message, d.Hint)
	}
	return string(said)
}

func TestThreadsChangeNothingThatAnAuditSays(t *testing.T) {
	for _, edition := range []string{"1", "2"} {
		for _, c := range faultCases {
			for _, each := range []*trial{c.faulty(), c.twin()} {
				t.Run("edition "+edition+"/"+c.code, func(t *testing.T) {
					each.figures += "\nedition: " + edition
					serial := allSaid(t, each)
					audit.UseThreads(t)
					if threaded := allSaid(t, each); threaded != serial {
						t.Errorf("one thread says\n%s\nand several say\n%s", serial, threaded)
					}
				})
			}
		}
	}
}
