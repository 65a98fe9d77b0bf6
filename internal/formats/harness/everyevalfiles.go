package harness

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"path"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/lists"
)

// everyEvalSamplesLink is what an aggregate says of its samples file.
type everyEvalSamplesLink struct {
	Path      string   `json:"file_path"`
	Algorithm string   `json:"hash_algorithm"`
	Checksum  string   `json:"checksum"`
	Rows      *float64 `json:"total_rows"`
}

// everyEvalIndex finds samples files by their names, less folders and extensions, and by the runs that they hold.
type everyEvalIndex struct{ byName, byRun map[string][]*everyEvalFile }

func stemOf(filePath string) string {
	return RunName(path.Base(strings.ReplaceAll(filePath, `\`, "/")))
}

func indexEveryEvalSamples(sampled []*everyEvalFile) everyEvalIndex {
	index := everyEvalIndex{byName: map[string][]*everyEvalFile{}, byRun: map[string][]*everyEvalFile{}}
	for _, samples := range sampled {
		name := stemOf(samples.file.name)
		index.byName[name] = append(index.byName[name], samples)
		for _, group := range samples.groups {
			index.byRun[group.Run] = lists.AppendOnce(index.byRun[group.Run], samples)
		}
	}
	return index
}

// find gives the file that an aggregate names, or that is named after it; failing that, those that hold its id.
// Folders can use the same names, so a file elsewhere must hold the id too.
func (index everyEvalIndex) find(a *everyEvalAggregate) []*everyEvalFile {
	isBeside := func(samples *everyEvalFile) bool { return samples.file.folder() == a.file.folder() }
	for _, name := range []string{stemOf(a.Samples.Path), stemOf(a.file.name) + "_samples"} {
		if beside := lists.Where(index.byName[name], isBeside); len(beside) > 0 {
			return beside
		}
	}
	if beside := lists.Where(index.byRun[a.Run], isBeside); len(beside) > 0 {
		return beside
	}
	return index.byRun[a.Run]
}

func (l *everyEvalSamplesLink) check(claims checker, files []*everyEvalFile) (lacksRows bool) {
	rows := 0
	for _, samples := range files {
		rows += samples.samples
	}
	disputed := claims.checkWithRemark("rows of samples", l.Rows, float64(rows), "")
	lacksRows = disputed && *l.Rows > float64(rows)
	if lacksRows {
		claims.reading.result.RowsMissing = true
	}

	if l.Checksum != "" {
		l.checkSum(claims.uncheckedIf(len(files) > 1, "The samples are in several files."), files)
	}
	return lacksRows
}

var checksumAlgorithms = map[string]func() hash.Hash{"": sha256.New, "sha256": sha256.New, "md5": md5.New}

func (l *everyEvalSamplesLink) checkSum(claims checker, files []*everyEvalFile) {
	printed := strings.TrimPrefix(strings.ToLower(l.Checksum), "sha256:")
	newHash := checksumAlgorithms[strings.ToLower(l.Algorithm)]
	isKnown := newHash != nil && len(printed) == hex.EncodedLen(newHash().Size())
	claims = claims.uncheckedIf(!isKnown, "It is not of a kind that can be recomputed.")

	claim := evidence.Claim{
		Origin:  evidence.FromHarness,
		Name:    claims.subject + ": checksum of samples",
		Printed: shortSum(printed),
		Status:  evidence.Unchecked,
		Reason:  claims.doubt,
	}
	if claims.doubt == "" {
		sum, err := checksumOf(files[0].file, newHash())
		files[0].file.report(err)
		claim.Recomputed = shortSum(sum)
		claim.Status = evidence.Matched
		if sum != printed {
			claim.Status = evidence.Disputed
		}
		if sum != printed && claim.Printed == claim.Recomputed {
			claim.Printed, claim.Recomputed = printed, sum
		}
	}
	claims.reading.result.Claims = append(claims.reading.result.Claims, claim)
}

func shortSum(sum string) string {
	const shown = 12
	return string(lists.First([]rune(sum), shown)) + "…"
}

// checksumOf hashes a file as it was before any compression.
func checksumOf(f *file, digest hash.Hash) (string, error) {
	var content io.Reader = io.NewSectionReader(f.source.ReaderAt, 0, f.source.Size)
	start := make([]byte, len(textfile.ZipMagic))
	if _, err := f.source.ReaderAt.ReadAt(start, 0); err != nil {
		return "", err
	}
	if textfile.IsGzip(start) || textfile.IsZstd(start) {
		text, err := textfile.Open(content)
		if err != nil {
			return "", err
		}
		defer text.Close()
		content = text
	}

	_, err := io.Copy(digest, content)
	return hex.EncodeToString(digest.Sum(nil)), err
}
