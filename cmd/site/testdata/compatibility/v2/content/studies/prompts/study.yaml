edition: 2
title: A short prompt against a long one
date: 2026-12-01
updated: 2026-12-08
question: Does the short prompt save tokens, and does it pass as often?
answer: It used {{tokens.size}} fewer tokens on average, and passed {{short}} of its attempts.
hero: [short]
related: [board]
sources:
  - {id: runs, kind: reconstruction, title: Made-up rows}
stats:
  - {id: short, label: Passed with the short prompt, measure: {rate: passed}, where: {prompt: short}}
comparisons:
  - id: tokens
    title: Tokens, short against long
    measure: {mean: tokens, unit: tokens, polarity: lower}
    where: {prompt: short}
    versus: {prompt: long}
    claim: lower
  - id: passes
    title: Pass rate, short against long
    measure: {rate: passed, polarity: higher}
    where: {prompt: short}
    versus: {prompt: long}
    claim: not-worse
    margin: 20 points
data:
  runs:
    files: raw/prompts.csv
    publish: raw
    design: {task: task, condition: prompt, repeat: trial}
    exclude:
      - {when: task == "t06", reason: The task's repository held its answer}
errata:
  - date: 2026-12-08
    note: One task gave its answer away, and is now left out. The pass rate is {{short}}.
