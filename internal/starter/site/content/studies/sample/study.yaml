# yaml-language-server: $schema=../../../study.schema.json
# A sample with made-up rows. Delete this folder once you have a study of your own: `site new --slug NAME FILE`.
title: "Sample with made-up rows: two prompts"
date: 2026-12-01
description: What a study looks like. No model was run.
question: Does a detailed prompt pass more tasks than a short one?
answer: In these made-up rows, the detailed prompt passed {{detailed}} of attempts and the short one {{short}}.
hero: [detailed, short]
caveats:
  - The rows are made up. No model was run, and nothing here says anything about prompts.

sources:
  - {id: made-up, kind: reconstruction, title: Made-up rows for the sample}

data:
  attempts:
    files: raw/runs.csv
    key: [prompt, task, repeat] # one attempt; a second row for it is an error
    design: {task: task, condition: prompt, repeat: repeat, repeats: 3}

labels:
  prompt: {short: Short prompt, detailed: Detailed prompt}

measures:
  pass-rate: {rate: passed, cluster: task, polarity: higher} # repeats of a task are not independent
  cost: {mean: cost_usd, cluster: task, unit: usd, polarity: lower}

stats:
  - {id: detailed, label: Passed with the detailed prompt, measure: pass-rate, where: {prompt: detailed}}
  - {id: short, label: Passed with the short prompt, measure: pass-rate, where: {prompt: short}}

charts:
  - {id: pass-rate, title: Pass rate by prompt, kind: dot-range, measure: pass-rate, by: prompt}
  - {id: cost, title: Mean cost of an attempt, kind: bar, measure: cost, by: prompt}

tables:
  - id: by-task
    title: Passes on each task
    by: task
    columns:
      - {across: prompt, measure: {rate: passed, interval: none}, show: fraction}

comparisons:
  - id: detailed-vs-short
    title: Pass rate, detailed against short
    measure: pass-rate
    where: {prompt: detailed}
    versus: {prompt: short}
