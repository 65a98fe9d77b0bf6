package guess

import (
	"strings"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
)

// These match the plain name of a field, but for the last, which matches anywhere in its path.
var (
	spentName     = lazy.Compile(`token|cost|usd|steps$|turns$|` + elapsedName.String())
	elapsedName   = lazy.Compile(`duration|latency|elapsed|second|secs?$|time$|times$|ms$`)
	givenName     = lazy.Compile(`input|prompt|tokensin$|cache|limit|max|timeout|budget|human|expected|items$`)
	momentName    = lazy.Compile(`stamp|start|end(ed)?(time|ms|at)|finish|created|updated|date|epoch|unix`)
	mayBeZeroName = lazy.Compile(`(?i)cache|reason|think`)
)

// IsWork reports whether a field is something that an attempt used up and that was not settled before it started:
// output tokens and steps are, and input tokens and limits are not.
func IsWork(field string) bool {
	name := fieldname.Plain(field)
	return spentName.MatchString(name) && !givenName.MatchString(name)
}

// IsElapsed reports whether some work is a duration, which no two runs repeat.
func IsElapsed(field string) bool { return elapsedName.MatchString(fieldname.Plain(field)) }

// IsMoment reports whether a field says when an attempt ran.
func IsMoment(field string) bool { return momentName.MatchString(fieldname.Plain(field)) }

// HoldsMoment tells by its value a time such as wall_time: 1790000000 from a duration.
func HoldsMoment(field string, value float64) bool {
	const epoch2001 = 1e9
	return strings.Contains(fieldname.Plain(field), "time") && value > epoch2001
}

// MayBeZero reports whether an attempt can well succeed with none of some tokens or time.
func MayBeZero(field string) bool { return mayBeZeroName.MatchString(field) }
