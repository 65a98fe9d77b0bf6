edition: 2
title: S
date: 2026-12-25
question: "How does the pass rate differ by folder?"
answer: "The pass rate was {{pass-rate-a}} for a, {{pass-rate-b}} for b and {{pass-rate-c}} for c."
description: "Pass rate by folder, recounted from {{attempts}} attempts."
hero: [pass-rate-a, pass-rate-b, pass-rate-c]
method:
  - "Tasks were attempted more than once. Repeats of a task are not independent, so intervals are clustered by task."

sources:
  - {id: runs, kind: run, title: Benchmark runs} # add its url and license

data:
  attempts:
    files: raw/lb.json
    rows: "leaderboards.*.results.*.per_instance_details.{task}"
    fields:
      folder: outer.folder
    design: {task: task, condition: folder, repeats: 2}
    publish: fields # just those that figures use; raw adds the files, none withholds all

measures:
  pass-rate: {rate: resolved, cluster: task, polarity: higher}
  cost: {mean: cost, cluster: task, unit: usd, polarity: lower}

stats:
  - {id: pass-rate-a, label: "Pass rate: a", measure: pass-rate, where: {folder: a}}
  - {id: pass-rate-b, label: "Pass rate: b", measure: pass-rate, where: {folder: b}}
  - {id: pass-rate-c, label: "Pass rate: c", measure: pass-rate, where: {folder: c}}
  - {id: attempts, label: Attempts, measure: {count: rows}}
  - {id: tasks, label: Tasks, measure: {distinct: task}}

charts:
  - {id: pass-rate-chart, title: Pass rate by folder, kind: dot-range, measure: pass-rate, by: folder}
  - {id: cost-chart, title: Mean cost by folder, kind: bar, measure: cost, by: folder}

tables:
  - id: summary
    title: Results by folder
    by: [folder]
    columns:
      - {key: n-attempts, label: Attempts, measure: {count: rows}}
      - {key: pass-rate, label: Pass rate, measure: pass-rate}
      - {label: pass@2 (any), measure: {passAt: resolved, k: 2}}
      - {label: pass^2 (all), measure: {passAll: resolved, k: 2}}
      - {key: cost, label: Mean cost, measure: cost}
