# Made-up rows, in a study that a model joined after its release.
edition: 2
title: A board that grew
date: 2026-03-01
updated: 2026-03-08
grows: [model]
data: {runs: {files: raw/runs.csv, design: {task: task, condition: model}}}
leaderboards: [{id: board, title: Board, by: model, rank: {rate: ok}}]
