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

// refuseLeaks scans a file that was read whole, and reports whether the work may go on with it.
func (r *run) refuseLeaks(path string, data []byte) (ok bool) {
	leaks := r.guard.Leaks(path, bytes.NewReader(data), "remove it")
	r.diags.Add(leaks)
	return !leaks.HasErrors()
}

// readPublicText reads a hand-written file, all of which may be published.
func (r *run) readPublicText(name string) (string, bool) {
	text, ok := r.folder.readText(name)
	return text, ok && r.refuseLeaks(r.folder.path(name), []byte(text))
}

// findRowLeaks looks at each different text of the fields that will be published, and names a row that has a secret.
func (r *run) findRowLeaks(frame *measure.Frame, fields []recipe.Word) diag.List {
	const hint = "remove it from the row, or take the field out of the study's figures"
	var leaks diag.List
	for _, field := range fields {
		column := frame.Column(field.Text)
		if _, firstText := column.Numbers(); firstText < 0 {
			continue
		}

		codes, levels := column.Levels()
		unreported := r.secretsOfField(field.Text, levels)
		for row := 0; len(unreported) > 0 && row < len(codes); row++ {
			if hit, isSecret := unreported[codes[row]]; isSecret {
				delete(unreported, codes[row])
				leaks.Add(r.guard.Leak(frame.Pos(int32(row)), fmt.Sprintf("the field %q", field.Text), hit, hint))
			}
		}
	}
	return leaks
}

// secretsOfField gives the hit in each value that has one, by the value's index. In a field such as "password", a
// value needs no shape of its own.
func (r *run) secretsOfField(field string, values []scalar.Value) map[uint32]secrets.Hit {
	hits := r.secretsAmong(values, func(text string) string { return text })
	if !secrets.NamesSecret(field) {
		return hits
	}

	for i, hit := range r.secretsAmong(values, func(text string) string { return asPublished(field, text) }) {
		if _, hasOwnShape := hits[i]; !hasOwnShape {
			hit.IsAdvisory = true
			hits[i] = hit
		}
	}
	return hits
}

// asPublished is a value beside its field's name, as a published row has it.
func asPublished(field, text string) string { return `"` + field + `":"` + text + `"` }

func (r *run) secretsAmong(values []scalar.Value, write func(text string) string) map[uint32]secrets.Hit {
	scanner := r.guard.NewScanner()
	var valueOfLine []uint32
	for i, value := range values {
		if value.Kind != scalar.Text {
			continue
		}
		lines := []byte(write(value.Text) + "\n")
		_, _ = scanner.Write(lines) // it never fails
		for range bytes.Count(lines, []byte("\n")) {
			valueOfLine = append(valueOfLine, uint32(i))
		}
	}

	hits := map[uint32]secrets.Hit{}
	for _, hit := range scanner.Hits() {
		value := valueOfLine[hit.Line-1]
		if _, hasEarlier := hits[value]; !hasEarlier { // fatal hits come first
			hits[value] = hit
		}
	}
	return hits
}

// refuseRawLeaks scans as much of a raw file as was read, which is what will be published.
func (r *run) refuseRawLeaks(read evidence.File) {
	file, ok := r.folder.open(read.Path, r.folder.start(read.Path))
	if !ok {
		return
	}
	defer file.Close()

	const hint = "remove it, or set `publish: fields` to keep the file private"
	r.diags.Add(r.guard.Leaks(r.folder.path(read.Path), io.LimitReader(file, read.Bytes), hint))
}

// refuseOutputLeaks is the last guard. Earlier messages may quote a part of the same text, so an error replaces them.
func (r *run) refuseOutputLeaks(name string, data []byte) {
	const hint = "look at the values of the fields that figures group by"
	hits := r.guard.ScanText(data)
	if len(hits) == 0 {
		return
	}

	isKnown := r.guard.HasReported(hits[0])
	leak := r.guard.Leak(r.pos, "a label or file name in "+name, hits[0], hint)
	if leak.HasErrors() {
		r.diags = leak
	} else if !isKnown {
		r.diags.Add(leak)
	}
}

// reportAllowances says which allowances were of no use, once all that is public has been scanned.
func (r *run) reportAllowances() {
	r.diags.Add(content.ReportUnused(r.guard.Unused(r.allowances)))
	r.report.Ties.UnusedAllowances = r.guard.Unused(r.opts.Allowances)
}
