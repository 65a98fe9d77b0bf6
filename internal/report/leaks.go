package report

import (
	"bytes"
	"fmt"
	"io"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/secrets"
)

// leaks reports the secrets in a file that was read whole.
func (r *run) leaks(path string, data []byte) bool {
	found := content.Leaks(path, bytes.NewReader(data), "remove it")
	r.diags.Add(found)
	return len(found) > 0
}

func (r *run) rawLeaks(read evidence.File) {
	if file, ok := r.open(read.Path, r.start(read.Path)); ok {
		defer file.Close()
		r.diags.Add(content.Leaks(r.path(read.Path), io.LimitReader(file, read.Bytes), "remove it, or set `publish: fields` to keep the file private"))
	}
}

// rowsLeak looks at each different text of the fields that will be published, and names a row that has it.
func (r *run) rowsLeak(frame *measure.Frame, fields []recipe.Word) (found bool) {
	for _, field := range fields {
		column := frame.Column(field.Text)
		if _, firstText := column.Numbers(); firstText < 0 {
			continue
		}
		codes, levels := column.Levels()
		scanner := secrets.NewScanner()
		var lineOwners []uint32 // the level that each line written came from
		for code, level := range levels {
			if level.Kind == scalar.Text {
				line := []byte(level.Text + "\n")
				_, _ = scanner.Write(line) // it never fails
				for range bytes.Count(line, []byte("\n")) {
					lineOwners = append(lineOwners, uint32(code))
				}
			}
		}
		kinds := map[uint32]string{}
		for _, hit := range scanner.Hits() {
			kinds[lineOwners[hit.Line-1]] = hit.Kind
		}
		for row := 0; len(kinds) > 0 && row < len(codes); row++ {
			if kind, leaks := kinds[codes[row]]; leaks {
				found = true
				delete(kinds, codes[row])
				r.diags.Add(content.Leak(frame.Pos(int32(row)), fmt.Sprintf("the field %q", field.Text), kind, "remove it from the row, or take the field out of the study's figures"))
			}
		}
	}
	return found
}

// outputLeaks is the last guard. Earlier messages may quote the same text, so a hit replaces them.
func (r *run) outputLeaks(name string, data []byte) {
	scanner := secrets.NewScanner()
	_, _ = scanner.Write(data) // it never fails
	if hits := scanner.Hits(); len(hits) > 0 {

		r.diags = content.Leak(r.pos, "a label or file name in "+name, hits[0].Kind, "look at the values of the fields that figures group by")
	}
}
