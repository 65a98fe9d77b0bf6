package endtoend

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/recount/recount/internal/diag"
)

const soundStudies = 1000

func TestSoundStudiesAreRarelyAccused(t *testing.T) {
	var made, accused int
	byCode := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+soundStudies; seed++ {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			made++
			codes := map[string]bool{}
			sound := soundTrial(rand.New(rand.NewPCG(seed, 2)))
			for _, finding := range sound.check(t).built().evidence.Findings {
				// That a figure rests on one or two values is true of a small study, and no fault of its design.
				if finding.Code != diag.CodeSmallN {
					codes[finding.Code] = true
					t.Logf("%s (drafted: %t): %s", finding.Code, sound.drafted, finding.Message)
				}
			}
			for code := range codes {
				byCode[code]++
			}
			if len(codes) > 0 {
				accused++
			}
		})
	}

	t.Logf("%d of %d sound studies have a finding: %v", accused, made, byCode)
	if 100*accused > 5*made {
		t.Error("that is over 5%")
	}
}

// soundShape is what is drawn once for a made-up study in which every condition ran every task equally often.
type soundShape struct {
	conditions, tasks, repeats int
	skill, spreadOfSkill       float64 // in logits
	spreadOfDifficulty         float64
	spreadOfSpending           float64 // between attempts at one task, in logs
	fullScore                  float64 // 0 for pass or fail
	categories                 int
}

func soundTrial(random *rand.Rand) *trial {
	shape := soundShape{
		conditions:         pick(random, 1, 2, 2, 2, 3, 3, 4, 6, 12, 30),
		tasks:              pick(random, 5, 8, 12, 20, 30, 50, 100),
		repeats:            pick(random, 1, 1, 1, 2, 3, 5),
		skill:              pick(random, -3, -1, 0, 0, 1, 3.0),
		spreadOfSkill:      pick(random, 0, 0.3, 1, 2),
		spreadOfDifficulty: pick(random, 0, 1, 2, 3.0),
		spreadOfSpending:   pick(random, 0.05, 0.2, 0.4),
		fullScore:          pick(random, 0, 0, 0, 1, 10, 100.0),
		categories:         pick(random, 0, 0, 2, 4),
	}
	s := &trial{random: random, drafted: random.IntN(3) == 0, scored: shape.fullScore > 0, roles: roles{
		task:      pick(random, "task", "task_id", "question_id"),
		condition: pick(random, "model", "agent", "condition"),
		outcome:   pick(random, "passed", "correct", "success"),
		cost:      pick(random, "", "cost", "cost_usd"),
		tokens:    pick(random, "", "tokens", "output_tokens"),
		duration:  pick(random, "", "seconds"),
		id:        pick(random, "", "", "run_id"),
		time:      pick(random, "", "", "timestamp"),
	}}
	if shape.repeats > 1 {
		s.repeat = pick(random, "repeat", "trial", "attempt")
	}
	if s.scored {
		s.outcome = "score"
	}

	s.addSoundRows(shape)
	s.addHarmlessFields()
	s.chooseLayout()
	return s
}

func (s *trial) addSoundRows(shape soundShape) {
	normal := s.random.NormFloat64
	difficulty := make([]float64, shape.tasks)
	length := make([]float64, shape.tasks)
	for task := range shape.tasks {
		difficulty[task] = shape.spreadOfDifficulty * normal()
		length[task] = 5000 * math.Exp(0.8*normal())
	}

	for condition := range shape.conditions {
		skill := shape.skill + shape.spreadOfSkill*normal()
		price := 1e-7 * math.Pow(300, s.random.Float64())
		wordiness := math.Exp(0.5 * normal())
		for task := range shape.tasks {
			for repeat := range shape.repeats {
				tokens := math.Ceil(length[task] * wordiness * math.Exp(shape.spreadOfSpending*normal()))
				row := attempt{
					s.task:      fmt.Sprintf("task-%03d", task),
					s.condition: fmt.Sprintf("setup-%02d", condition),
					s.repeat:    float64(repeat + 1),
					s.outcome:   s.drawOutcome(skill-difficulty[task], shape.fullScore),
					s.tokens:    tokens,
					s.cost:      math.Ceil(tokens*price*1e6) / 1e6,
					s.duration:  math.Ceil(tokens*s.between(1, 3)) / 100,
					s.id:        fmt.Sprintf("%016x", s.random.Uint64()),
				}
				delete(row, "") // the roles that this study lacks
				if shape.categories > 0 {
					row["category"] = fmt.Sprint("group-", task*task%7%shape.categories) // of unequal sizes
				}
				s.rows = append(s.rows, row)
			}
		}
	}
}

func (s *trial) drawOutcome(logit, fullScore float64) any {
	if fullScore == 0 {
		return s.random.Float64() < 1/(1+math.Exp(-logit))
	}
	share := 1 / (1 + math.Exp(-logit-s.random.NormFloat64()))
	return math.Round(100*share) * fullScore / 100
}

// addHarmlessFields adds what a check could take for a fault, and puts the rows in some order.
func (s *trial) addHarmlessFields() {
	harmless := pick(s.random, attempt{}, attempt{"error": nil}, attempt{"status": "completed", "timed_out": false},
		attempt{"finish_reason": "stop", "timeout": 600.0, "max_tokens": 4096.0})
	explainsFailures := !s.scored && s.random.IntN(5) == 0
	countsToolErrors := s.random.IntN(5) == 0
	for _, row := range s.rows {
		maps.Copy(row, harmless)
		if explainsFailures && row[s.outcome] == false {
			row["failure_reason"] = pick(s.random, "wrong answer", "tests failed")
		}
		if countsToolErrors {
			row["tool_errors"] = float64(s.random.IntN(3))
		}
	}

	if s.time != "" || s.random.IntN(2) == 0 {
		s.rows = some(s.random, s.rows, 1)
	}
	if s.time != "" {
		for i, row := range s.rows {
			row[s.time] = float64(1_790_000_000 + 60*i)
		}
	}
}

// chooseLayout may save a file for each condition, or one that carries its true totals.
func (s *trial) chooseLayout() {
	switch s.random.IntN(4) {
	case 0:
		s.save = func() map[string]string {
			files := map[string]string{}
			for _, condition := range s.values(s.condition) {
				files[condition+".jsonl"] = asJSONLines(where(s.rows, s.condition, condition))
			}
			return files
		}
	case 1:
		file := attempt{"total": len(s.rows), "temperature": 0.7, "results": slices.Clone(s.rows)}
		if !s.scored {
			file["pass_rate"] = percentPassed(s.rows, s.outcome)
		}
		s.steps = ", rows: results"
		s.save = func() map[string]string { return map[string]string{"report.json": asJSON(file)} }
	}
}
