package formats

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"hash/maphash"
	"io"
	"os"
	"sync"

	"github.com/recount/recount/internal/diag"
)

// SHA-256 takes a file in order, but a reader may seek: that of a zip starts at the end. So a file that is to be
// hashed is read in blocks. A block is hashed when its turn has come, which for most is when they are parsed. Each
// also leaves a quick checksum, and a block that is read again, to be parsed or hashed, must have the same.
const (
	blockSize = 64 << 10
	// A reader that passes over no more than this many blocks is taken to be going on from there.
	longestGap = 16
)

var errChanged = errors.New("it changed while it was read")

// ReadWith runs a format's Read, with a ReaderAt for each file.
func (j *Job) ReadWith(ctx context.Context, format *Format, sink Sink) (Result, diag.List) {
	current := &openFile{job: j}
	defer current.close()

	files := make([]seekable, len(j.Files))
	for i, file := range j.Files {
		files[i] = seekable{file: file, current: current}
		file.ReaderAt = &files[i]
	}
	result, faults := format.Read(ctx, j, sink)

	for i, file := range j.Files {
		file.ReaderAt = nil
		if err := files[i].finish(); err != nil {
			message := fmt.Sprintf("cannot read the file: %v", diag.Cause(err))
			faults.Error(file.At(0), diag.CodeUnreadableFile, message, "build again when nothing is writing to it")
		}
	}
	return result, faults
}

// openFile is the one file of a Job that is open, since a harness can have more than a process may hold open.
type openFile struct {
	job    *Job
	mutex  sync.Mutex // also guards the seekables
	file   *File
	opened *os.File

	block      []byte // the last that was read of the file, or empty
	blockIndex int
}

func (o *openFile) switchTo(file *File) error {
	if o.file == file {
		return nil
	}
	o.close()
	opened, err := o.job.Open(file)
	if err != nil {
		return err
	}
	o.file = file
	o.opened = opened
	return nil
}

func (o *openFile) close() {
	if o.file != nil {
		o.opened.Close()
	}
	o.file = nil
	o.block = o.block[:0]
}

// seekable gives, at any offset, the bytes that a file had when it was found.
type seekable struct {
	file    *File
	current *openFile

	digest    hash.Hash
	hashed    int      // how many blocks are in the digest
	checksums []uint64 // by block; 0 for one that has not been read
}

func (s *seekable) ReadAt(p []byte, offset int64) (n int, err error) {
	s.current.mutex.Lock()
	defer s.current.mutex.Unlock()

	if err := s.current.switchTo(s.file); err != nil {
		return 0, err
	}
	if !s.current.job.HashFiles || offset < 0 {
		return io.NewSectionReader(s.current.opened, 0, s.file.Size).ReadAt(p, offset)
	}

	for n < len(p) {
		at := offset + int64(n)
		if at >= s.file.Size {
			return n, io.EOF
		}
		index := int(at / blockSize)
		if index-s.hashed <= longestGap {
			if err := s.hashUpTo(index); err != nil {
				return n, err
			}
		}
		block, err := s.readBlock(index)
		if err != nil {
			return n, err
		}
		n += copy(p[n:], block[at%blockSize:])
	}
	return n, nil
}

func (s *seekable) blocks() int { return int((s.file.Size + blockSize - 1) / blockSize) }

// hashUpTo hashes the blocks before the one at end.
func (s *seekable) hashUpTo(end int) error {
	for s.hashed < end {
		if _, err := s.readBlock(s.hashed); err != nil {
			return err
		}
	}
	return nil
}

// readBlock gives a block of the open file, valid until the next call. It hashes the block if its turn has come.
func (s *seekable) readBlock(index int) ([]byte, error) {
	current := s.current
	if len(current.block) == 0 || current.blockIndex != index {
		if err := s.fetch(index); err != nil {
			return nil, err
		}
	}
	if index == s.hashed {
		s.digest.Write(current.block)
		s.hashed++
		current.job.advance(int64(len(current.block)))
	}
	return current.block, nil
}

// fetch reads a block from the disk, and makes sure that it is as it was any time before.
func (s *seekable) fetch(index int) error {
	if s.digest == nil {
		s.digest = sha256.New()
		s.checksums = make([]uint64, s.blocks())
	}
	current := s.current
	if current.block == nil {
		current.block = make([]byte, blockSize)
	}
	start := int64(index) * blockSize
	block := current.block[:min(blockSize, s.file.Size-start)]
	current.block = block[:0]

	_, err := current.opened.ReadAt(block, start)
	if errors.Is(err, io.EOF) {
		return errShrank
	}
	if err != nil {
		return err
	}

	checksum := maphash.Bytes(rowSeed, block) | 1 // never 0
	if earlier := s.checksums[index]; earlier != 0 && earlier != checksum {
		return errChanged
	}
	s.checksums[index] = checksum
	current.block = block
	current.blockIndex = index
	return nil
}

// finish hashes the blocks that the reader left out or took out of turn, and fills in File.SHA256.
func (s *seekable) finish() error {
	if !s.current.job.HashFiles {
		s.current.job.advance(s.file.Size)
		return nil
	}

	if s.digest == nil || s.hashed < s.blocks() {
		if err := s.current.switchTo(s.file); err != nil {
			return err
		}
		if err := s.hashUpTo(s.blocks()); err != nil {
			return err
		}
	}
	if s.digest == nil { // the file is empty
		s.digest = sha256.New()
	}
	s.file.SHA256 = hex.EncodeToString(s.digest.Sum(nil))
	return nil
}
