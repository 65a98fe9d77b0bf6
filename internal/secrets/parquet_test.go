package secrets

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func parquetFixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "formats", "parquetfile", "testdata", name+".parquet"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAKeyIsFoundWhereverParquetKeepsIt(t *testing.T) {
	for name, line := range map[string]int{"row": 2, "dictionary": 0, "binary": 0, "gzip": 0, "note": 0} {
		hits, err := Scan(bytes.NewReader(parquetFixture(t, "secrets/"+name)), nil)
		if err != nil || len(hits) != 1 || hits[0].Kind != "Anthropic API key" || hits[0].Line != line {
			t.Errorf("%s: got %+v, %v", name, hits, err)
		}
	}
}

func TestParquetIsCleanOnlyIfItCanBeRead(t *testing.T) {
	sound := parquetFixture(t, "types")
	if hits, err := Scan(bytes.NewReader(sound), nil); err != nil || len(hits) > 0 {
		t.Errorf("got %+v, %v", hits, err)
	}
	for _, unread := range [][]byte{sound[:len(sound)/2], parquetFixture(t, "duckdb")} {
		if _, err := Scan(bytes.NewReader(unread), nil); !errors.Is(err, ErrColumnsUnread) {
			t.Errorf("got %v", err)
		}
	}
}
