# Made-up rows, in a study with one of everything that a page can print.
title: Trial of 2 models
description: "{{attempts}} made-up attempts, of which {{new.value}} pass with the new model."
question: Does version 2 pass more often?
answer: The new model passed {{new}}, {{helps.size}} more than the old.
date: 2026-03-01
updated: 2026-03-09
method: ["Each task ran twice, for {{attempts}} attempts."]
caveats: ["There are only {{attempts}} rows."]
related: [cited]
hero: [new, attempts]
sources: [{id: runs, title: Made-up runs, kind: run, note: From 1 machine.}]
data:
  runs:
    files: raw/runs.csv
    key: [task, model, rep]
    publish: raw
    design: {task: task, condition: model, repeat: rep, repeats: 3}
    exclude: [{when: error, reason: The attempt ended in an error}]
labels:
  model: {old: Old, new: New}
measures:
  passed: {rate: passed, polarity: higher}
  cost: {mean: cost, unit: usd, polarity: lower}
stats:
  - {id: attempts, label: Attempts, measure: {count: rows}, expect: 12}
  - id: new
    label: Passed with the new model
    note: "Of {{attempts}} attempts in all."
    measure: passed
    where: {model: new}
    expect: {value: 70%, disputed: The post left out 1 task.}
charts:
  - {id: passed, title: Pass rate, subtitle: "Over {{attempts}} attempts", kind: dot-range, measure: passed, by: model}
  - {id: outcomes, title: Outcomes, kind: stacked-bar, measure: {count: rows}, by: model, series: passed}
  - {id: by-repeat, title: Cost by repeat, note: "All {{attempts}}.", kind: line, measure: cost, by: rep}
tables:
  - id: grid
    title: Passes by task
    by: task
    total: true
    columns: [{key: size, label: Size, field: size}, {across: model, measure: {count: passed}, show: fraction}]
  - id: rows
    title: The first task
    where: {task: a, rep: 1}
    columns: [model, {key: cost, label: Cost, field: cost, unit: usd}]
comparisons:
  - {id: helps, title: Passing, measure: passed, where: {model: new}, versus: {model: old}}
  - {id: costs, title: Cost, measure: cost, over: attempts, where: {model: old}, versus: {model: new}, claim: lower}
acknowledge: [{code: short-cell, reason: Round 3 was stopped early.}]
errata: [{date: 2026-03-09, note: The 1 errored attempt had been counted.}]
withdrawn: [{claim: It is 3 times as good., reason: That rested on 1 task.}]
planned: [Another 20 tasks.]
