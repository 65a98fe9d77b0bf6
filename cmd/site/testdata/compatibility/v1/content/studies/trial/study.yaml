title: A made-up trial
seoTitle: A made-up trial of two prompts
description: "{{attempts}} made-up attempts, in a study that uses the whole format."
question: Does the long prompt cost more?
answer: It used {{long-ratio}} the tokens, and {{passed}} passed. The fee is {{"1.25%"}}.
date: 2026-01-01
tags: [made-up]
method: [The rows were drawn at random.]
caveats: ["Nothing here was run, not even 12% of it."]
related: [finished, absent]
hero: [passed]
sources:
  - {id: rows, title: Made-up rows, kind: run, date: 2026-01-01, url: "https://example.org/", license: MIT, note: Drawn at random.}
  - {id: totals, title: Made-up totals, kind: reconstruction}
  - {id: post, title: A made-up post, kind: citation}
data:
  runs: &runs
    files: raw/{model}/runs.jsonl
    format: jsonl
    cutShort: skip
    join: {data: grades, on: [id]}
    fields:
      tokens: usage.input + usage.output
    time: at
    dedupe: {by: [id], keep: last, within: 2s}
    exclude: [{when: error != "", reason: Timed out}]
    key: [model, task, prompt, rep]
    require: [tokens > 0]
    design: {task: task, condition: prompt, repeat: rep, within: [model], repeats: 3}
    publish: raw
  grades: {files: raw/grades.csv, delimiter: ";", decimal: comma, publish: raw}
  tasks:
    <<: *runs
    group: {by: [model, task, prompt], fields: {used: {mean: tokens}}}
    design: null
  private: {files: raw/private.json, rows: "teams.{team}", publish: none, source: totals}
labels:
  prompt: {short: Short, long: Long}
measures:
  passed: {rate: passed, missing: fail, cluster: task, polarity: higher}
  tokens: {median: tokens, unit: tokens}
stats:
  - {id: attempts, label: Attempts, measure: {count: rows}, expect: {value: 46, n: 46}}
  - {id: passed, label: Passed, note: Both models., measure: passed, where: &both {model: [small, large]}, expect: 99%, disputed: A made-up misprint.}
  - {id: exact, label: Exact, measure: {rate: passed, missing: skip, interval: clopper-pearson, level: 0.9}, where: *both}
  - {id: checks, label: Checks, measure: {rate: hits, of: checks}, where: *both}
  - {id: solved, label: Solved, measure: {rate: passed, any: task, missing: skip}, where: *both}
  - {id: top, label: Top task, measure: {share: cost, top: 1, by: task}, where: *both}
  - {id: at-2, label: pass@2, measure: {passAt: passed, k: 2, missing: fail}, where: {model: large, prompt: long}}
  - {id: all-2, label: pass^2, measure: {passAll: passed, k: 2, missing: fail}, where: {model: large, prompt: long}}
  - {id: task-mean, label: Mean of task means, data: tasks, measure: {mean: used}, unit: tokens}
  - {id: withheld, label: Withheld, data: private, measure: {mean: score}, where: {team: red}}
  - {id: long-ratio, label: Tokens, measure: tokens, where: {<<: *both, prompt: long}, versus: {prompt: short}, as: ratio, decimals: 1}
  - {id: quoted, label: Quoted, quoted: 0.700, unit: score, source: post}
charts:
  - {id: dots, title: Dots, subtitle: Made up, note: A note., kind: dot-range, measure: passed, by: prompt, series: model, highlight: {prompt: long}}
  - {id: stack, title: Stack, kind: stacked-bar, measure: {count: rows}, by: prompt, series: passed}
  - {id: line, title: Line, kind: line, measure: tokens, where: *both, by: rep, sort: label}
  - id: groups
    title: Groups
    kind: grouped-bar
    by: model
    unit: usd
    series:
      - {name: Least, measure: {min: cost}}
      - {name: Most, measure: {max: cost}}
  - {id: bars, title: Bars, kind: bar, source: post, unit: rate, points: [{label: One, quoted: 0.13}, {label: Two, quoted: 48%}]}
tables:
  - id: cells
    title: Cells
    by: [model, prompt]
    sort: -tokens
    total: true
    columns:
      - tokens
      - {key: p90, label: 90th percentile, measure: {quantile: tokens, q: 0.9}}
      - {key: tasks, label: Tasks, measure: {distinct: task}}
      - {key: each, label: Cost of a hit, measure: {sum: cost, per: hits, unit: usd}}
      - {key: ci, label: Interval, measure: passed, show: ci}
      - {key: rep, across: rep, measure: {count: passed}, show: fraction}
  - {id: listing, title: Listing, where: {model: small, task: t0}, columns: [prompt, {key: cost, label: Cost, field: cost, unit: usd}]}
comparisons:
  - {id: paired, title: Paired, measure: tokens, where: {model: large, prompt: long}, versus: {prompt: short}, claim: higher}
  - {id: same, title: Equivalent, measure: {mean: cost, unit: usd}, over: attempts, where: {model: large, prompt: long}, versus: {prompt: short}, claim: equivalent, margin: 0.05}
acknowledge:
  - {code: typed-number, subject: 12%, reason: It is from elsewhere.}
withdrawn: [{claim: A made-up claim., reason: It was made up.}]
planned: [A real run.]
updated: 2026-01-02
errata: [{date: 2026-01-02, note: A made-up grade was mended.}]
