package harness_test

import (
	"bytes"
	"compress/gzip"
	"runtime"
	"strings"
	"testing"
)

// swollen is a small gzip file that unpacks to its start and then a gigabyte of one piece.
func swollen(t *testing.T, start, piece string) string {
	t.Helper()
	pack := func(text string) string {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		if _, err := writer.Write([]byte(text)); err != nil {
			t.Fatal(err)
		}
		if err := writer.Close(); err != nil {
			t.Fatal(err)
		}
		return packed.String()
	}
	return pack(start) + strings.Repeat(pack(strings.Repeat(piece, 1<<20/len(piece))), 1<<10)
}

// The cap is on all that is ever allocated, which no peak can exceed.
func TestOversizedJUnitIsRefusedUnderAMemoryCap(t *testing.T) {
	const memoryCap = 200 << 20
	longTest := "<testcase name='" + strings.Repeat("a", 1<<12) + "'/>"
	for _, c := range []struct{ start, piece, text string }{
		{"<testcase name='", "a", "a tag is longer"},
		{"<testcase ", "a='' ", "a tag is longer"},
		{"<system-out>", "a", "a text is longer"},
		{"<system-out><![CDATA[", "<a", "a text is longer"},
		{"", "<testsuite>", "nested"},
		{"<testcase>", "<a>", "nested"},
		{"", longTest, "the tests of this file"},
	} {
		report := swollen(t, "<testsuite>\n"+c.start, c.piece)

		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		read(t, asJUnit, "r.xml.gz", report).wantProblem("too-large", 2, c.text)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > memoryCap {
			t.Errorf("%q and then %.20q took %d MiB", c.start, c.piece, used>>20)
		}
	}
}

func TestEndlessSmallElementsAreRefused(t *testing.T) {
	report := swollen(t, "<testsuite>\n", "<a/>")
	read(t, asJUnit, "r.xml.gz", report).wantProblem("too-large", 2, "5 million elements")
}
