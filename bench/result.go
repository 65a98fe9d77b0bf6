package main

import (
	"fmt"
	"strings"
	"time"
)

const (
	kilobyte = 1000
	megabyte = 1_000_000
)

const tableHeading = "| Work | Time | CPU time | Peak memory | Beside | Ratio | Must reach | Aim |\n" +
	"|---|---|---|---|---|---|---|---|"

// result is one row of the table.
type result struct {
	work   string
	ours   cost
	beside string // what ours is set against, if anything
	theirs cost
	byCPU  bool // the ratio is of CPU times, not of times on the clock

	output string // what the work wrote, such as "a site", if its size matters
	size   int64  // of that output, in bytes

	must limits // what is promised
	aim  limits // what is hoped for
}

// limits is the most that a work may take. A limit of 0 is no limit.
type limits struct {
	ratio  float64
	time   time.Duration
	memory int64
	size   int64
}

// compared is the time that the ratio is made from.
func (r result) compared(c cost) time.Duration {
	if r.byCPU {
		return c.cpu
	}
	return c.wall
}

func (r result) ratio() float64 { return float64(r.compared(r.ours)) / float64(r.compared(r.theirs)) }

func (r result) String() string {
	work := r.work
	if r.output != "" {
		work += "; " + r.showOutput(r.size)
	}

	var beside, ratio string
	if r.beside != "" {
		beside = r.beside + ": " + showTime(r.compared(r.theirs))
		if r.byCPU {
			beside += " of CPU time"
		}
		if r.theirs.memory > 0 {
			beside += ", " + showSize(r.theirs.memory)
		}
		ratio = fmt.Sprintf("%.2f×", r.ratio())
	}

	cells := []string{
		work, showTime(r.ours.wall), showTime(r.ours.cpu), showSize(r.ours.memory),
		beside, ratio, r.verdict(r.must, "**missed**"), r.verdict(r.aim, "missed"),
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

// verdict lists the limits that apply, and says whether all are met.
func (r result) verdict(most limits, wordIfMissed string) string {
	var targets []string
	word := "met"
	add := func(target string, holds bool) {
		targets = append(targets, target)
		if !holds {
			word = wordIfMissed
		}
	}
	if most.ratio > 0 {
		add(fmt.Sprintf("%g×", most.ratio), r.ratio() <= most.ratio)
	}
	if most.time > 0 {
		add(showTime(most.time), r.ours.wall <= most.time)
	}
	if most.memory > 0 && r.ours.memory > 0 {
		add(showSize(most.memory), r.ours.memory <= most.memory)
	}
	if most.size > 0 {
		add(r.showOutput(most.size), r.size <= most.size)
	}
	if len(targets) == 0 {
		return ""
	}
	return strings.Join(targets, ", ") + ": " + word
}

func (r result) showOutput(size int64) string { return r.output + " of " + showSize(size) }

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
	switch {
	case bytes == 0:
		return ""
	case bytes < megabyte:
		return fmt.Sprintf("%.0f KB", float64(bytes)/kilobyte)
	case bytes < 10*megabyte:
		return fmt.Sprintf("%.1f MB", float64(bytes)/megabyte)
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/megabyte)
}
