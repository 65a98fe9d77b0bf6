package main

import (
	"fmt"
	"os"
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
		var complaints strings.Builder
		cmd := exec.CommandContext(s.ctx, program, args...)
		cmd.Stderr = &complaints

		start := time.Now()
		if err := cmd.Run(); err != nil {
			return cost{}, fmt.Errorf("%s: %w\n%.2000s", cmd, err, &complaints)
		}
		return costOf(cmd.ProcessState, time.Since(start)), nil
	}
}

func costOf(ended *os.ProcessState, wall time.Duration) cost {
	return cost{wall: wall, cpu: ended.UserTime() + ended.SystemTime(), memory: peakMemory(ended)}
}

// inTurns runs the tasks in rotation, so that a change in the machine's load falls on all alike.
// The first turn only warms the file cache.
func (s *suite) inTurns(tasks ...task) ([]cost, error) {
	runs := make([][]cost, len(tasks))
	for range 1 + s.runs {
		for i, run := range tasks {
			spent, err := run()
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], spent)
		}
	}

	costs := make([]cost, len(tasks))
	for i := range costs {
		costs[i] = typical(runs[i][1:])
	}
	return costs, nil
}

// typical gives the median times of some runs, and their greatest memory.
func typical(runs []cost) cost {
	var walls, cpus []time.Duration
	var memory int64
	for _, run := range runs {
		walls = append(walls, run.wall)
		cpus = append(cpus, run.cpu)
		memory = max(memory, run.memory)
	}
	return cost{wall: median(walls), cpu: median(cpus), memory: memory}
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
