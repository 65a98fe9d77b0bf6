package textfile

import "io"

// fill reads until p is full. Unlike io.ReadFull it gives io.EOF at any proper end, so that io.ErrUnexpectedEOF
// always means a compressed file that is cut short.
func fill(r io.Reader, p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.Read(p[n:])
		n += more
	}
	return n, err
}

// Grow makes room for n more bytes. It doubles, as append does not, so that a long row leaves little garbage.
func Grow(buffer []byte, n int) []byte {
	if len(buffer)+n <= cap(buffer) {
		return buffer
	}
	larger := make([]byte, 0, max(len(buffer)+n, 2*cap(buffer)))
	return append(larger, buffer...)
}

// ReadMore appends up to n bytes to buffer.
func ReadMore(r io.Reader, buffer []byte, n int) ([]byte, error) {
	buffer = Grow(buffer, n)
	got, err := fill(r, buffer[len(buffer):len(buffer)+n])
	return buffer[:len(buffer)+got], err
}

// ReadStart reads the first n bytes of a file into an empty buffer, which a small file does not make large.
func ReadStart(r io.Reader, buffer []byte, fileSize int64, n int) ([]byte, error) {
	buffer, err := ReadMore(r, buffer, int(min(fileSize+1, int64(n))))
	if err != nil {
		return buffer, err
	}
	return ReadMore(r, buffer, n-len(buffer))
}
