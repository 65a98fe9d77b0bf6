package xlsxfile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
)

// parts is a made-up workbook, by the names of its members.
type parts map[string]string

const firstSheet = "xl/s0.xml"

// book has sheets called s0, s1 and so on, each given as what is inside its sheetData.
func book(sheets ...string) parts {
	var index, links string
	p := parts{"_rels/.rels": `<R><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/></R>`}
	for i, rows := range sheets {
		index += fmt.Sprintf(`<sheet name="s%d" r:id="r%[1]d"/>`, i)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="s%[1]d.xml"/>`, i)
		p[fmt.Sprintf("xl/s%d.xml", i)] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
	}
	p["xl/workbook.xml"] = "<workbook><sheets>" + index + "</sheets></workbook>"
	p["xl/_rels/workbook.xml.rels"] = "<R>" + links +
		`<Relationship Id="t" Type="x/sharedStrings" Target="/xl/texts.xml"/>` +
		`<Relationship Id="u" Type="x/styles" Target="styles.xml"/></R>`
	return p
}

func (p parts) with(name, content string) parts {
	p[name] = content
	return p
}

// ending adds XML before the end of a member's outer element.
func (p parts) ending(name, xml string) parts {
	end := strings.LastIndex(p[name], "</")
	return p.with(name, p[name][:end]+xml+p[name][end:])
}

// grid writes rows that are set off by "|", of cells that are set off by ",". A cell may be given as XML.
func grid(text string) string {
	var xml strings.Builder
	for row := range strings.SplitSeq(text, "|") {
		xml.WriteString("<row>")
		for cell := range strings.SplitSeq(row, ",") {
			switch {
			case strings.HasPrefix(cell, "<"):
				xml.WriteString(cell)
			case strings.Trim(cell, "0123456789.") == "":
				xml.WriteString("<c><v>" + cell + "</v></c>")
			default:
				xml.WriteString(`<c t="inlineStr"><is><t>` + cell + "</t></is></c>")
			}
		}
		xml.WriteString("</row>")
	}
	return xml.String()
}

func (p parts) zipped(t *testing.T, method uint16) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err == nil {
			_, err = io.WriteString(member, p[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// reading is what a file gave: its rows as text, and its remarks and faults.
type reading struct{ rows, said string }

// readFields reads the fields that are listed with commas. A row that seems no attempt ends in what it looks like.
func readFields(t *testing.T, file []byte, rowsPath, fields string) reading {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.xlsx")
	if err := os.WriteFile(name, file, 0o600); err != nil {
		t.Fatal(err)
	}
	job := &formats.Job{
		Data:  &recipe.Data{Rows: recipe.Word{Text: rowsPath}},
		Files: []*formats.File{{Path: "a.xlsx", Size: int64(len(file)), Locate: filepath.Base}},
		Open:  func(*formats.File) (*os.File, error) { return os.Open(name) },
	}
	for field := range strings.SplitSeq(fields, ",") {
		job.Paths = append(job.Paths, formats.Path{Name: field, Required: true})
	}

	var rows []string
	sink := &formats.Visitor{Visit: func(row *formats.Row) { rows = append(rows, describe(row)) }}
	job.ReadWith(t.Context(), Format, sink)
	said := sink.Remarks
	for _, fault := range sink.Faults {
		said = append(said, fmt.Sprintf("%s %s: %s", fault.Pos, fault.Code, fault.Message))
	}
	return reading{rows: strings.Join(rows, "|"), said: strings.Join(said, "\n")}
}

func describe(row *formats.Row) string {
	var cells []string
	for _, capture := range row.Captures {
		cells = append(cells, capture.Name+"="+capture.Text)
	}
	for _, value := range row.Values {
		if value.Kind == expression.Text {
			cells = append(cells, value.Text)
		} else {
			cells = append(cells, value.Describe())
		}
	}
	if row.LooksLike != "" {
		cells = append(cells, row.LooksLike)
	}
	return strings.Join(cells, ",")
}
