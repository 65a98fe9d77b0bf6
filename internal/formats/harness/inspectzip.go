package harness

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/recount/recount/internal/diag"
)

// A member is held in memory whole, so one that unpacks to more than any transcript does is refused.
// archive/zip fails a member that outgrows its declared size.
const (
	largestMember     = 1 << 30
	largestZstdWindow = 1 << 27
)

func (f *file) isZip() bool {
	magic := make([]byte, len(zipMagic))
	n, _ := f.ReaderAt.ReadAt(magic, 0) // a file too short to fill it is no zip
	return bytes.Equal(magic[:n], zipMagic)
}

func (f *file) inspectZip(header *inspectHeader, visit func(line int, raw []byte) error) error {
	archive, err := zip.NewReader(f.ReaderAt, f.Size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no member is written to disk
		return &fault{line: 1, code: diag.CodeBadZip, message: "the log looks cut short or damaged: " + err.Error(), hint: "copy it again once the run has ended"}
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor(zstd.WithDecoderMaxWindow(largestZstdWindow)))

	// A rewritten member is appended under the same name, and the last one holds.
	latest := map[string]*zip.File{}
	for _, member := range archive.File {
		latest[member.Name] = member
	}
	start := latest["header.json"]
	if start == nil {
		start = latest["_journal/start.json"]
	}
	if start == nil {
		return f.foreign(1, "the zip has neither header.json nor _journal/start.json")
	}
	if err := f.readMember(start, 1, func(line int, raw []byte) error { return decode(line, raw, header) }); err != nil {
		return err
	}
	place := 0
	for _, member := range archive.File {
		name, isSample := strings.CutPrefix(member.Name, "samples/")
		if !isSample || latest[member.Name] != member || !strings.HasSuffix(name, ".json") {
			continue
		}
		if folder, _, nested := strings.Cut(name[max(0, strings.LastIndex(name, "_epoch_")):], "/"); nested && strings.HasPrefix(folder, "_epoch_") {
			return &fault{line: 1, code: diag.CodeUnknownLayout, message: "the log keeps each sample as a folder, a layout that this reader does not know",
				hint: "use the log as the run wrote it, or convert it with `inspect log convert --to json`"}
		}
		place++
		if err := f.readMember(member, place, visit); err != nil {
			return err
		}
	}
	return nil
}

// readMember visits the one value of a member. Its lines are no lines of the file, so place stands for them all.
func (f *file) readMember(member *zip.File, place int, visit func(line int, raw []byte) error) error {
	err := f.visitMember(member, func(raw []byte) error { return visit(place, raw) })
	if err == nil {
		return nil
	}
	inner := &fault{code: diag.CodeBadZip, message: err.Error(), hint: "copy the log again from where the harness wrote it"}
	errors.As(err, &inner)
	return &fault{line: place, code: strings.Replace(inner.code, diag.CodeCutShort, diag.CodeBadZip, 1), message: member.Name + ": " + inner.message, hint: inner.hint}
}

func (f *file) visitMember(member *zip.File, visit func(raw []byte) error) error {
	if member.UncompressedSize64 > largestMember {
		return &fault{code: diag.CodeTooLarge, message: fmt.Sprintf("it unpacks to %d MB, and the limit for one sample is %d MB", member.UncompressedSize64>>20, largestMember>>20),
			hint: "export the scores as JSONL instead"}
	}
	text, err := member.Open()
	if err != nil {
		return err
	}
	defer text.Close()
	s := f.newStream(text)
	_, raw, err := s.value()
	if err != nil {
		return s.explain(err)
	}
	if err := visit(raw); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, s.source) // the checksum is compared at the end
	return err
}
