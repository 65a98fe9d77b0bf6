package verify

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// entrantNames has digits, markup, a formula's first sign, the words that join names, and values that are not text.
var entrantNames = []any{
	"gpt-5.2", 7, "<b>A & B</b>", "=cmd: 1", "模型 二", "C and D, 2", true, 2.5,
	"a-very-long-name-that-no-picture-has-the-room-to-print-in-full-0123456789-0123456789-0123456789",
}

// wholeEntrant gives every field and filter something to name.
var wholeEntrant = object{"org": "north", "params": 8, "released": "2024-01-02", "logs": "https://example.org"}

// entrant makes the fields that are the same in all of an entrant's rows.
func (d dice) entrant(name any) object {
	return object{
		"model":    name,
		"org":      pick[any](d, "north", "south 2", "", nil),
		"open":     pick(d, true, false),
		"params":   pick[any](d, 0, 0.004, 7.5, 70, "1200", nil),
		"released": pick[any](d, "2026-03-14", "2025-11", "2025-12-01T23:30:00-08:00", "2026-03-14 09:00", nil),
		"logs":     pick[any](d, "https://www.example.org/1?a=2&b", "http://logs3.example.org:8080", "", nil),
	}
}

// boardRows makes entrants that tie, that lack tasks, and that lack every outcome. The first is whole.
func (d dice) boardRows(t *testing.T) (runs, entries string) {
	maker := rowMaker{dice: d, scoreSize: pick(d, 1e-4, 1, 1e6), scoreSteps: pick(d, 1.0, 1e6)}
	tasks := pick(d, 4, 12, 40)
	repeats := pick(d, 1, 2, 3)
	withRows := pick(d, 1, 2, 3, 6, len(entrantNames))
	var runLines, entryLines strings.Builder
	for i, name := range entrantNames {
		entrant := d.entrant(name)
		if i == 0 {
			maps.Copy(entrant, wholeEntrant)
		}
		if i >= withRows {
			entrant["printed"] = pick[any](d, 50, 0, "72.4%", "21/29", 99.95)
			entryLines.WriteString(toJSON(t, entrant) + "\n")
			continue
		}

		maker.passChance = pick(d, 0, 0.3, 0.7, 1, 1)
		maker.absentRows = min(float64(i), pick(d, 0, 0, 0, 0.1, 0.7))
		maker.absentValues = min(float64(i), pick(d, 0, 0, 0, 0.1, 1))
		for attempt := range tasks * repeats {
			if attempt > 0 && d.Float64() < maker.absentRows {
				continue
			}
			row := maker.outcome(1)
			maker.dropValues(row)
			task := attempt / repeats
			maps.Copy(row, object{"task": task, "domain": task % 2, "size": 5 * (task % 3)})
			row["repeat"] = attempt % repeats
			maps.Copy(row, entrant)
			runLines.WriteString(toJSON(t, row) + "\n")
		}
	}
	last := d.entrant("only reported")
	last["printed"] = 12.5
	return runLines.String(), entryLines.String() + toJSON(t, last) + "\n"
}

// boards ranks by every measure.
func (d dice) boards() string {
	var out strings.Builder
	measures, _ := d.measures()
	for i, measure := range measures {
		if strings.Contains(measure, "condition") || strings.Contains(measure, "cluster: model") {
			continue
		}
		data := "runs" + pick(d, "", "", ", coverage: 0.5", ", coverage: 1")
		if !strings.Contains(measure, "pass") && !strings.Contains(measure, "formula") {
			data = pick(d, data, data, "taskless")
		}
		fmt.Fprintf(&out, "  - {id: b%d, title: B, data: %s, by: model, rank: {%s%s}%s%s%s}\n",
			i, data, measure, pick(d, "", ", polarity: lower"),
			pick(d, "", "", ", decimals: 3"),
			pick(d, "", "", ", where: {domain: 0}"),
			pick(d, "", ", columns: [{measure: average, polarity: lower}, {across: domain}]"))
	}
	return out.String()
}

