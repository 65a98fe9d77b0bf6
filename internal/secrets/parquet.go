package secrets

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats/parquetscan"
	"github.com/recount/recount/internal/formats/textfile"
)

// ErrColumnsUnread says that a Parquet file was looked through only as bytes, which may hide what its columns hold.
var ErrColumnsUnread = errors.New("its columns cannot be unpacked")

// parquet looks through a file's rows, through what else it holds, and through its very bytes. The file's index is at
// its end and it may be gigabytes long, so it is read from a copy on disk.
func (u *unpacker) parquet(r io.Reader, member string, depth int) error {
	copied, err := os.CreateTemp("", "recount-*.parquet")
	if err != nil {
		return err
	}
	defer os.Remove(copied.Name())
	defer copied.Close()

	rows, rest := NewScanner(u.allowed), NewScanner(u.allowed)
	size, err := io.Copy(io.MultiWriter(copied, rest), r)
	if err != nil {
		// As in archive, the error is not wrapped.
		return errors.New("cannot read the Parquet file: " + err.Error())
	}

	var cellErr error
	err = parquetscan.Dump(copied, size, rows, func(content string) {
		_, _ = rest.Write([]byte("\n" + content))
		if cellErr == nil {
			cellErr = u.packedCell(content, member, depth)
		}
	})
	u.addTableHits(rows.Hits(), rest.Hits(), member)
	if err != nil {
		return fmt.Errorf("%w: %s", ErrColumnsUnread, err.Error())
	}
	return cellErr
}

// packedCell looks inside a cell that holds a compressed file. Other bytes, such as a hash, can start like one.
func (u *unpacker) packedCell(content, member string, depth int) error {
	start := []byte(content[:min(len(content), len(textfile.ZipMagic))])
	if !textfile.IsGzip(start) && !textfile.IsZstd(start) && string(start) != textfile.ZipMagic {
		return nil
	}
	before := len(u.hits)
	err := u.scan(strings.NewReader(content), member, depth+1)
	for i := before; i < len(u.hits); i++ {
		u.hits[i].Line = 0
		u.hits[i].Part = "a compressed cell"
	}
	if errors.Is(err, errTooPacked) {
		return err
	}
	return nil
}

// addTableHits tells of the rest only while no row stops the build: it has the rows' own secrets again, some in pieces.
func (u *unpacker) addTableHits(inRows, inRest []Hit, member string) {
	for _, hit := range inRows {
		hit.Member = member
		hit.Part = "this row"
		u.hits = append(u.hits, hit)
	}
	if slices.ContainsFunc(inRows, func(hit Hit) bool { return !hit.IsAdvisory }) {
		return
	}

	for _, hit := range inRest {
		if slices.ContainsFunc(u.hits, func(known Hit) bool { return known.Fingerprint == hit.Fingerprint }) {
			continue
		}
		hit.Line = 0
		hit.Member = member
		hit.Part = "a note, dictionary or binary cell"
		u.hits = append(u.hits, hit)
	}
}
