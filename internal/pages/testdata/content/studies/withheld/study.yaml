# Made-up rows.
title: Two prompts, rows withheld
date: 2026-01-01
tags: [prompts]
data:
  runs: {files: raw/runs.csv, publish: none}
stats:
  - {id: passed, label: Passed, measure: {rate: ok}}
