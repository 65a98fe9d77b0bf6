edition: 2
title: S
date: 2026-12-25
question: "How does the pass rate differ by model?"
answer: "The pass rate was {{pass-rate-a}} for a and {{pass-rate-b}} for b."
description: "Pass rate by model, recounted from {{attempts}} attempts."
hero: [pass-rate-a, pass-rate-b]
method:
  - "Tasks were attempted more than once. Repeats of a task are not independent, so intervals are clustered by task."

sources:
  - {id: runs, kind: run, title: Benchmark runs} # add its url and license

data:
  attempts:
    files: raw/runs.jsonl
    fields:
      passed: 'outcome == "passed"'
    design: {task: task_id, condition: model_id}
    publish: fields # just those that figures use; raw adds the files, none withholds all

measures:
  pass-rate: {rate: passed, cluster: task_id, polarity: higher}

stats:
  - {id: pass-rate-a, label: "Pass rate: a", measure: pass-rate, where: {model_id: a}}
  - {id: pass-rate-b, label: "Pass rate: b", measure: pass-rate, where: {model_id: b}}
  - {id: attempts, label: Attempts, measure: {count: rows}}
  - {id: tasks, label: Tasks, measure: {distinct: task_id}}

charts:
  - {id: pass-rate-chart, title: Pass rate by model, kind: dot-range, measure: pass-rate, by: model_id}
  - {id: endings, title: How the attempts ended, kind: stacked-bar, measure: {count: rows}, by: model_id, series: outcome}

tables:
  - id: summary
    title: Results by model
    by: [model_id]
    columns:
      - {label: Model, field: model_id}
      - {key: n-attempts, label: Attempts, measure: {count: rows}}
      - {key: pass-rate, label: Pass rate, measure: pass-rate}
      - {label: pass@3 (any), measure: {passAt: passed, k: 3}}
      - {label: pass^3 (all), measure: {passAll: passed, k: 3}}
  - id: by-task
    title: Passes on each task
    by: [task_id]
    columns:
      - {label: Task, field: task_id}
      - {across: model_id, measure: {rate: passed, interval: none}, show: fraction}

comparisons: # paired over tasks; add `claim: higher` and the build fails unless the data supports it
  - id: versus-b
    title: "Pass rate: b against a"
    measure: pass-rate
    where: {model_id: b}
    versus: {model_id: a}
