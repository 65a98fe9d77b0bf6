package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
)

// field is made-up models that each attempt a suite of tasks once. Tasks differ in difficulty and models in skill. As
// on a real board, few have run every task: each lacks some, and every twenty-fifth a third of them.
type field struct{ models, tasks int }

const (
	fieldData = `edition: 2
title: A large field
date: 2026-01-01
data:
  runs: {files: raw/*.jsonl, design: {task: task, condition: model}}
measures:
  solved: {rate: solved}
  cost: {mean: cost_usd, unit: usd}
  tokens: {median: tokens, unit: tokens}
`
	fieldRow = `{"model":%q,"maker":%q,"task":"%s__project-%d","category":%q,"solved":%t,` +
		`"cost_usd":%.6f,"tokens":%d,"seconds":%.1f}` + "\n"
)

var (
	makers     = []string{"Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Rowan", "Yew"}
	categories = []string{"backend", "backend", "backend", "frontend", "frontend", "data", "systems", "testing"}
)

func modelName(model int) string {
	return fmt.Sprintf("%s-coder-%d.%d", strings.ToLower(makers[model%len(makers)]), model/10, model%10)
}

// write makes a content folder whose one study has these figures, and a file of rows for each model.
func (f field) write(content, figures string) error {
	study := filepath.Join(content, "studies", generatedSlug)
	random := rand.New(rand.NewPCG(1, 1))
	difficulties := make([]float64, f.tasks)
	for task := range difficulties {
		difficulties[task] = 1.5 * random.NormFloat64()
	}

	for model := range f.models {
		file := filepath.Join(study, "raw", modelName(model)+".jsonl")
		if err := writeFile(file, attemptsOf(model, difficulties, random)); err != nil {
			return err
		}
	}
	return writeFile(filepath.Join(study, "study.yaml"), fieldData+figures)
}

func attemptsOf(model int, difficulties []float64, random *rand.Rand) string {
	skill := 0.8 * random.NormFloat64()
	dollarsPerToken := 2e-6 * math.Exp(0.7*random.NormFloat64())
	lacking := 0.005
	if model%25 == 24 {
		lacking = 1.0 / 3
	}

	var rows strings.Builder
	for task, difficulty := range difficulties {
		if random.Float64() < lacking {
			continue
		}
		category := categories[task%len(categories)]
		solved := random.Float64() < 1/(1+math.Exp(difficulty-skill))
		tokens := math.Exp(11 + 0.2*difficulty + 0.5*random.NormFloat64())
		seconds := tokens / 400 * math.Exp(0.3*random.NormFloat64())
		fmt.Fprintf(&rows, fieldRow, modelName(model), makers[model%len(makers)], category, task, category, solved,
			tokens*dollarsPerToken, int(tokens), seconds)
	}
	return rows.String()
}
