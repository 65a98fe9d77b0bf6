package secrets

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/recount/recount/internal/formats/parquetscan"
	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/lists"
)

// deepestPacking is how deep archives may be packed. Together they may grow as far as a file of rows may.
const deepestPacking = 4

// The byte order marks.
const (
	utf16BEMagic = "\xfe\xff"
	utf16LEMagic = "\xff\xfe"
	utf32LEMagic = "\xff\xfe\x00\x00"
)

var errTooPacked = errors.New("the file is packed too deeply or too tightly to look through")

// Scan reads a file to its end and lists the first 100 lines with a secret. It looks inside gzip, zstd, zip and
// Parquet, and takes any encoding or none: unlike the readers of rows, it must not stop at bytes that are not
// text. After an error the file cannot be called clean.
func Scan(r io.Reader, allowed *Allowed) ([]Hit, error) {
	u := unpacker{allowed: allowed}
	source := &meter{r: r, count: &u.packed}
	err := u.scan(source, "", 0)
	if err == nil {
		_, err = io.Copy(io.Discard, source)
	}
	return firstHits(u.hits), err
}

// firstHits cuts a list short. The advisory hits come last, since the others stop any build.
func firstHits(hits []Hit) []Hit {
	fatal := lists.Without(hits, func(hit Hit) bool { return hit.IsAdvisory })
	advised := slices.DeleteFunc(hits, func(hit Hit) bool { return !hit.IsAdvisory })
	hits = append(fatal, advised...)
	return hits[:min(len(hits), mostHits)]
}

func (u *unpacker) hasGrownTooMuch() bool {
	return textfile.HasExpandedTooFar(u.packed, u.unpacked)
}

type unpacker struct {
	packed, unpacked int64
	allowed          *Allowed
	hits             []Hit
}

// scan looks through a file that is packed depth deep. member is its path in the zip archives around it.
func (u *unpacker) scan(r io.Reader, member string, depth int) error {
	if depth > deepestPacking {
		return errTooPacked
	}
	if depth > 0 {
		r = &meter{r: r, count: &u.unpacked, over: u.hasGrownTooMuch}
	}
	in := bufio.NewReader(r)
	peeked, err := in.Peek(parquetscan.StartLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}

	head := string(peeked[:min(len(peeked), len(textfile.ZipMagic))])
	switch {
	case head == textfile.ZipMagic:
		return u.archive(in, member, depth)
	case parquetscan.IsParquet(peeked):
		return u.parquet(in, member, depth)
	case textfile.IsGzip(peeked):
		inner, err := gzip.NewReader(in)
		if err != nil {
			return err
		}
		return u.stream(inner, member, depth)
	case textfile.IsZstd(peeked):
		inner, err := zstd.NewReader(in, textfile.ZstdOptions()...)
		if err != nil {
			return err
		}
		defer inner.Close()
		return u.stream(inner, member, depth)
	case isUTF16(head): // decoded so that lines count right
		return u.text(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(in), member)
	}
	return u.text(in, member)
}

func isUTF16(head string) bool {
	return strings.HasPrefix(head, utf16BEMagic) || (strings.HasPrefix(head, utf16LEMagic) && head != utf32LEMagic)
}

// stream lets a compressed log be cut short: all that anyone can unpack has been looked at.
func (u *unpacker) stream(r io.Reader, member string, depth int) error {
	if err := u.scan(r, member, depth+1); !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	return nil
}

func (u *unpacker) text(r io.Reader, member string) error {
	hits, err := scanAll(r, u.allowed)
	for _, hit := range hits {
		hit.Member = member
		u.hits = append(u.hits, hit)
	}
	return err
}

// archive holds a zip file in memory, still packed, because its index is at its end.
func (u *unpacker) archive(r io.Reader, member string, depth int) error {
	data, err := io.ReadAll(r)
	if err != nil {
		// The error is not wrapped, since stream would forgive an archive that is cut short and was never looked at.
		return errors.New("cannot read the archive: " + err.Error())
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor(textfile.ZstdOptions()...))

	for _, file := range archive.File {
		if err := u.archived(file, path.Join(member, file.Name), depth+1); err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return nil
}

func (u *unpacker) archived(file *zip.File, member string, depth int) error {
	opened, err := file.Open()
	if err != nil {
		return err
	}
	scan := u.scan
	if isWorkbookPart(file.Name) {
		scan = u.workbookPart
	}
	scanErr := scan(opened, member, depth)
	return errors.Join(scanErr, opened.Close())
}

// meter counts the bytes read, and stops once over says so.
type meter struct {
	r     io.Reader
	count *int64
	over  func() bool
}

func (m *meter) Read(p []byte) (int, error) {
	if m.over != nil && m.over() {
		return 0, errTooPacked
	}
	n, err := m.r.Read(p)
	*m.count += int64(n)
	return n, err
}
