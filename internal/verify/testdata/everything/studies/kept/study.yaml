# Made-up rows that are not published.
title: Rows withheld
date: 2026-01-05
data: {runs: {files: raw/runs.csv, publish: none}}
hero: [passed]
stats: [{id: passed, label: Passed, measure: {rate: passed}}]
