title: Two prompts, reconstructed
date: 2026-02-01
tags: [prompts]
hero: [passed]
sources:
  - {id: totals, title: Published totals, kind: reconstruction}
data:
  runs: {files: raw/runs.csv}
stats:
  - {id: passed, label: Passed, measure: {rate: ok}}
charts:
  - {id: by-prompt, title: Pass rate, kind: bar, measure: {rate: ok}, by: prompt}
