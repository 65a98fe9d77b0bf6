# Made-up rows, with labels that look like code or are hard to fit.
title: &text "</script><img src=x onerror=alert(1)> % {of} $ & a_title_with_no_space_in_which_to_break"
description: *text
question: *text
answer: *text
date: 2025-12-01
tags: [*text]
method: [*text]
caveats: [*text]
hero: [passed]
sources:
  - {id: runs, title: *text, kind: run, note: *text}
data:
  runs: {files: "raw/*.jsonl", publish: raw}
stats:
  - {id: passed, label: *text, note: *text, measure: {rate: ok}}
charts:
  - {id: names, title: *text, subtitle: *text, note: *text, kind: dot-range, measure: {rate: ok}, by: name}
  - {id: series, title: Series, kind: stacked-bar, measure: {count: rows}, by: ok, series: name}
tables:
  - id: names
    title: *text
    by: name
    columns:
      - {key: passed, label: *text, measure: {rate: ok}}
  - id: rows
    title: Rows
    columns:
      - {key: name, label: Name, field: name}
      - {key: ok, label: Passed, field: ok}
planned: [*text]
