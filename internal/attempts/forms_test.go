package attempts

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/recount/recount/internal/scalar"
)

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const (
		lines = "{\"m\":\"Café\",\"ok\":true,\"n\":1234,\"c\":0.5}\n{\"m\":\"b\",\"ok\":false,\"n\":7,\"c\":null}\n"
		table = "m,ok,n,c\nCafé,true,1234,0.5\nb,false,7,\n"
		want  = `"Café" true 1234 0.5 | "b" false 7 null`
	)
	forms := map[string]string{
		"pretty objects":  strings.NewReplacer("{", "{\n  ", ",", ",\n  ", "}", "\n}").Replace(lines),
		"no line breaks":  strings.ReplaceAll(lines, "\n", ""),
		"joined BOMs":     strings.ReplaceAll(lines, "{", "\ufeff{"),
		"NaN":             strings.ReplaceAll(lines, "null", "NaN"),
		"escapes":         strings.NewReplacer("é", `\u00e9`, `"ok"`, `"\u006fk"`).Replace(lines),
		"semicolons":      "m;ok;n;c\nCafé;TRUE;1.234;0,5\nb;FALSE;7;\n",
		"spaced thousand": "m;ok;n;c\nCafé;True;1\u00a0234;0,50\nb;False;7;\n",
		"thousands":       "m,ok,n,c\nCafé,true,\"1,234\",0.5\nb,no,7,nan\n",
		"tabs":            strings.ReplaceAll(table, ",", "\t"),
		"sep=":            "sep=|\n" + strings.ReplaceAll(table, ",", "|"),
		"title":           "Results, March\n\n" + table,
		"padded title":    "Results,,,\nExported,today,,\n,,,\n" + table,
		"empty rows":      strings.ReplaceAll(table, "\n", "\n,,,\n"),
		"padded cells":    strings.ReplaceAll(strings.Replace(table, "Café", `"Café"`, 1), ",", " , "),
		"trailing commas": strings.ReplaceAll(table, "\n", ",\n"),
		"index column":    ",m,ok,n,c\n0,Café,true,1234.0,0.5\n1,b,false,7.0,\n",
		"second header":   strings.Replace(table, "\nb", "\nm,ok,n,c\nb", 1),
		"capitals":        strings.Replace(table, "m,ok,n,c", "M,OK,N,C", 1),
		"CR":              strings.ReplaceAll(table, "\n", "\r"),
	}
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	unmarkedUTF16BE := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	zstdEncoder := must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)))
	for kind, text := range map[string]string{"JSONL": lines, "CSV": table} {
		forms[kind] = text
		forms[kind+" BOM"] = "\ufeff" + text
		forms[kind+" CRLF"] = strings.ReplaceAll(text, "\n", "\r\n")
		forms[kind+" blank lines"] = "\n" + strings.ReplaceAll(text, "\n", "\n \n")
		forms[kind+" no last newline"] = strings.TrimSpace(text)
		forms[kind+" Windows-1252"] = must(charmap.Windows1252.NewEncoder().String(text))
		forms[kind+" UTF-16"] = must(utf16.NewEncoder().String(text))
		forms[kind+" unmarked UTF-16BE"] = must(unmarkedUTF16BE.NewEncoder().String(text))
		forms[kind+" gzip of UTF-16"] = gzipped(forms[kind+" UTF-16"])
		forms[kind+" zstd"] = string(zstdEncoder.EncodeAll([]byte(text), nil))
	}
	for name, text := range forms {
		t.Run(name, func(t *testing.T) {
			set := study{
				files: one(text),
				needs: "m,ok,n,c",
			}.mustLoad(t)
			if got := dump(set.Rows, "m,ok,n,c"); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestDecimalSettlesAmbiguity(t *testing.T) {
	for decimal, want := range map[string]string{"point": "1234 | 1.234", "comma": "1.234 | 1234"} {
		set := study{
			files: one("m;n\nx;1,234\ny;1.234\n"),
			data:  `"decimal":"` + decimal + `"`,
			needs: "n",
		}.mustLoad(t)
		if got := dump(set.Rows, "n"); got != want {
			t.Errorf("%s gives %s, want %s", decimal, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		cells, typed string
		value, want  scalar.Value
		ok           bool
	}{
		{"1.2 1.10", "1.10", scalar.OfNumber(1.1), scalar.OfText("1.10"), true},
		{"4.10 4.9", "4.1", scalar.OfNumber(4.1), scalar.Value{}, false},
		{"4.1 x", "4.10", scalar.OfNumber(4.1), scalar.Value{}, false},
		{"4.1 4.9", "4.10", scalar.OfText("4.10"), scalar.Value{}, false},
		{"1.5 2", "1.50", scalar.OfNumber(1.5), scalar.OfNumber(1.5), true},
		{"12e3 x", "12000", scalar.OfText("12000"), scalar.Value{}, false},
		{"2.0 x", "2", scalar.OfNumber(2), scalar.OfText("2.0"), true},
		{"1 2", "2.0", scalar.OfNumber(2), scalar.OfNumber(2), true},
		{"yes no", "true", scalar.OfBool(true), scalar.OfText("yes"), true},
		{"true false", "0", scalar.OfNumber(0), scalar.OfBool(false), true},
		{"1 nan", "null", scalar.Value{}, scalar.Value{}, true},
		{"Cafe\u0301 x", "Caf\u00e9", scalar.OfText("Caf\u00e9"), scalar.OfText("Cafe\u0301"), true},
		{"1 2", "null", scalar.Value{}, scalar.Value{}, false},
		{"9007199254740993", "9007199254740992", scalar.OfNumber(1 << 53), scalar.Value{}, false},
	} {
		column := study{
			files: one("v\n" + strings.ReplaceAll(c.cells, " ", "\n")),
			needs: "v",
		}.mustLoad(t).Rows.Column("v")
		if got, ok := column.Match(c.typed, c.value); got != c.want || ok != c.ok {
			t.Errorf("%s in %s is %v, %t", c.typed, c.cells, got, ok)
		}
	}
}

func TestNumbersAndLevels(t *testing.T) {
	rows := study{files: one("id,a,b\n1,2,5\n2,,\n3,x,5\n4,2,1\n"), needs: "a,b"}.mustLoad(t).Rows
	for name, want := range map[string]string{
		"a": "[2 NaN NaN 2] 2 [0 1 2 0] [2 (missing) x]",
		"b": "[5 NaN 5 1] -1 [0 1 0 2] [5 (missing) 1]",
	} {
		numbers, bad := rows.Column(name).Numbers()
		codes, levels := rows.Column(name).Levels()
		if got := fmt.Sprint(numbers, bad, codes, levels); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if rows.Column("c") != nil {
		t.Error("a column that was not asked for is there")
	}
}
