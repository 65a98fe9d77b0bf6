package textfile

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
)

func TestDecode(t *testing.T) {
	long := strings.Repeat("x", 99)
	for _, c := range []struct {
		data, want, note string
		err              error
	}{
		{"", "", "", nil},
		{"\xef\xbb\xbfé😀", "é😀", "", nil},
		{"\xff\xfea\x00\xe9\x00\x3d\xd8\x00\xde", "aé😀", "read as UTF-16", nil},
		{"\xfe\xff\x00a", "a", "read as UTF-16", nil},
		{"a\x00b\x00", "ab", "read as UTF-16", nil},
		{"\xff\xfe\x00\x00a\x00\x00\x00", "a", "read as UTF-32", nil},
		{long + "\x93caf\xe9\x94 \x80 \xe9", long + "“café” € é", "read as Windows-1252", nil},
		{"é" + long + "\xe9t", "é" + long, "", ErrMixedEncoding},
		{"\xe9t" + long + "é", "ét" + long, "read as Windows-1252", ErrMixedEncoding},
		{"é\xe2\x82", "é\xe2\x82", "", nil},
		{"PK\x03\x04\xe9", "PK\x03\x04\xe9", "", nil},
	} {
		got, notes, err := Decode([]byte(c.data))
		if string(got) != c.want || strings.Join(notes, "") != c.note || !errors.Is(err, c.err) {
			t.Errorf("%q gives %q, %q, %v", c.data, got, notes, err)
		}
	}
}

func TestBombIsRefused(t *testing.T) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		t.Fatal(err)
	}
	frame := encoder.EncodeAll(bytes.Repeat([]byte{' '}, 1<<20), nil)
	reader, err := Open(bytes.NewReader(bytes.Repeat(frame, 10_000)))
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	n, err := io.Copy(io.Discard, reader)
	if !errors.Is(err, ErrTooLarge) || n > freeExpansion+1<<20 {
		t.Errorf("read %d bytes, then %v", n, err)
	}
}

// FuzzReadSizes holds the text to be the same however the reads fall.
func FuzzReadSizes(f *testing.F) {
	for _, seed := range []string{
		"é€😀", "caf\xe9", "\xe9\xe9x\xc3\xa9", "é\xf0\x9f", "\xff\xfea\x00", "\xef\xbb\xbf", "\x1f\x8b",
	} {
		f.Add([]byte(seed))
		f.Add([]byte(strings.Repeat("x", sniffLength-1) + seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		want, _, wantErr := Decode(data)
		var got []byte
		reader, err := Open(iotest.OneByteReader(bytes.NewReader(data)))
		if err == nil {
			defer reader.Close()
			got, err = io.ReadAll(iotest.OneByteReader(reader))
		}
		if (err == nil) != (wantErr == nil) || (err == nil && !bytes.Equal(got, want)) {
			t.Errorf("a byte at a time gives %q, %v; whole, %q, %v", got, err, want, wantErr)
		}
	})
}
