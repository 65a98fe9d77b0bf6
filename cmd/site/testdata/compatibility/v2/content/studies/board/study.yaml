edition: 2
title: Made-up models on 24 tasks
date: 2026-12-01
updated: 2026-12-08
question: Which model passes the most tasks?
answer: "{{board.summary}}"
grows: [model]
sources:
  - {id: runs, kind: reconstruction, title: Made-up rows}
data:
  runs:
    files: raw/*.csv
    key: [model, task]
    design: {task: task, condition: model}
  entries:
    files: entries.csv
    key: [model]
measures:
  passed: {rate: passed, polarity: higher}
  cost: {mean: cost_usd, unit: usd, polarity: lower}
  costOfPass: {formula: cost / passed, unit: usd, polarity: lower}
leaderboards:
  - id: board
    title: Tasks passed
    data: runs
    by: model
    rank: passed
    columns: [cost, costOfPass]
    filters: [maker]
    breakdown: [category]
    reported: {data: entries, value: score_pct, scale: 100}
charts:
  - id: value
    title: Passes against cost
    kind: scatter
    data: runs
    by: model
    x: {measure: cost, scale: log}
    y: {measure: passed}
    frontier: true
  - {id: grid, title: Passed by category, kind: heatmap, data: runs, by: model, across: category, measure: passed}
tables:
  - id: average
    title: Each category counts the same
    data: runs
    by: model
    columns:
      - {label: Average, measure: {rate: passed, macro: category}}
