package content

import (
	"fmt"
	"io"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/secrets"
)

// Leaks reports the secrets in a file that would be public, without printing them.
// remedy is a way to keep them private.
func Leaks(path string, file io.Reader, remedy string) (diags diag.List) {
	hits, err := secrets.Scan(file)
	if err != nil {
		message := fmt.Sprintf("cannot look through the file for secrets: %v", err)
		diags.Error(diag.Pos{File: path, Line: 1}, diag.CodeUnreadableFile, message, remedy)
	}
	for _, hit := range hits {
		what := "this line"
		if hit.Member != "" {
			what += " of " + hit.Member
		}
		diags.Add(Leak(diag.Pos{File: path, Line: hit.Line}, what, hit.Kind, remedy))
	}
	return diags
}

// Leak is the error for one secret of some kind.
func Leak(pos diag.Pos, what, kind, remedy string) (diags diag.List) {
	message := fmt.Sprintf("%s would be public, and holds what looks like a secret (%s)", what, kind)
	diags.Error(pos, diag.CodeSecret, message, remedy+"; if the key is real, revoke it")
	return diags
}
