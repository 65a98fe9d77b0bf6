package formats

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"os"
)

var errShrank = errors.New("it shrank while it was read")

// Sequential gives, from first to last, the bytes that a file had when it was found. It hashes them as they pass.
type Sequential struct {
	job    *Job
	file   *File
	opened *os.File
	offset int64
	digest hash.Hash // nil if no hash is wanted
}

// OpenSequential starts to read a file from its first byte.
func (j *Job) OpenSequential(file *File) (*Sequential, error) {
	opened, err := j.Open(file)
	if err != nil {
		return nil, err
	}
	s := &Sequential{job: j, file: file, opened: opened}
	if j.HashFiles {
		s.digest = sha256.New()
	}
	return s, nil
}

func (s *Sequential) Read(p []byte) (int, error) {
	left := s.file.Size - s.offset
	if left == 0 {
		return 0, io.EOF
	}

	n, err := s.opened.Read(p[:min(int64(len(p)), left)])
	s.offset += int64(n)
	s.job.advance(int64(n))
	if s.digest != nil {
		s.digest.Write(p[:n])
	}
	if errors.Is(err, io.EOF) {
		return n, errShrank
	}
	return n, err
}

// Offset is how many bytes have been read.
func (s *Sequential) Offset() int64 { return s.offset }

// Finish hashes whatever the parser did not need, and fills in File.SHA256. A file that is read twice must give the
// same bytes both times.
func (s *Sequential) Finish() error {
	if s.digest == nil {
		return nil
	}
	if _, err := io.Copy(io.Discard, s); err != nil {
		return err
	}
	sum := hex.EncodeToString(s.digest.Sum(nil))
	if s.file.SHA256 != "" && s.file.SHA256 != sum {
		return errChanged
	}
	s.file.SHA256 = sum
	return nil
}

// Close closes the file.
func (s *Sequential) Close() error { return s.opened.Close() }
