package attempts

import (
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

	"github.com/recount/recount/internal/formats"
)

// limits allows rows of 1 MiB.
func limits(threads, head, chunk int) formats.Limits {
	return formats.Limits{Threads: threads, Head: head, Chunk: chunk, Row: 1 << 20}
}

// attempt has inner objects that begin as a row does, and text that looks like a boundary, to mislead each guess at
// where to cut.
type attempt struct {
	ID    int       `json:"id"`
	Label string    `json:"label"`
	OK    bool      `json:"ok"`
	Cost  *float64  `json:"cost"`
	Inner []attempt `json:"inner,omitempty"`
}

func randomAttempts(random *rand.Rand) (rows []attempt, want string) {
	labels := []string{
		"a", "é€😀", "x,y", `say "hi"`, "two\nlines", "\n{\"id\":1},{\"id\":!", strings.Repeat("long", 99),
	}
	var lines []string
	for id := range 150 {
		row := attempt{
			ID:    id,
			Label: "l" + labels[random.IntN(len(labels))],
			OK:    random.IntN(2) == 0,
			Inner: make([]attempt, random.IntN(4)),
		}
		if random.IntN(5) > 0 {
			row.Cost = new(random.Float64() * 100)
		}
		rows = append(rows, row)
		label := must(json.Marshal(row.Label))
		cost := must(json.Marshal(row.Cost))
		lines = append(lines, fmt.Sprintf("%d %s %t %s", id, label, row.OK, cost))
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
			cost := strings.TrimPrefix(string(must(json.Marshal(row.Cost))), "null")
			records = append(records, []string{fmt.Sprint(row.ID), row.Label, fmt.Sprint(row.OK), cost})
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

// TestDamagedFilesReadTheSameInChunks is FuzzLoad's property on seeded damage, so that every test run covers broken
// input.
func TestDamagedFilesReadTheSameInChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	splinters := []string{"", "\"", "\n", "\n{", "}", "]", "[", ",", "\\", "\r", "é", "\xe9", "\ufeff", "1", " "}
	settings := []string{``, `"cutShort":"skip"`, `"rows":"a.b"`, `"rows":"a.b","cutShort":"skip"`, `"rows":"*.inner"`}
	for _, name := range slices.Sorted(maps.Keys(encoders)) {
		for _, data := range settings {
			rows, _ := randomAttempts(random)
			req := study{files: one(""), data: data, needs: "id"}.request(t)
			clean := encoders[name](rows[:8])
			for range 12 {
				text := clean[:len(clean)-random.IntN(2)*random.IntN(40)]
				for range random.IntN(3) {
					at := random.IntN(len(text))
					text = text[:at] + splinters[random.IntN(len(splinters))] + text[at+random.IntN(2):]
				}
				if err := os.WriteFile(filepath.Join(req.Dir, "raw", "a"), []byte(text), 0o644); err != nil {
					t.Fatal(err)
				}
				whole := describe(t, req, limits(1, 64, 1<<16), "id")
				if got := describe(t, req, limits(3, 64, 20+random.IntN(400)), "id"); got != whole {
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
			plain := describe(t, req, limits(1, 1<<20, 1<<20), needs)
			if !strings.HasPrefix(plain, want+"\n") {
				t.Fatalf("seed %d, %s: got\n%s\nwant\n%s", seed, name, plain, want)
			}
			for _, chunk := range []int{1 + random.IntN(50), 200 + random.IntN(3000)} {
				small := limits(1+random.IntN(4), 1500, chunk)
				if describe(t, req, small, needs) != plain {
					t.Fatalf("seed %d, %s: %+v changes the result", seed, name, small)
				}
			}
		}
	}
}

// describe is all that a load gave, but for hints, which may look past a fault.
func describe(t *testing.T, req Request, limits formats.Limits, needs string) string {
	sets, faults := load(t.Context(), req, limits)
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
		settings := []string{``, `"rows":"r"`, `"cutShort":"skip"`, `"rows":"*.b"`}
		req := study{files: one(string(data)), data: settings[mode%4], needs: "a"}.request(t)
		whole := describe(t, req, limits(1, 24, 1<<16), "a")
		if got := describe(t, req, limits(2, 24, 1+int(mode/4)), "a"); got != whole {
			t.Errorf("in chunks:\n%s\nwhole:\n%s", got, whole)
		}
	})
}
