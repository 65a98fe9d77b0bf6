package parquetfile

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/formats/parquetscan"
)

// memoryCap is the most that a refusal may allocate in all, which is more than it holds at any time.
const memoryCap = 64 << 20

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func wantRefusal(t *testing.T, file []byte, code, phrase string) {
	t.Helper()
	for _, asLines := range []bool{false, true} {
		job := newJob(t, []string{"x"}, save(t, file))
		if asLines {
			job.Paths, job.WholeRows = nil, true
		}
		if used := allocatedBy(func() { read(t, job).wantFault(t, code, phrase) }); used > memoryCap {
			t.Errorf("the refusal took %d MiB", used>>20)
		}
	}
}

func TestTheForgeryIsSoundAsItComes(t *testing.T) {
	if got := mustRead(t, newJob(t, []string{"x"}, save(t, newForgery().bytes()))).String(); got != "7 | 8" {
		t.Errorf("got %s", got)
	}
}

type falseClaim struct {
	name, code, phrase string
	forge              func(f *forgery)
}

func testFalseClaims(t *testing.T, claims []falseClaim) {
	for _, c := range claims {
		t.Run(c.name, func(t *testing.T) {
			f := newForgery()
			c.forge(f)
			wantRefusal(t, f.bytes(), c.code, c.phrase)
		})
	}
}

func TestAFooterIsNotBelieved(t *testing.T) {
	const bad, limit = diag.CodeBadFormat, diag.CodeLimit
	testFalseClaims(t, []falseClaim{
		{"billions of rows", limit, "5000000000 values", func(f *forgery) { f.setRows(5e9) }},
		{"millions of rows in a few bytes", limit, "30000000 values", func(f *forgery) { f.setRows(30e6) }},
		{"negative rows", bad, "damaged", func(f *forgery) { f.setRows(-2) }},
		{"another total", bad, "its row groups say 2", func(f *forgery) { f.footer.NumRows = 3 }},
		{"more rows than values", bad, `column "x"`, func(f *forgery) { f.footer.RowGroups[0].NumRows = 3 }},
		{"gigabytes packed", bad, `column "x"`, func(f *forgery) { f.chunk().TotalCompressedSize = 1 << 40 }},
		{"gigabytes unpacked", limit, "MiB", func(f *forgery) { f.chunk().TotalUncompressedSize = 1 << 40 }},
		{"gigabytes of text", limit, "MiB", func(f *forgery) {
			f.footer.Schema[1].Type.V, f.chunk().Type = format.ByteArray, format.ByteArray
			f.chunk().TotalUncompressedSize = 1 << 40
		}},
		{"a place past the end", bad, `column "x"`, func(f *forgery) { f.chunk().DataPageOffset = 1 << 62 }},
		{"billions of columns", bad, "columns", func(f *forgery) { f.footer.Schema[0].NumChildren.V = 2e9 }},
		{"LZO", bad, "LZO", func(f *forgery) { f.chunk().Codec = format.LZO }},
		{"a summary", bad, "other Parquet", func(f *forgery) { f.footer.RowGroups[0].Columns[0].FilePath = "a" }},
		{"encrypted columns", bad, "encrypted", func(f *forgery) {
			f.footer.EncryptionAlgorithm.Value = &format.AesGcmV1{}
		}},
		{"one name twice", bad, `two columns are called "x"`, func(f *forgery) {
			f.footer.Schema[0].NumChildren.V = 2
			f.footer.Schema = append(f.footer.Schema, f.footer.Schema[1])
		}},
		{"deep nesting", limit, "nested", func(f *forgery) {
			f.footer.Schema = append(slices.Repeat(f.footer.Schema[:1], 20_000), f.footer.Schema[1])
		}},
	})
}

func TestAPageIsNotBelieved(t *testing.T) {
	const bad, limit = diag.CodeBadFormat, diag.CodeLimit
	claims := []falseClaim{
		{"gigabytes packed", bad, "larger than its column", func(f *forgery) { f.header.CompressedPageSize = 2e9 }},
		{"gigabytes unpacked", limit, "unpacks to 1907 MiB", func(f *forgery) { f.header.UncompressedPageSize = 2e9 }},
		{"a negative size", bad, "header", func(f *forgery) { f.header.CompressedPageSize = -1 }},
		{"billions of values", bad, "more values", func(f *forgery) { f.header.DataPageHeader.V.NumValues = 2e9 }},
		{"millions of rows", bad, "fewer values", func(f *forgery) { f.setRows(4e6) }},
		{"another checksum", bad, "checksum", func(f *forgery) { f.header.CRC = 1 }},
		{"a new encoding", bad, "encoding", func(f *forgery) { f.header.DataPageHeader.V.Encoding = 99 }},
		{"no dictionary", bad, "dictionary", func(f *forgery) {
			f.header.DataPageHeader.V.Encoding = format.RLEDictionary
			f.setBody([]byte{1, 0xfe, 0xff, 0xff, 0xff, 0x0f, 1}, 7) // a run of two billion
		}},
		{"a dictionary of billions", bad, "fewer values", func(f *forgery) {
			f.header.Type = format.DictionaryPage
			f.header.DictionaryPageHeader = valid(format.DictionaryPageHeader{NumValues: 2e9})
		}},
		{"a bomb", bad, "does not unpack", func(f *forgery) {
			f.chunk().Codec = format.Zstd
			encoder, _ := zstd.NewWriter(nil)
			f.setBody(bytes.Repeat(encoder.EncodeAll(make([]byte, 1<<20), nil), 10_000), 8)
		}},
		{"elements after the last row", bad, "lists", func(f *forgery) {
			f.footer.Schema[1].RepetitionType.V = format.Repeated
			f.setRows(1)
			f.setEntries(2)
			f.setBody(slices.Concat(levelRuns(2, 0), levelRuns(2, 1), f.body), 20)
		}},
	}
	for _, codec := range []format.CompressionCodec{
		format.Uncompressed, format.Snappy, format.Gzip, format.Brotli, format.Zstd, format.Lz4, format.Lz4Raw,
	} {
		claims = append(claims, falseClaim{"100 MB of " + codec.String(), bad, "does not unpack", func(f *forgery) {
			f.chunk().Codec = codec
			f.chunk().TotalUncompressedSize = 100e6
			f.setBody([]byte{0x80, 0xc2, 0xd7, 0x2f, 0}, 100e6) // the size, as Snappy starts with it
		}})
	}
	testFalseClaims(t, claims)
}

