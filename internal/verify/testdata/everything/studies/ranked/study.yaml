# Made-up rows, in a study with a leaderboard and every kind of plot.
edition: 2
title: Four models ranked
question: Which is best?
answer: "{{board.summary}} It solved {{board.first.score}}."
date: 2026-03-02
data:
  runs: {files: raw/runs.csv, design: {task: task, condition: model}}
  entries: {files: raw/entries.csv}
labels:
  model: {ash: Ash, birch: Birch, cedar: Cedar, elm: Elm}
measures:
  solved: {rate: ok}
  cost: {mean: cost, unit: usd}
leaderboards:
  - id: board
    title: Tasks solved
    by: model
    rank: solved
    columns:
      - cost
      - {key: se, label: Error, measure: solved, show: se}
      - {key: price, label: Price, field: price, unit: usd}
    filters: [org]
    breakdown: [size]
    reported: {data: entries, value: score, scale: 100}
charts:
  - {id: value, title: Value, kind: scatter, by: model, x: {measure: cost, scale: log}, y: solved, frontier: true}
  - {id: time, title: Over time, kind: scatter, by: model, x: {field: released}, y: solved, where: {org: north}}
  - {id: grid, title: By size, kind: heatmap, by: model, across: size, measure: solved, where: {org: north}}
  - {id: budget, title: By budget, kind: line, measure: solved, upTo: {steps: [5, 20]}, where: {model: ash}}
comparisons:
  - {id: ahead, title: Ahead, measure: solved, where: {model: birch, size: small}, versus: {model: ash}}
