package harness_test

import (
	"archive/zip"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var zipHeader = inspectHead(2, metrics("mean", "accuracy", 0.5)) + "}"

// zipOf takes members as names and contents in turn.
func zipOf(t *testing.T, method uint16, namesAndTexts ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor())
	for i := 0; i < len(namesAndTexts); i += 2 {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: namesAndTexts[i], Method: method})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(w, namesAndTexts[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestInspectZip(t *testing.T) {
	for _, method := range []uint16{zip.Deflate, zstd.ZipMethodWinZip} {
		log := zipOf(t, method,
			"samples/1_epoch_1.json", graded(1, 1, "0"),
			"samples/2_epoch_1.json", graded(2, 1, "0"),
			"_journal/summaries/1.json", "[]",
			"samples/1_epoch_1.json", graded(1, 1, "1"),
			"samples/3_epoch_1.json", graded(3, 1, "NaN"),
			"header.json", zipHeader)

		got := read(t, settings{format: harness.Inspect, raw: true}, "a.eval", log).clean()
		got.wantRows("line task score", "1 2 0", "2 1 1", "3 3 -")
		got.wantClaim("accuracy (g, mean)", evidence.Matched, 0.5)
		if dig(got.rows[1], "raw", "scores", "g", "value") != 1.0 {
			t.Errorf("raw is %v", got.rows[1]["raw"])
		}

		read(t, asInspect, "a.eval", log[:len(log)/2]).wantProblem("bad-zip", 1, "cut short")
		read(t, asInspect, "a.eval", log, "b.eval", log).wantProblem(diag.CodeSameRunTwice, 1, "twice")
	}
}

func TestInspectZipOfAnUnfinishedRun(t *testing.T) {
	log := zipOf(t, zip.Store,
		"_journal/start.json", `{"eval": {"task": "t"}}`,
		"samples/1_epoch_1.json", graded(1, 1, "1"))
	read(t, asInspect, "a.eval", log).clean().wantNote("did not finish")
}

func TestInspectZipFaults(t *testing.T) {
	withMembers := func(namesAndTexts ...string) string {
		return zipOf(t, zip.Store, append([]string{"header.json", zipHeader}, namesAndTexts...)...)
	}
	read(t, asInspect, "a.eval", withMembers()).wantProblem("no-rows", 1, "no samples")

	inFolders := withMembers("samples/1_epoch_1/sample.json", "{}")
	read(t, asInspect, "a.eval", inFolders).wantProblem("unknown-layout", 1, "folder")

	edited := strings.Replace(withMembers("samples/1_epoch_1.json", graded(1, 1, `"I"`)), `"I"`, `"C"`, 1)
	read(t, asInspect, "a.eval", edited).wantProblem("bad-zip", 1, "checksum")

	torn := withMembers("samples/1_epoch_1.json", `{"id": `)
	read(t, asInspect, "a.eval", torn).wantProblem("bad-zip", 1, "samples/1_epoch_1.json: the file looks cut short")
}

func TestInspectRefusesHugeMember(t *testing.T) {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	huge := &zip.FileHeader{Name: "header.json", Method: zip.Deflate, UncompressedSize64: 1<<30 + 1}
	if _, err := archive.CreateRaw(huge); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}

	read(t, asInspect, "a.eval", out.String()).wantProblem("too-large", 1, "limit")
}
