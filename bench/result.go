package main

import (
	"fmt"
	"strings"
	"time"
)

const megabyte = 1_000_000

const tableHeading = "| Work | Time | CPU time | Peak memory | Beside | Ratio | Target | Met |\n" +
	"|---|---|---|---|---|---|---|---|"

// result is one row of the table. A limit of 0 is no limit.
type result struct {
	work   string
	ours   cost
	beside string // what ours is set against, if anything
	theirs cost

	mostRatio  float64
	mostTime   time.Duration
	mostMemory int64
	aim        bool // the limits are hoped for, not promised
}

func (r result) ratio() float64 { return float64(r.ours.wall) / float64(r.theirs.wall) }

func (r result) String() string {
	var beside, ratio string
	if r.beside != "" {
		beside = r.beside + ": " + showTime(r.theirs.wall)
		if r.theirs.memory > 0 {
			beside += ", " + showSize(r.theirs.memory)
		}
		ratio = fmt.Sprintf("%.2f×", r.ratio())
	}

	targets, met := r.targets()
	verdict := "yes"
	if !met {
		verdict = "**no**"
	}
	cells := []string{
		r.work, showTime(r.ours.wall), showTime(r.ours.cpu), showSize(r.ours.memory),
		beside, ratio, strings.Join(targets, ", "), verdict,
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

// targets lists the limits that apply, and says whether all are met.
func (r result) targets() (targets []string, met bool) {
	met = true
	add := func(target string, holds bool) {
		targets = append(targets, target)
		met = met && holds
	}
	if r.mostRatio > 0 {
		add(fmt.Sprintf("%g×", r.mostRatio), r.ratio() <= r.mostRatio)
	}
	if r.mostTime > 0 {
		add(showTime(r.mostTime), r.ours.wall <= r.mostTime)
	}
	if r.mostMemory > 0 && r.ours.memory > 0 {
		add(showSize(r.mostMemory), r.ours.memory <= r.mostMemory)
	}
	if r.aim {
		targets = append(targets, "as an aim")
	}
	return targets, met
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