func (d dice) plots() string {
	axis := func() string {
		return pick(d,
			"{measure: solved}", "{measure: average}", "{measure: each, scale: log}", "{measure: passes, scale: log}",
			"{measure: typical}", "{field: params}", "{field: params, scale: log, unit: usd, decimals: 1}",
			"{field: released}")
	}
	var out strings.Builder
	for i := range 6 {
		fmt.Fprintf(&out, "  - {id: s%d, kind: scatter, title: S, by: model, x: %s, y: %s%s%s}\n", i, axis(), axis(),
			pick(d, "", ", frontier: true", ", frontier: true"),
			pick(d, "", ", series: org", ", highlight: {org: north}"))
		fmt.Fprintf(&out, "  - {id: h%d, kind: heatmap, title: H, by: model, across: %s, measure: %s%s}\n", i,
			pick(d, "task", "size", "repeat"), pick(d, "solved", "average", "passes", "each"),
			pick(d, "", ", sort: -value"))
	}
	scale := func() string { return pick(d, "linear", "log") }
	return out.String() + `  - {id: sizes, kind: line, title: L, by: size, series: model, measure: average,
     scale: ` + scale() + `}
  - {id: budget, kind: line, title: L, series: model, measure: solved, upTo: {tokens: [5, 1000, 50000]},
     scale: ` + scale() + `}
`
}

func (d dice) boardStudy() string {
	return formulaTerms + `  solved: {rate: ok, missing: skip}
title: Made-up rows
date: 2026-12-01
answer: "{{main.summary}} So {{main.leaders}} lead, and {{main.first}} with {{main.first.score}}."
data:
  runs:
    files: raw/runs.jsonl
    publish: ` + pick(d, "raw", "fields") + `
    fields: {planned: checks ?? 5}
    design: {task: task, condition: model, repeat: repeat}
  filled: {files: raw/runs.jsonl, fill: true, design: {task: task, condition: model, repeat: repeat, repeats: 3}}
  taskless: {files: raw/runs.jsonl, fields: {planned: checks ?? 5}}
  entries: {files: raw/entries.jsonl}
labels:
  model: {7: Seven}
  size: {10: Ten}
leaderboards:
  - id: main
    title: Main
    by: model
    rank: solved
    columns:
      - each
      - {key: se, label: Error, measure: solved, show: se}
      - {key: ci, label: Range, measure: average, show: ci}
      - {key: of, label: Of, measure: solved, show: fraction}
      - {field: org}
      - {field: params, unit: count, decimals: 1}
      - {key: logs, label: Logs, link: logs}
    filters: [org, open]
    breakdown: [domain]
    reported: {data: entries, value: printed, scale: 100}
  - id: whole
    title: With absent attempts
    data: filled
    by: model
    rank: {` + pick(d, "rate: ok", "passAt: ok, k: 2") + `, macro: domain, missing: fail}
    columns: [attempts, average]
` + d.boards() + "charts:\n" + d.plots()
}

func TestBothImplementationsAgreeOnRandomBoardsAndPlots(t *testing.T) {
	site := randomSite(t, func(d dice) map[string]string {
		runs, entries := d.boardRows(t)
		return map[string]string{"raw/runs.jsonl": runs, "raw/entries.jsonl": entries, "study.yaml": d.boardStudy()}
	})
	wantWholeSiteHolds(t, site, *randomStudies)
	wantDrawn(t, site,
		"ranked", "unranked", "reported", "tied", "a tie for first past four", "no range",
		"a range, higher first", "a range, lower first", "a range without tasks", "fill", "a range on filled rows",
		"a range by macro", "a range by weight", "a range by upTo", "a range by formula", "a shown se",
		"on a frontier", "beaten on a scatter", "a point without a value", "heatmap", "line",
	)
}
