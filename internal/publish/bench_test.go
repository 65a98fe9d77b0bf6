package publish

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"
)

// BenchmarkAdd writes files of a study's usual sizes, ten to a folder, in the small pieces that a template writes.
func BenchmarkAdd(b *testing.B) {
	sizes := []int{1, 1, 2, 4, 8, 10, 12, 16, 24, 300} // in pieces
	piece := make([]byte, 1000)
	files := make([]File, b.N)
	for i := range files {
		files[i].Path = fmt.Sprintf("benchmarks/study-%d/part-%d/file-%d.csv", i/50, i/10, i)
		files[i].Write = func(w io.Writer) (err error) {
			for range sizes[i%len(sizes)] {
				_, err = w.Write(piece)
			}
			return err
		}
	}
	staging, err := Begin(b.Context(), filepath.Join(b.TempDir(), "public"), b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	defer staging.Abort()

	b.ReportAllocs()
	b.ResetTimer()
	for _, file := range files {
		if err := staging.Add(file); err != nil {
			b.Fatal(err)
		}
	}
	b.StopTimer()
}
