package formats

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/diag"
)

// diskFile is a file of random bytes, and a Job that hashes it.
type diskFile struct {
	t       *testing.T
	content []byte
	file    *File
	job     *Job
}

func newDiskFile(t *testing.T, size int) *diskFile {
	d := &diskFile{t: t, content: make([]byte, size)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(d.content)
	dir := t.TempDir()
	d.file = &File{Path: "a", Size: int64(size), Locate: func(path string) string { return filepath.Join(dir, path) }}
	d.write(d.content)

	open := func(file *File) (*os.File, error) { return os.Open(file.OnDisk()) }
	d.job = &Job{Files: []*File{d.file}, Open: open, HashFiles: true}
	return d
}

func (d *diskFile) write(content []byte) {
	if err := os.WriteFile(d.file.OnDisk(), content, 0o644); err != nil {
		d.t.Fatal(err)
	}
}

// readWith runs a function as a format's Read.
func (d *diskFile) readWith(read func(content io.ReaderAt)) diag.List {
	format := &Format{Read: func(context.Context, *Job, Sink) (Result, diag.List) {
		read(d.file.ReaderAt)
		return Result{}, nil
	}}
	_, faults := d.job.ReadWith(d.t.Context(), format, &Visitor{})
	return faults
}

func (d *diskFile) checkHash(faults diag.List) {
	d.t.Helper()
	want := fmt.Sprintf("%x", sha256.Sum256(d.content))
	if len(faults) > 0 || d.file.SHA256 != want {
		d.t.Errorf("%d bytes: got %s and %v, want %s", len(d.content), d.file.SHA256, faults, want)
	}
}

func TestAnyOrderOfReadsGivesTheBytesAndTheirHash(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{0, 1, blockSize, blockSize + 1, 40*blockSize + 7} {
		for _, reads := range []int{0, 1, 30} {
			d := newDiskFile(t, size)
			var progress int64
			d.job.Progress = func(bytes int64) { progress += bytes }

			d.checkHash(d.readWith(func(content io.ReaderAt) {
				for range reads {
					offset := random.IntN(size + 1)
					got := make([]byte, 1+random.IntN(3*blockSize))
					want := d.content[offset:min(offset+len(got), size)]
					n, err := content.ReadAt(got, int64(offset))
					if !bytes.Equal(got[:n], want) || errors.Is(err, io.EOF) != (len(want) < len(got)) {
						t.Errorf("%d of %d bytes at %d: read %d, then %v", len(got), size, offset, n, err)
					}
				}
			}))
			if progress != int64(size) {
				t.Errorf("the progress is %d of %d", progress, size)
			}
		}
	}
}

func TestAFileThatWasParsedIsNotReadAgain(t *testing.T) {
	d := newDiskFile(t, 3*blockSize)
	d.checkHash(d.readWith(func(content io.ReaderAt) {
		_, _ = io.Copy(io.Discard, io.NewSectionReader(content, 0, d.file.Size))
		d.write(nil)
	}))
}

func TestAChangeBetweenParsingAndHashingIsAnError(t *testing.T) {
	d := newDiskFile(t, 40*blockSize)
	faults := d.readWith(func(content io.ReaderAt) {
		_, _ = content.ReadAt(make([]byte, 1), d.file.Size-1) // as the reader of a zip starts
		d.content[len(d.content)-1]++
		d.write(d.content)
	})
	if len(faults) != 1 || faults[0].Message != "cannot read the file: it changed while it was read" {
		t.Errorf("got %v", faults)
	}
}

func TestAChangeBetweenTwoPassesIsAnError(t *testing.T) {
	d := newDiskFile(t, 2*blockSize)
	d.readWith(func(content io.ReaderAt) {
		all := make([]byte, d.file.Size)
		_, _ = content.ReadAt(all, 0)
		d.content[0]++
		d.write(d.content)
		if _, err := content.ReadAt(all, 0); !errors.Is(err, errChanged) {
			t.Errorf("got %v", err)
		}
	})
}
