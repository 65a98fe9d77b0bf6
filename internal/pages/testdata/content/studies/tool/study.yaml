# Made-up rows. Of 24 attempts on each side, 6 pass without the tool and 15 with it. Two more ended in an error.
title: Does the tool help?
description: "{{attempts}} made-up attempts at six tasks."
question: Do more attempts pass with the tool?
answer: With it {{with}} passed, and without it {{without.value}}.
date: 2026-03-01
updated: 2026-03-09
tags: [tools, two words]
method: [Each task ran four times on each side.]
caveats: [The rows are made up.]
related: [made-up, absent]
hero: [without, with]
sources:
  - {id: runs, title: Runs of the tool, kind: run, url: "https://example.org/runs", license: MIT}
  - {id: post, title: A post about the tool, kind: citation}
data:
  runs:
    files: raw/runs.csv
    key: [task, condition, rep]
    publish: raw
    design: {task: task, condition: condition, repeat: rep, repeats: 5}
    exclude:
      - {when: error, reason: The attempt ended in an error}
labels:
  condition: {plain: No tool, tool: The tool}
measures:
  passed: {rate: passed}
  tokens: {median: tokens, unit: tokens}
stats:
  - {id: attempts, label: Attempts, measure: {count: rows}, expect: 48}
  - {id: without, label: Passed without the tool, measure: passed, where: {condition: plain}}
  - {id: with, label: Passed with the tool, measure: passed, where: {condition: tool}, expect: {value: 70%, disputed: The post left out a task.}}
  - {id: first, label: Tokens of the first attempt, measure: tokens, where: {task: task-1, condition: plain, rep: 1}}
  - {id: quoted, label: Score in the post, quoted: 0.700, unit: score, source: post, note: No rows came with it.}
charts:
  - {id: passed, title: Pass rate, subtitle: "Over {{attempts}} attempts", kind: dot-range, measure: passed, by: condition, highlight: {condition: tool}}
  - {id: tokens, title: Median tokens, kind: bar, measure: tokens, by: task, polarity: lower}
  - {id: by-task, title: Pass rate by task, kind: grouped-bar, measure: passed, by: task, series: condition}
  - {id: outcomes, title: Outcomes, kind: stacked-bar, measure: {count: rows}, by: condition, series: passed}
  - {id: by-repeat, title: Pass rate by repeat, kind: line, measure: passed, by: rep, series: condition}
tables:
  - id: grid
    title: Passes by task
    by: task
    total: true
    columns:
      - {across: condition, measure: {count: passed}}
  - id: summary
    title: Both sides
    by: condition
    columns:
      - {key: passed, label: Passed, measure: passed, show: fraction}
      - {key: tokens, label: Tokens, measure: tokens}
comparisons:
  - {id: helps, title: "Pass rate, the tool against none", measure: passed, where: {condition: tool}, versus: {condition: plain}, claim: higher}
  - {id: costs, title: "Tokens, the tool against none", measure: tokens, where: {condition: tool}, versus: {condition: plain}}
acknowledge:
  - {code: short-cell, reason: The fifth round was stopped early.}
errata:
  - {date: 2026-03-09, note: Two errored attempts had been counted.}
withdrawn:
  - {claim: The tool saves tokens., reason: The tasks disagree.}
planned: [A second model.]
