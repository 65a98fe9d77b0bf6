//go:build linux || darwin

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// bomb is a start, and then so many MiB of one byte, in gzip members.
func bomb(t *testing.T, start string, filler byte, mebibytes int) string {
	member := func(data []byte) string {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		if _, err := w.Write(data); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		return packed.String()
	}
	return member([]byte(start)) + strings.Repeat(member(bytes.Repeat([]byte{filler}, 1<<20)), mebibytes)
}

func numbered(format string, count int) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i+1, i)
	}
	return out.String()
}

var refusal = regexp.MustCompile(`:\d+: error: .*\[(limit|bad-expression)\]\n(  .*\n)*  hint: `)

func TestPastALimitTheRefusalComesUnderCapsOnMemoryAndTime(t *testing.T) {
	const (
		head    = "title: Made up\ndate: 2026-01-01\n"
		counted = head + "data: {runs: {files: rows}}\nstats: [{id: s, label: S, measure: {mean: x}}]"
		chart   = "\ncharts: [{id: c, title: C, kind: bar, by: x, series: y, measure: {count: rows}}]"
		table   = "\ntables: [{id: t, title: T, by: x, columns: [{across: y, measure: {count: rows}}]}]"
		oneRow  = `{"x": 1}` + "\n"
	)
	withField := func(expression string) string {
		return strings.Replace(counted, "files: rows", "files: rows, fields: {x: '"+expression+"'}", 1)
	}
	aliases := "a0: &a0 [x, x]\n" + numbered("a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n", 80)
	manyRows := numbered(`{"x": %d, "y": %d}`+"\n", 120_000)

	for name, study := range map[string]struct{ definition, rows string }{
		"nested JSON":       {counted, `{"x": 1, "y": ` + strings.Repeat("[", 5_000_000)},
		"one endless row":   {counted, bomb(t, `{"x": 1, "y": "`, 'a', 4096)},
		"endless blanks":    {counted, bomb(t, oneRow, '\n', 4096)},
		"an endless cell":   {counted, bomb(t, "x,y\n1,\"", 'a', 4096)},
		"nested YAML":       {head + "tags: " + strings.Repeat("[", 500_000), oneRow},
		"indented YAML":     {head + "tags:\n" + strings.Repeat("- ", 200_000) + "x", oneRow},
		"YAML aliases":      {head + aliases, oneRow},
		"costly expression": {withField("sum(1..100000, sum(1..100000, #))"), oneRow},
		"growing text":      {withField(`len(repeat(repeat("a", 1000000), 1000000))`), oneRow},
		"marks in a chart":  {counted + chart, manyRows},
		"cells in a table":  {counted + table, manyRows},
	} {
		t.Run(name, func(t *testing.T) {
			content := testenv.Files(t, map[string]string{
				"studies/s/study.yaml": study.definition,
				"studies/s/rows":       study.rows,
			})
			cmd := exec.Command(os.Args[0], "check", "--content", content)
			cmd.Env = append(os.Environ(), faultVariable+"=capped")
			said, _ := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() != exitBadInput || !refusal.Match(said) {
				t.Errorf("%v: %.600s", cmd.ProcessState, said)
			}
			t.Logf("%v of CPU", cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		})
	}
}