func TestARowOfMillionsOfElementsIsRefused(t *testing.T) {
	const elements = 50_000_000
	f := newForgery()
	f.footer.Schema = slices.Insert(f.footer.Schema, 1,
		format.SchemaElement{Name: "x", NumChildren: valid[int32](1), RepetitionType: valid(format.Repeated)})
	f.footer.Schema[2].RepetitionType.V = format.Optional
	f.setRows(1)
	f.setEntries(elements)
	body := slices.Concat(levelRuns(1, 0, elements-1, 1), levelRuns(elements, 1))
	f.setBody(body, int32(len(body)))
	wantRefusal(t, f.bytes(), diag.CodeLimit, "cannot read row 1: a row")
}

func TestTheEndsOfAFile(t *testing.T) {
	sound := newForgery().bytes()
	for _, c := range []struct {
		file         []byte
		code, phrase string
	}{
		{sound[:len(sound)-1], diag.CodeCutShort, "cut short"},
		{sound[:5], diag.CodeCutShort, "cut short"},
		{slices.Concat(sound[:len(sound)-8], []byte("\xff\xff\xff\xffPAR1")), diag.CodeBadFormat, "4294967295 bytes"},
		{enclose(nil, bytes.Repeat([]byte{0x1c}, 10<<20)), diag.CodeBadFormat, "footer"},     // a struct in a struct...
		{enclose(nil, []byte("\x29\xfc\xff\xff\xff\xff\x07")), diag.CodeBadFormat, "footer"}, // a list of billions
		{[]byte("PARE\x00\x00\x00\x00PARE"), diag.CodeBadFormat, "encrypted"},
		{fixture(t, "same.jsonl.gz"), diag.CodeBadFormat, "compressed as a whole"},
		{[]byte("x\n1\n"), diag.CodeBadFormat, "not a Parquet file"},
		{nil, diag.CodeBadFormat, "not a Parquet file"},
	} {
		wantRefusal(t, c.file, c.code, c.phrase)
	}
}

func TestAFaultNamesItsRowAndOnlyAColumnInUseHasOne(t *testing.T) {
	file := fixture(t, "same/groups.parquet")
	file[bytes.Index(file, []byte("task-130"))] ^= 1 // in the fourth row group of 130 rows
	name := save(t, file)

	for _, threads := range []int{1, 4} {
		job := newJob(t, []string{"task"}, name)
		job.Limits.Threads = threads
		sink := read(t, job)
		fault := sink.wantFault(t, diag.CodeBadFormat, `row 391: the Parquet file is damaged: in the column "task"`)
		if fault.Line != 391 || len(sink.rows) != 390 {
			t.Errorf("the fault is at %d, after %d rows", fault.Line, len(sink.rows))
		}
	}
	mustRead(t, newJob(t, []string{"passed", "checks"}, name))
}

// dump decodes every column.
func dump(file []byte, rows io.Writer) error {
	return parquetscan.Dump(bytes.NewReader(file), int64(len(file)), rows, func(string) {})
}

func TestNoFlippedBitChangesAValueUnderAChecksum(t *testing.T) {
	file := fixture(t, "same/groups.parquet")
	var want, got strings.Builder
	if err := dump(file, &want); err != nil {
		t.Fatal(err)
	}
	const firstPages = 2000 // bytes
	for at := 0; at < firstPages; at += 3 {
		got.Reset()
		file[at] ^= 1 << (at % 8)
		if err := dump(file, &got); err == nil && got.String() != want.String() {
			t.Errorf("a flip in byte %d changes the rows", at)
		}
		file[at] ^= 1 << (at % 8)
	}
}

// jsonChecker fails at a row that is not JSON, and stops after a few.
type jsonChecker struct {
	t    *testing.T
	rows int
}

func (c *jsonChecker) Write(row []byte) (int, error) {
	if new(jsonscan.Scanner).Skip(string(row), 0) != len(row)-1 {
		c.t.Errorf("a row is not JSON: %.200s", row)
	}
	c.rows++
	if c.rows > 1000 {
		return 0, io.ErrShortWrite
	}
	return len(row), nil
}

func FuzzAnyBytesGiveJSONOrAnError(f *testing.F) {
	for _, name := range strings.Fields("types spark pandas-range same/delta same/split same/plain-v2 same/duckdb-v2") {
		f.Add(fixture(f, name+".parquet"))
	}
	f.Fuzz(func(t *testing.T, file []byte) { _ = dump(file, &jsonChecker{t: t}) })
}
