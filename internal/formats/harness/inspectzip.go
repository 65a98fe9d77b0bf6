package harness

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/textfile"
)

// A member is held in memory whole, so one that unpacks to more than any transcript does is refused.
// archive/zip fails a member that outgrows its declared size.
const (
	megabyte          = 1 << 20
	largestMember     = 1024 * megabyte
	largestZstdWindow = 128 * megabyte
)

// epochMark is in the name of every sample's member, as in samples/7_epoch_1.json.
const epochMark = "_epoch_"

// isInspectZip goes by the name of a zip, or by those of its first members.
func isInspectZip(head *formats.Head) bool {
	return strings.HasSuffix(head.Name, ".eval") ||
		bytes.Contains(head.Bytes, []byte("_journal/")) ||
		bytes.Contains(head.Bytes, []byte(epochMark))
}

func (f *file) isZip() bool {
	start := make([]byte, len(textfile.ZipMagic))
	n, _ := f.source.ReaderAt.ReadAt(start, 0) // a file too short to fill it is no zip
	return isZip(start[:n])
}

func visitInspectZip(f *file, header *inspectHeader, visit visitor) error {
	archive, err := openZip(f)
	if err != nil {
		return err
	}

	// A rewritten member is appended under the same name, and the last one holds.
	latest := map[string]*zip.File{}
	for _, member := range archive.File {
		latest[member.Name] = member
	}

	headerMember := cmp.Or(latest["header.json"], latest["_journal/start.json"])
	if headerMember == nil {
		return f.wrongFormat(1, "the zip has neither header.json nor _journal/start.json")
	}
	decodeHeader := func(line int, raw []byte) error { return decode(line, raw, header) }
	if err := visitMember(f, headerMember, 1, decodeHeader); err != nil {
		return err
	}

	place := 0
	for _, member := range archive.File {
		isSample := strings.HasPrefix(member.Name, "samples/") && strings.HasSuffix(member.Name, ".json")
		if !isSample || latest[member.Name] != member {
			continue
		}
		if err := refuseSampleFolder(member.Name); err != nil {
			return err
		}
		place++
		if err := visitMember(f, member, place, visit); err != nil {
			return err
		}
	}
	return nil
}

func openZip(f *file) (*zip.Reader, error) {
	archive, err := zip.NewReader(f.source.ReaderAt, f.source.Size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no member is written to disk
		return nil, &fault{
			line:    1,
			code:    diag.CodeBadZip,
			message: "the log looks cut short or damaged: " + err.Error(),
			hint:    "copy it again once the run has ended",
		}
	}
	decompressor := zstd.ZipDecompressor(zstd.WithDecoderMaxWindow(largestZstdWindow))
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, decompressor)
	return archive, nil
}

// refuseSampleFolder fails for a name such as samples/7_epoch_1/sample.json. A slash before the epoch is no folder,
// but a part of the sample's id.
func refuseSampleFolder(name string) error {
	epoch := strings.LastIndex(name, epochMark)
	if epoch < 0 || !strings.Contains(name[epoch:], "/") {
		return nil
	}
	return &fault{
		line:    1,
		code:    diag.CodeUnknownLayout,
		message: "the log keeps each sample as a folder, a layout that this reader does not know",
		hint:    "use the log as the run wrote it, or convert it with `inspect log convert --to json`",
	}
}

// visitMember visits the one value of a member. Its lines are no lines of the file, so place stands for them all.
func visitMember(f *file, member *zip.File, place int, visit visitor) error {
	err := unpackMember(f, member, func(raw []byte) error { return visit(place, raw) })
	if err == nil {
		return nil
	}

	inMember := &fault{
		line:    place,
		code:    diag.CodeBadZip,
		message: member.Name + ": " + err.Error(),
		hint:    "copy the log again from where the harness wrote it",
	}
	if known, ok := errors.AsType[*fault](err); ok {
		inMember.hint = known.hint
		if known.code != diag.CodeCutShort { // a member that is cut short is no torn line that could be skipped
			inMember.code = known.code
		}
	}
	return inMember
}

func unpackMember(f *file, member *zip.File, use func(raw []byte) error) error {
	if size := member.UncompressedSize64; size > largestMember {
		const message = "it unpacks to %d MB, and the limit for one sample is %d MB"
		return &fault{
			code:    diag.CodeTooLarge,
			message: fmt.Sprintf(message, size/megabyte, largestMember/megabyte),
			hint:    "export the scores as JSONL instead",
		}
	}

	text, err := member.Open()
	if err != nil {
		return err
	}
	defer text.Close()

	s := newStream(f, text)
	_, raw, err := s.value()
	if err != nil {
		return s.explain(err)
	}
	if err := use(raw); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, s.source) // the checksum is compared at the end
	return err
}
