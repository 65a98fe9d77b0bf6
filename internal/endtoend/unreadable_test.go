package endtoend

import (
	"bytes"
	"compress/gzip"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/draft"
	"github.com/recount/recount/internal/testenv"
)

const (
	oneRate = "data: {runs: {files: raw/*}}\nstats: [{id: a, label: A, measure: {rate: passed}}]"
	twoRows = "task,passed\na,true\nb,false\n"
	pickle  = "\x80\x04\x95\xc3\xa9\xff"
)

func zipOf(member string) string { return "PK\x03\x04" + strings.Repeat("\x01", 26) + member }

func gzipOf(text string) string {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, _ = packer.Write([]byte(text))
	packer.Close()
	return out.String()
}

// unreadableStarts are the first bytes of files, by what each is to be called.
var unreadableStarts = map[string]string{
	"a Python pickle":             pickle,
	"an xz file":                  "\xfd7zXZ\x00\x00\x04\xe6\xd6",
	"a bzip2 file":                "BZh91AY&SY\xc1\xc0",
	"an lz4 file":                 "\x04\x22\x4d\x18\x64\x40",
	"a 7z archive":                "7z\xbc\xaf\x27\x1c\x00\x04",
	"a tar archive":               gzipOf("runs.csv" + strings.Repeat("\x00", 249) + "ustar\x0000"),
	"a zip archive":               zipOf("runs.csv"),
	"an old Excel workbook":       "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00\x00",
	"an OpenDocument spreadsheet": zipOf("mimetypeapplication/vnd.oasis.opendocument.spreadsheet"),
	"an SQLite database":          "SQLite format 3\x00\x10\x00",
	"a DuckDB database":           "\x9a\x11\xc3\xa9\x01\x02\x03\x04DUCK\x40\x00\x00\x00",
	"an Arrow or Feather file":    "ARROW1\x00\x00\xff\xff",
	"an HDF5 file":                "\x89HDF\r\n\x1a\n\x00",
	"a NumPy array":               "\x93NUMPY\x01\x00v\x00",
	"a NumPy archive":             zipOf("scores.npy"),
	"an R object":                 gzipOf("X\n\x00\x00\x00\x03\x00\x04"),
	"a PDF":                       "%PDF-1.7\n%\xe2\xe3",
	"an image":                    "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
	"an HTML page":                "\n<!DOCTYPE html>\n<html><p>404, not found",
	"XML other than":              "<?xml version=\"1.0\"?>\n<runs><run/></runs>",
	"YAML":                        "- task: a\n  passed: true\n- task: b\n  passed: false\n",
	"a Git LFS pointer":           "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
	"a binary file":               "\x01\x02\x00\x00\x00\x00\x07\x00\x00\x00\x00\x00\x00",
}

func tryDraft(t *testing.T, path string) (*draft.Draft, string) {
	check := func(context.Context, string) diag.List { return nil }
	request := draft.Request{Content: t.TempDir(), Slug: "s", Paths: []string{path}, Date: "2026-12-01", Check: check}
	drafted, problems := draft.New(t.Context(), request)
	return drafted, site{t: t, problems: problems}.printed()
}

func TestAnUnreadableFileIsNamedForWhatItIs(t *testing.T) {
	for kind, start := range unreadableStarts {
		buildStudy(t, oneRate, "runs", start).wantFailure("this is "+kind, "hint:")

		folder := testenv.Files(t, map[string]string{"runs": start})
		for _, path := range []string{folder, filepath.Join(folder, "runs")} {
			_, printed := tryDraft(t, path)
			wantPhrases(t, printed, "this is "+kind, "hint:")
		}
	}
}

func TestTablesThatOnlyResembleOtherFilesAreRead(t *testing.T) {
	for _, title := range []string{"Model: alpha\n", "---\nmodel: alpha\n---\n", "<draft>\n", "BZh9\n", "Results:\n"} {
		buildStudy(t, oneRate, "runs.yaml", title+twoRows).wantStats("50% (1/2)")
	}
}

func TestUnreadableFilesBesideResultsAreListed(t *testing.T) {
	files := map[string]string{"runs.csv": twoRows, "a.pkl": pickle, "b.pkl": pickle, "~$runs.xlsx": "\x04lock"}
	drafted, printed := tryDraft(t, testenv.Files(t, files))
	if drafted == nil {
		t.Fatal(printed)
	}
	wantPhrases(t, strings.Join(drafted.Unread, "\n"), "a.pkl (a Python pickle, with 1 more file like it)")
}

func TestADotfileThatIsNamedIsRead(t *testing.T) {
	folder := testenv.Files(t, map[string]string{".runs.csv": twoRows, "other.csv": "task,passed\nc,true\n"})
	draftAndBuild(t, filepath.Join(folder, ".runs.csv")).wantFigures([]rightFigure{passes(1, 2)})

	for _, pattern := range []string{"raw/.runs.csv", "raw/.*.csv"} {
		yaml := strings.Replace(oneRate, "raw/*", pattern+", publish: raw", 1)
		buildStudy(t, yaml, ".runs.csv", twoRows).wantStats("50% (1/2)").wantToReplay()
	}
}

func TestAFileWithNoExtensionIsFoundInItsFolder(t *testing.T) {
	folder := filepath.Join("testdata", "cases", "draft", "no-extension")
	draftAndBuild(t, folder).wantFigures([]rightFigure{passes(1, 2)})
}
