package catalog

import (
	"bytes"
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/unreadable"
	"github.com/recount/recount/internal/lazy"
)

// Sighting is what the name and the start of a file tell a draft.
type Sighting struct {
	Format     *formats.Format  // from Detect
	Unreadable *unreadable.Kind // nil if it may be read
	Tables     []string         // a value of `rows` for each of its tables; one "" unless it has several

	MayHoldRows   bool // by its content or its name; if it then cannot be read, attempts would be lost
	IsArray       bool // it is one JSON array
	IsSpreadsheet bool
}

// Sight looks at a file that a draft has come upon. Its name has slashes.
func Sight(ctx context.Context, name string, file io.ReaderAt, size int64) Sighting {
	head := formats.ReadHead(name, io.NewSectionReader(file, 0, size), size)
	seen := Sighting{Format: Detect(head), IsArray: head.IsArray(), IsSpreadsheet: hasSpreadsheetName(name)}
	seen.Tables = []string{""}
	isJSON := startsWithObject.Match(bytes.TrimSpace(head.Bytes))
	seen.MayHoldRows = seen.Format != nil || isJSON || hasPlainExtension(name)
	if seen.Format == nil {
		seen.Unreadable = head.Unreadable()
		return seen
	}

	seen.IsSpreadsheet = seen.IsSpreadsheet || seen.Format.Draft.Spreadsheet
	if seen.Format.Draft.Tables == nil {
		return seen
	}
	if tables := seen.Format.Draft.Tables(ctx, file, size); len(tables) > 0 {
		seen.Tables = tables
	}
	return seen
}

var (
	startsWithObject = lazy.Compile(`^(\[\s*)?\{\s*"`)
	compressedEnding = lazy.Compile(`\.(gz|zst)$`)
)

func hasPlainExtension(name string) bool {
	extension := path.Ext(compressedEnding.ReplaceAllString(strings.ToLower(name), ""))
	return slices.ContainsFunc(All, func(format *formats.Format) bool {
		return !format.Harness && slices.Contains(format.Extensions, extension)
	})
}

// hasSpreadsheetName looks anywhere in the name, so that runs.csv.gz and runs.csv.old count too.
func hasSpreadsheetName(name string) bool {
	base := strings.ToLower(path.Base(name))
	isInName := func(extension string) bool { return strings.Contains(base, extension) }
	return slices.ContainsFunc(All, func(format *formats.Format) bool {
		return format.Draft.Spreadsheet && slices.ContainsFunc(format.Extensions, isInName)
	})
}

// IsPassedOver reports whether a draft leaves out what has this name in a folder: what is hidden, other people's
// packages, and the lock that Excel puts beside an open workbook.
func IsPassedOver(name string) bool {
	isHidden := strings.HasPrefix(name, ".") && !IsKnownHidden(name)
	return isHidden || name == "node_modules" || formats.IsLockFile(name)
}
