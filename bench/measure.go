package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// cost is what one run took. Memory is the peak resident size in bytes, or 0 where it is unknown.
type cost struct {
	wall, cpu time.Duration
	memory    int64
}

// task is something to time.
type task func() (cost, error)

// command runs a program, which must succeed.
func (s *suite) command(program string, args ...string) task {
	return func() (cost, error) {
		cmd, start := exec.CommandContext(s.ctx, program, args...), time.Now()
		var complaints strings.Builder
		cmd.Stderr = &complaints
		if err := cmd.Run(); err != nil {
			return cost{}, fmt.Errorf("%s: %w\n%.2000s", cmd, err, &complaints)
		}
		state := cmd.ProcessState
		return cost{time.Since(start), state.UserTime() + state.SystemTime(), peakMemory(state)}, nil
	}
}

// inTurns runs the tasks in rotation, so that a change in the machine's load falls on all alike.
// It gives the median times of each, and its greatest memory.
func (s *suite) inTurns(tasks ...task) ([]cost, error) {
	walls, cpus, costs := make([][]time.Duration, len(tasks)), make([][]time.Duration, len(tasks)), make([]cost, len(tasks))
	for run := range s.runs + 1 {
		for i, t := range tasks {
			c, err := t()
			if err != nil {
				return nil, err
			}
			if run > 0 {
				walls[i], cpus[i], costs[i].memory = append(walls[i], c.wall), append(cpus[i], c.cpu), max(costs[i].memory, c.memory)
			}
		}
	}
	for i := range costs {
		costs[i].wall, costs[i].cpu = median(walls[i]), median(cpus[i])
	}
	return costs, nil
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// result is one row of the table. A limit of 0 is no limit.
type result struct {
	work       string
	ours       cost
	beside     string
	theirs     cost
	mostRatio  float64
	mostTime   time.Duration
	mostMemory int64
	aim        bool // the limits are hoped for, not promised
}

const megabyte = 1_000_000

func (r result) String() string {
	var targets []string
	met, beside, shownRatio := true, "", ""
	if r.beside != "" {
		ratio := float64(r.ours.wall) / float64(r.theirs.wall)
		beside, shownRatio = r.beside+": "+showTime(r.theirs.wall), fmt.Sprintf("%.2f×", ratio)
		if r.theirs.memory > 0 {
			beside += ", " + showSize(r.theirs.memory)
		}
		if r.mostRatio > 0 {
			targets, met = append(targets, fmt.Sprintf("%g×", r.mostRatio)), ratio <= r.mostRatio
		}
	}
	if r.mostTime > 0 {
		targets, met = append(targets, showTime(r.mostTime)), met && r.ours.wall <= r.mostTime
	}
	if r.mostMemory > 0 && r.ours.memory > 0 {
		targets, met = append(targets, showSize(r.mostMemory)), met && r.ours.memory <= r.mostMemory
	}
	if r.aim {
		targets = append(targets, "as an aim")
	}
	verdict := "yes"
	if !met {
		verdict = "**no**"
	}
	return "| " + strings.Join([]string{r.work, showTime(r.ours.wall), showTime(r.ours.cpu), showSize(r.ours.memory), beside, shownRatio, strings.Join(targets, ", "), verdict}, " | ") + " |"
}

func showTime(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func showSize(bytes int64) string {
	if bytes == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/megabyte)
}
