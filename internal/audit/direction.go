package audit

import (
	"cmp"
	"math"
)

// direction is the sign of a difference. Its negative is the opposite direction.
type direction int

const (
	lower  direction = -1
	level  direction = 0
	higher direction = 1
)

func directionOf(difference float64) direction { return direction(cmp.Compare(difference, 0)) }

func (d direction) String() string {
	switch d {
	case lower:
		return "lower"
	case higher:
		return "higher"
	}
	return "level"
}

// directionBeyond takes a difference within some noise for none.
func directionBeyond(difference, noise float64) direction {
	if math.Abs(difference) <= noise {
		return level
	}
	return directionOf(difference)
}
