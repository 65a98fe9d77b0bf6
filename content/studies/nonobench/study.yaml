edition: 2
title: Which model is best at nonograms?
description: A leaderboard of {{models}} models on {{puzzles}} logic puzzles, recounted from Nonobench's rows, with a range for each rank.
question: Nonobench ranks language models by the nonograms that they solve. Is its first place really the best?
answer: >-
  These puzzles cannot say. {{board.summary}} The cheap end is in doubt too: three of the six models on the cost frontier have
  attempts that used tokens and cost nothing.
date: 2026-12-25
tags: [leaderboard, reasoning, cost]
grows: [model]
hero: [top, unpriced]
method:
  - A nonogram is a grid to be filled in from the counts given for its rows and columns. Each model had one attempt at each puzzle, and there are ten puzzles of each of three sizes.
  - Each model is tested against every other on the same puzzles, with Holm's correction. Its range runs from the best to the worst rank that those tests leave open.
  - Each model's count of solved puzzles is checked against the one that Nonobench printed.
caveats:
  - Maurice Kleine ran the attempts. This page recounts them and ran none again. Its date is that of the recount.
  - Costs are as recorded, zeros included. The rows do not say whether such an attempt was free or its price unknown.
  - A model's maker is read from its name. One attempt of glm-4.7-reasoning is marked as made without reasoning; the filter uses what its other attempts say.

sources:
  - id: nonobench
    title: Nonobench, by Maurice Kleine
    kind: run
    url: https://github.com/mauricekleine/nonobench
    license: MIT
    note: The results at commit d6acfff2, without prompts and answers.

data:
  runs:
    files: raw/runs.csv
    time: timestamp
    fields:
      maker: replace(split(model, "-")[0], "ministral", "mistral")
      reasoning_mode: reasoning || model == "glm-4.7-reasoning"
      seconds: durationMs / 1000
      unpriced: tokens > 0 && cost == 0
    key: [model, puzzleId]
    design: {task: puzzleId, condition: model}
    publish: raw
  printed:
    files: raw/published.csv
    publish: raw

labels:
  size: {5x5: 5×5, 10x10: 10×10, 15x15: 15×15}
  reasoning_mode: {true: Reasoning, false: No reasoning}
  maker:
    claude: Anthropic
    deepseek: DeepSeek
    gemini: Google
    glm: Z.ai
    gpt: OpenAI
    grok: xAI
    kimi: Moonshot AI
    mimo: Xiaomi
    minimax: MiniMax
    mistral: Mistral AI
    olmo: Ai2
    qwen3: Alibaba
    seed: ByteDance

measures:
  solved: {rate: correct, polarity: higher}
  cost: {mean: cost, unit: usd, polarity: lower}

leaderboards:
  - id: board
    title: Puzzles solved
    by: model
    rank: solved
    columns:
      - {key: cost, label: Mean cost, measure: cost}
      - {key: tokens, label: Mean tokens, measure: {mean: tokens, unit: tokens}}
      - {key: seconds, label: Median time, measure: {median: seconds, unit: seconds}}
    filters: [maker, reasoning_mode]
    breakdown: [size]
    reported: {data: printed, value: solved}

stats:
  - {id: models, label: Models, measure: {distinct: model}}
  - {id: puzzles, label: Puzzles, measure: {distinct: puzzleId}}
  - {id: top, label: Puzzles solved by claude-4.5-opus-high, measure: solved, where: {model: claude-4.5-opus-high}}
  - {id: unpriced, label: Attempts that used tokens and cost nothing, measure: {count: unpriced}}

charts:
  - id: value
    kind: scatter
    title: Cost against puzzles solved
    subtitle: The frontier goes by exact values, so a model just off it may be as good as one on it.
    note: >-
      Of the six on the frontier, mimo-v2-flash-high, gpt-oss-120b-low and gpt-oss-120b-high have attempts that used tokens and cost nothing.
      If those had a price, the frontier's cheap end would move.
    by: model
    x: {measure: cost, scale: log, label: Mean cost of an attempt}
    y: {measure: solved, label: Puzzles solved}
    series: reasoning_mode
    frontier: true
  - id: by-size
    kind: heatmap
    title: Puzzles solved, by size
    subtitle: Each model had ten puzzles of each size.
    by: model
    across: size
    measure: solved
    sort: -value

tables:
  - id: unpriced
    title: Models whose attempts used tokens and cost nothing
    where: {model: [mimo-v2-flash, mimo-v2-flash-high, gpt-oss-120b-low, gpt-oss-120b-high]}
    by: model
    sort: -attempts
    total: true
    columns:
      - {key: attempts, label: Attempts that cost nothing, measure: {rate: unpriced}, show: fraction}
      - {key: cost, label: Recorded cost of all attempts, measure: {sum: cost, unit: usd}}

acknowledge:
  - {code: zero-cost, reason: "The costs are shown as Nonobench published them, and a table on this page lists the models concerned."}
  - {code: blocked-order, reason: "The rows are as Nonobench recorded them, over three weeks of January 2026."}
