package report

import (
	"bytes"
	"fmt"
	"io"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/secrets"
)

// findLeaks finds the secrets in a file that was read whole.
func findLeaks(path string, data []byte) diag.List {
	return content.Leaks(path, bytes.NewReader(data), "remove it")
}

// findRowLeaks looks at each different text of the fields that will be published, and names a row that has a secret.
func findRowLeaks(frame *measure.Frame, fields []recipe.Word) diag.List {
	const hint = "remove it from the row, or take the field out of the study's figures"
	var leaks diag.List
	for _, field := range fields {
		column := frame.Column(field.Text)
		if _, firstText := column.Numbers(); firstText < 0 {
			continue
		}

		codes, levels := column.Levels()
		unreported := secretKinds(levels)
		for row := 0; len(unreported) > 0 && row < len(codes); row++ {
			if kind, isSecret := unreported[codes[row]]; isSecret {
				delete(unreported, codes[row])
				leaks.Add(content.Leak(frame.Pos(int32(row)), fmt.Sprintf("the field %q", field.Text), kind, hint))
			}
		}
	}
	return leaks
}

// secretKinds gives the kind of secret in each value that has one, by the value's index.
func secretKinds(values []scalar.Value) map[uint32]string {
	scanner := secrets.NewScanner()
	var valueOfLine []uint32
	for i, value := range values {
		if value.Kind != scalar.Text {
			continue
		}
		lines := []byte(value.Text + "\n")
		_, _ = scanner.Write(lines) // it never fails
		for range bytes.Count(lines, []byte("\n")) {
			valueOfLine = append(valueOfLine, uint32(i))
		}
	}

	kinds := map[uint32]string{}
	for _, hit := range scanner.Hits() {
		kinds[valueOfLine[hit.Line-1]] = hit.Kind
	}
	return kinds
}

// refuseRawLeaks scans as much of a raw file as was read, which is what will be published.
func (r *run) refuseRawLeaks(read evidence.File) {
	file, ok := r.folder.open(read.Path, r.folder.start(read.Path))
	if !ok {
		return
	}
	defer file.Close()

	const hint = "remove it, or set `publish: fields` to keep the file private"
	r.diags.Add(content.Leaks(r.folder.path(read.Path), io.LimitReader(file, read.Bytes), hint))
}

// refuseOutputLeaks is the last guard. Earlier messages may quote the same text, so a hit replaces them.
func (r *run) refuseOutputLeaks(name string, data []byte) {
	scanner := secrets.NewScanner()
	_, _ = scanner.Write(data) // it never fails
	if hits := scanner.Hits(); len(hits) > 0 {
		const hint = "look at the values of the fields that figures group by"
		r.diags = content.Leak(r.pos, "a label or file name in "+name, hits[0].Kind, hint)
	}
}
