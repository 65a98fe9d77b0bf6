package attempts

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/recount/recount/internal/formats"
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
	for kind, text := range map[string]string{"JSONL": lines, "CSV": table} {
		forms[kind] = text
		forms[kind+" BOM"] = "\ufeff" + text
		forms[kind+" CRLF"] = strings.ReplaceAll(text, "\n", "\r\n")
		forms[kind+" blank lines"] = "\n" + strings.ReplaceAll(text, "\n", "\n \n")
		forms[kind+" no last newline"] = strings.TrimSpace(text)
		forms[kind+" Windows-1252"] = must(charmap.Windows1252.NewEncoder().String(text))
		forms[kind+" UTF-16"] = must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		forms[kind+" bare UTF-16BE"] = must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text))
		forms[kind+" gzip of UTF-16"] = gzipped(forms[kind+" UTF-16"])
		forms[kind+" zstd"] = string(must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))).EncodeAll([]byte(text), nil))
	}
	for name, text := range forms {
		t.Run(name, func(t *testing.T) {
			if got := dump(study{one(text), ``, "m,ok,n,c"}.mustLoad(t).Rows, "m,ok,n,c"); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestDecimalSettlesAmbiguity(t *testing.T) {
	for decimal, want := range map[string]string{"point": "1234 | 1.234", "comma": "1.234 | 1234"} {
		if got := dump(study{one("m;n\nx;1,234\ny;1.234\n"), `"decimal":"` + decimal + `"`, "n"}.mustLoad(t).Rows, "n"); got != want {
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
		column := study{one("v\n" + strings.ReplaceAll(c.cells, " ", "\n")), ``, "v"}.mustLoad(t).Rows.Column("v")
		if got, ok := column.Match(c.typed, c.value); got != c.want || ok != c.ok {
			t.Errorf("%s in %s is %v, %t", c.typed, c.cells, got, ok)
		}
	}
}

func TestNumbersAndLevels(t *testing.T) {
	rows := study{one("id,a,b\n1,2,5\n2,,\n3,x,5\n4,2,1\n"), ``, "a,b"}.mustLoad(t).Rows
	for name, want := range map[string]string{"a": "[2 NaN NaN 2] 2 [0 1 2 0] [2 (missing) x]", "b": "[5 NaN 5 1] -1 [0 1 0 2] [5 (missing) 1]"} {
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

// attempt has inner objects that begin as a row does, and text that looks like a boundary, to mislead each guess at where to cut.
type attempt struct {
	ID    int       `json:"id"`
	Label string    `json:"label"`
	OK    bool      `json:"ok"`
	Cost  *float64  `json:"cost"`
	Inner []attempt `json:"inner,omitempty"`
}

func randomAttempts(random *rand.Rand) (rows []attempt, want string) {
	labels := []string{"a", "é€😀", "x,y", `say "hi"`, "two\nlines", "\n{\"id\":1},{\"id\":!", strings.Repeat("long", 99)}
	var lines []string
	for id := range 150 {
		row := attempt{ID: id, Label: "l" + labels[random.IntN(len(labels))], OK: random.IntN(2) == 0, Inner: make([]attempt, random.IntN(4))}
		if random.IntN(5) > 0 {
			row.Cost = new(random.Float64() * 100)
		}
		rows, lines = append(rows, row), append(lines, fmt.Sprintf("%d %s %t %s", id, must(json.Marshal(row.Label)), row.OK, must(json.Marshal(row.Cost))))
	}
	return rows, strings.Join(lines, " | ")
}

var encoders = map[string]func(rows []attempt) string{
	"array":      func(rows []attempt) string { return string(must(json.Marshal(rows))) },
	"flat array": func(rows []attempt) string { return string(must(json.MarshalIndent(rows, "", ""))) },
	"inside": func(rows []attempt) string {
		return `{"n":12345,"a":{"b":` + string(must(json.MarshalIndent(rows, "", " "))) + `,"c":[{"id":0},{"id":1}]}}`
	},
	"lines": func(rows []attempt) string { return each(rows, json.Marshal) },
	"flat objects": func(rows []attempt) string {
		return each(rows, func(v any) ([]byte, error) { return json.MarshalIndent(v, "", "") })
	},
	"csv": func(rows []attempt) string {
		var out strings.Builder
		records := [][]string{{"id", "label", "ok", "cost"}}
		for _, row := range rows {
			records = append(records, []string{fmt.Sprint(row.ID), row.Label, fmt.Sprint(row.OK), strings.TrimPrefix(string(must(json.Marshal(row.Cost))), "null")})
		}
		_ = csv.NewWriter(&out).WriteAll(records)
		return out.String()
	},
}

func each(rows []attempt, marshal func(any) ([]byte, error)) (text string) {
	for _, row := range rows {
		text += string(must(marshal(row))) + "\n"
	}
	return text
}

// TestDamagedFilesReadTheSameInChunks is FuzzLoad's property on seeded damage, so that every test run covers broken input.
func TestDamagedFilesReadTheSameInChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	splinters := []string{"", "\"", "\n", "\n{", "}", "]", "[", ",", "\\", "\r", "é", "\xe9", "\ufeff", "1", " "}
	for _, name := range slices.Sorted(maps.Keys(encoders)) {
		for _, data := range []string{``, `"cutShort":"skip"`, `"rows":"a.b"`, `"rows":"a.b","cutShort":"skip"`, `"rows":"*.inner"`} {
			rows, _ := randomAttempts(random)
			req, clean := study{one(""), data, "id"}.request(t), encoders[name](rows[:8])
			for range 12 {
				text := clean[:len(clean)-random.IntN(2)*random.IntN(40)]
				for range random.IntN(3) {
					at := random.IntN(len(text))
					text = text[:at] + splinters[random.IntN(len(splinters))] + text[at+random.IntN(2):]
				}
				if err := os.WriteFile(filepath.Join(req.Dir, "raw", "a"), []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
				whole := describe(t, req, formats.Limits{Threads: 1, Head: 64, Chunk: 1 << 16, Row: 1 << 20}, "id")
				if got := describe(t, req, formats.Limits{Threads: 3, Head: 64, Chunk: 20 + random.IntN(400), Row: 1 << 20}, "id"); got != whole {
					t.Fatalf("%s: %q in chunks:\n%s\nwhole:\n%s", data, text, got, whole)
				}
			}
		}
	}
}

func TestFormatFilesChunksAndThreadsChangeNothing(t *testing.T) {
	const needs = "id,label,ok,cost"
	for seed := range uint64(8) {
		for name, encode := range encoders {
			random := rand.New(rand.NewPCG(seed, 1))
			rows, want := randomAttempts(random)
			s := study{files: files{}, needs: needs}
			if name == "inside" {
				s.data = `"rows":"a.b"`
			}
			for part := range slices.Chunk(rows, []int{150, 60, 2}[seed%3]) {
				s.files[fmt.Sprintf("raw/%03d", part[0].ID)] = encode(part)
			}
			req := s.request(t)
			plain := describe(t, req, formats.Limits{Threads: 1, Head: 1 << 20, Chunk: 1 << 20, Row: 1 << 20}, needs)
			if !strings.HasPrefix(plain, want+"\n") {
				t.Fatalf("seed %d, %s: got\n%s\nwant\n%s", seed, name, plain, want)
			}
			for _, chunk := range []int{1 + random.IntN(50), 200 + random.IntN(3000)} {
				if sizes := (formats.Limits{Threads: 1 + random.IntN(4), Head: 1500, Chunk: chunk, Row: 1 << 20}); describe(t, req, sizes, needs) != plain {
					t.Fatalf("seed %d, %s: %+v changes the result", seed, name, sizes)
				}
			}
		}
	}
}

// describe is all that a load gave, but for hints, which may look past a fault.
func describe(t *testing.T, req Request, sizes formats.Limits, needs string) string {
	sets, faults := load(t.Context(), req, sizes)
	var out strings.Builder
	if set := sets["runs"]; set != nil && !set.Faulty {
		fmt.Fprintln(&out, dump(set.Rows, needs))
		fmt.Fprintln(&out, set.Rows.origins, set.Files, set.Notes, set.Identical)
	}
	for _, fault := range faults {
		fmt.Fprintln(&out, fault.Pos, fault.Message)
	}
	return out.String()
}

// FuzzLoad holds any bytes to one result, whether read whole or in small chunks on several threads.
func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		"{\"a\":1}\n{\"a\":2,\"r\":[{\"a\":3}]}\n{\"a\":\"x\"}\n{\"a\":1}\n{\"a\":[}\n{\"a\":",
		`[{"a":1},{"a":true,"b":[{"a":1},{"a":2}]},{"a":null},{"a":1},{"a":12345}]`,
		"{\"x\":12345678901234567890,\n\"r\":[{\"a\":1},\n{\"a\":2},{\"a\":3},{\"a\":4}],\"y\":1}",
		"Title\na;b\n1,5;\"x\n\"\"y\"\n;\n1.234;é\n2;3\n4;5\n", "sep=,\ra,b\r1,2\r3", "\xff\xfea\x00\n\x001\x00",
	} {
		for mode := range uint8(6) {
			f.Add([]byte(seed), mode*41)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, mode uint8) {
		req := study{one(string(data)), []string{``, `"rows":"r"`, `"cutShort":"skip"`, `"rows":"*.b"`}[mode%4], "a"}.request(t)
		whole := describe(t, req, formats.Limits{Threads: 1, Head: 24, Chunk: 1 << 16, Row: 1 << 20}, "a")
		if got := describe(t, req, formats.Limits{Threads: 2, Head: 24, Chunk: 1 + int(mode/4), Row: 1 << 20}, "a"); got != whole {
			t.Errorf("in chunks:\n%s\nwhole:\n%s", got, whole)
		}
	})
}
