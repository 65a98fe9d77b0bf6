title: Do context files make coding agents more often right?
description: "{{attempts}} attempts by two coding agents, with a context file always present, read on demand, or absent, recounted from the rows that their author published."
question: Does a context file such as AGENTS.md raise the share of real tasks that a coding agent solves?
answer: >-
  Not measurably. Claude Code passed {{claude-none}} of its attempts without one and {{claude-always}} with one always present;
  Codex passed {{codex-none}} and {{codex-always}}. Over both agents, the difference that the file makes has a 90% interval of
  {{always-both.ci90}}. That rules out a large effect on these tasks, and not a small one.
date: 2026-12-25
tags: [claude-code, codex, context-files]
method:
  - Each task comes from one of three Python repositories, and was run three times under each strategy. Claude Code ran 15 tasks and Codex 17.
  - Three attempts appear twice in the published file. The later row of each is kept, which is the reading that gives the published rates.
  - Intervals are clustered by task, and differences are paired by task, since the repeats of a task mostly agree.
caveats:
  - Prakhar Khatri ran the attempts. This page recounts them and ran none again. Its date is that of the recount.
  - The margin of equivalence was chosen after seeing the data. It describes how precise the result is, and tests no prediction.
  - Most tasks passed or failed under every strategy alike, so the differences come from a few of them, and either agent alone supports only a wider margin.
  - The file marks some attempts as graded by line overlap and the rest by tests. The published rates count both, and so do these.
related: [contexer, agent-memory]
hero: [claude-none, claude-always]

sources:
  - id: context-files-runs
    title: Context files for coding agents, by Prakhar Khatri (arXiv 2607.27250)
    kind: run
    url: https://github.com/codeprakhar25/context-files-coding-agents
    license: MIT
    note: The results summary, transcribed at commit 084c4070.

data:
  attempts:
    files: raw/results_summary.csv
    time: created_at
    dedupe: {by: &attempt [agent, task_id, strategy, repeat_index], keep: last}
    key: *attempt
    design: {task: task_id, condition: strategy, repeat: repeat_index, within: [agent], repeats: 3}
    publish: raw

labels:
  agent: {claude_code: Claude Code, codex: Codex}
  strategy: {none: No context file, always_on: Always present, selective: Read on demand}
  task_id:
    firebase__firebase-admin-python__906: firebase 906
    firebase__firebase-admin-python__920: firebase 920
    firebase__firebase-admin-python__926: firebase 926
    firebase__firebase-admin-python__932: firebase 932
    firebase__firebase-admin-python__939: firebase 939
    firebase__firebase-admin-python__940: firebase 940
    OpShin__opshin__595: opshin 595
    OpShin__opshin__598: opshin 598
    OpShin__opshin__605: opshin 605
    OpShin__opshin__609: opshin 609
    OpShin__opshin__610: opshin 610
    OpShin__opshin__614: opshin 614
    OpShin__opshin__616: opshin 616
    pdm-project__pdm__3769: pdm 3769
    pdm-project__pdm__3781: pdm 3781
    pdm-project__pdm__3790: pdm 3790
    pdm-project__pdm__3797: pdm 3797
  eval_method: {tests: Tests, line_overlap: Line overlap}

measures:
  passed: {rate: task_passed, cluster: task_id, polarity: higher}

stats:
  - {id: attempts, label: Attempts recounted, measure: {count: rows}, expect: 288}
  - {id: claude-none, label: Claude Code passed with no context file, measure: passed, where: {agent: claude_code, strategy: none}}
  - {id: claude-always, label: Claude Code passed with the file always present, measure: passed, where: {agent: claude_code, strategy: always_on}}
  - {id: codex-none, label: Codex passed with no context file, measure: passed, where: {agent: codex, strategy: none}}
  - {id: codex-always, label: Codex passed with the file always present, measure: passed, where: {agent: codex, strategy: always_on}}

charts:
  - id: pass-rate
    title: Attempts that passed
    subtitle: Intervals clustered by task
    kind: dot-range
    measure: passed
    by: strategy
    series: agent
    expect:
      none: {claude_code: [53.3%, 24/45], codex: [58.8%, 30/51]}
      always_on: {claude_code: [55.6%, 25/45], codex: [56.9%, 29/51]}
      selective: {claude_code: [55.6%, 25/45], codex: [52.9%, 27/51]}

tables:
  - id: by-task
    title: Passes by task
    by: [agent, task_id]
    columns:
      - {key: agent, label: Agent, field: agent}
      - {key: task, label: Task, field: task_id}
      - {across: strategy, measure: {count: task_passed}, show: fraction}
  - id: by-grading
    title: Attempts by how they were graded
    by: [agent, eval_method]
    columns:
      - {key: agent, label: Agent, field: agent}
      - {key: grading, label: Graded by, field: eval_method}
      - {across: strategy, measure: {count: task_passed}, show: fraction}

comparisons:
  - id: always-both
    title: Always present against no file, both agents
    measure: passed
    where: {agent: &both [claude_code, codex], strategy: always_on}
    versus: {strategy: none}
    claim: equivalent
    margin: 7 points
  - id: selective-both
    title: Read on demand against no file, both agents
    measure: passed
    where: {agent: *both, strategy: selective}
    versus: {strategy: none}
    claim: equivalent
    margin: 7 points
  - id: always-claude
    title: Always present against no file, Claude Code alone
    measure: passed
    where: {agent: claude_code, strategy: always_on}
    versus: {strategy: none}
  - id: always-codex
    title: Always present against no file, Codex alone
    measure: passed
    where: {agent: codex, strategy: always_on}
    versus: {strategy: none}

acknowledge:
  - code: uneven-tasks
    subject: attempts
    reason: The published file has 15 tasks for Claude Code and 17 for Codex.
      This page compares strategies, each of which ran all of its agent's tasks, and does not rank the agents.
  - {code: single-task, subject: always-claude, reason: No direction is claimed. The sides differ by one attempt.}
  - {code: single-task, subject: always-codex, reason: No direction is claimed. The sides differ by one attempt.}
