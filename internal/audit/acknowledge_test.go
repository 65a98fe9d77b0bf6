package audit

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/recount/recount/internal/study"
)

// An editor marks an acknowledgement as wrong unless the schema has its code.
func TestStudySchemaHasEveryCodeThatCanBeAcknowledged(t *testing.T) {
	var schema struct {
		Defs struct {
			Acknowledgement struct {
				Properties struct{ Code struct{ Enum []string } }
			}
		} `json:"$defs"`
	}
	if err := json.Unmarshal(study.JSONSchema(), &schema); err != nil {
		t.Fatal(err)
	}
	got := slices.Sorted(slices.Values(schema.Defs.Acknowledgement.Properties.Code.Enum))
	want := slices.Sorted(slices.Values(slices.Concat(Codes(), warningCodes)))
	if !slices.Equal(got, want) {
		t.Errorf("study.schema.json has the codes %q, want %q", got, want)
	}
}
