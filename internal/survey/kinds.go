package survey

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats/jsontable"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

const (
	sampleSize    = 50 // top-level rows that decide what kind a file is
	filesSampled  = 60 // of each kind
	fewestForCopy = 5  // rows; smaller files are often alike by chance
)

var (
	digits   = lazy.Compile(`\d+`)
	copyName = lazy.Compile(`(?i)\(\d+\)|copy|backup|[._-](bak|old)\b`)
)

// kind is files whose records are alike, with the first rows of some of them.
type kind struct {
	files  []*source
	shape  shape // of the first file's records
	depth  int   // of those in the file
	sample []any
}

// sortFiles samples the files that no harness wrote, and sorts them by their kind.
func (s *Survey) sortFiles() (kinds []*kind, faultsOf map[*source]diag.List) {
	faultsOf = map[*source]diag.List{}
	files := lists.Where(s.found, func(file *source) bool { return file.harness == nil })
	for _, file := range files {
		sample, faults := s.sample(file)
		faultsOf[file] = faults
		if faults.HasErrors() || len(sample) == 0 {
			continue
		}
		if len(sample) >= fewestForCopy && isCopy(file, files) {
			s.Guess("A copy of another file, left out: %s", file.path)
			continue
		}

		record, depth := recordOf(sample[0])
		// The first row may be an error, with fields of its own, or hold nothing but 0 and 1 and so look keyed.
		isFlat := depth == 1 && len(sample) > 1 && record.isLike(valuesShape)
		if depth == 0 || isFlat {
			record, depth = shapeOfAll(sample), 0
		}
		k := lists.Find(kinds, func(k *kind) bool {
			isTwin := len(sample) >= fewestForCopy && (record.isUngraded(k.shape) || k.shape.isUngraded(record))
			return k.depth == depth && k.takes(file, record) && !isTwin
		})
		if k == nil {
			k = &kind{shape: record, depth: depth}
			kinds = append(kinds, k)
		}
		k.files = append(k.files, file)
		if len(k.files) <= filesSampled {
			k.sample = append(k.sample, sample...)
		}
	}
	return kinds, faultsOf
}

func (k *kind) takes(file *source, record shape) bool {
	first := k.files[0]
	isFailedRun := (record.tellsOfError() || k.shape.tellsOfError()) && first.isNamedLike(file)
	return first.isStoredLike(file) && (k.shape.isLike(record) || isFailedRun)
}

func (s *Survey) sample(file *source) (sample []any, faults diag.List) {
	_, faults = s.walk(file, sampleSize, func(row map[string]any) { sample = append(sample, row) })
	if file.isText() && !file.isKeyed && onlyPassesForTable(sample) {
		file.isKeyed = true
		return s.sample(file)
	}
	return sample, faults
}

// onlyPassesForTable reports whether keyed objects were read as a table with an index. They are none if its labels are
// names of fields, or if its rows have keys in their turn, by which a `rows` path could not go on.
func onlyPassesForTable(sample []any) bool {
	_, members := membersOf(sample)
	labels := members[jsontable.IndexKey]
	if labels == nil {
		return false
	}
	return profile.NamesResult(fieldname.Split(fmt.Sprint(labels))) || likeKeys(membersOf(sample[:1])) != nil
}

// isStoredLike keeps a spreadsheet or a Parquet file apart from the JSON that it may be an export of.
func (s *source) isStoredLike(other *source) bool {
	return s.isSpreadsheet == other.isSpreadsheet && s.rows == other.rows && s.isText() == other.isText()
}

// isNamedLike holds for a/1/run_2.json and b/7/run_3.json, of which one may hold nothing but an error.
func (s *source) isNamedLike(other *source) bool {
	pattern := func(s *source) string {
		return fmt.Sprint(len(s.absoluteParts()), digits.ReplaceAllString(s.baseName(), "#"))
	}
	return pattern(s) == pattern(other)
}

// isCopy reports whether a file is named like a copy and has the bytes of one that is not. Equal bytes alone could be
// two runs that agree.
func isCopy(file *source, others []*source) bool {
	isNamedLikeCopy := func(s *source) bool { return copyName.MatchString(s.baseName()) }
	return isNamedLikeCopy(file) && slices.ContainsFunc(others, func(other *source) bool {
		return other.size == file.size && !isNamedLikeCopy(other) && digest(other.path) == digest(file.path)
	})
}

// digest is a file's hash, or its name where it cannot be read, so that it equals no other.
func digest(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return name
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return name
	}
	return string(hash.Sum(nil))
}
