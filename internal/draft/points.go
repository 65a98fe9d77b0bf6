package draft

import (
	"github.com/recount/recount/internal/profile"
)

// These are the points that the rows give. They add to what package profile gives for a field's name and values, where
// "model" has 6 as a factor and "passed" has 7 as the outcome. A choice that leads by less than 2 is in doubt.

// certain outweighs all evidence. It is for what an author or a harness has said, and for what cannot be.
const certain = 1000

// What its values add to a field as the task.
const (
	forJoinedTask   = 1.5  // a number with the category in which it starts anew
	forDoubledTasks = 0.5  // each time: tasks are usually many
	mostForTasks    = 3    // from all those doublings
	forFewTasks     = -1.5 // two or three values
	forCategory     = -1.5 // a finer field could be the task, and this its category
	forRowHash      = -2   // a hash of its own in each row, under no plain name
	forNearlyUnique = -2.5 // any row's own id could pass for a task
)

// What its roles add to a design.
const (
	forRepeat         = 1
	forFactor         = 0.5
	forImpliedFactor  = 0.1  // at most, as a provider beside its model: just enough to keep it
	forDoubledSetups  = -0.5 // each time: setups are usually few
	forDoubledRepeats = -1   // and repeats fewer
	forGaps           = -2.5 // a factor that some rows lack
	forNoTask         = -2
)

// What a design gets for how the rows fill its grid. The first five are for each axis beside the task.
const (
	forCrossing      = 3     // each of its values meets each task
	forEvenGroups    = 1     // with no task, only the sizes of the groups speak
	forUnevenGroups  = -2.25 // with no task, its groups differ in size or have one row each
	forFollowingTask = -4    // it has one value for each task
	forStraying      = -5    // it falls by chance

	forDoubledSurplus = -1   // for each doubling of the rows that no axis tells apart
	forReruns         = -1.5 // a few such rows, which a draft would have to drop
	mostForSurplus    = -5   // from all those doublings
	forEmptyGrid      = -2   // in proportion to the cells that are empty or of an odd size
)

// What an axis needs to be tried, or to be offered to the author.
const (
	promiseOfRegular = 3    // added to a task whose values all have as many rows, in choosing those to try
	hopelessTask     = -0.5 // a task must have more
	hopelessAxis     = -4   // and so must any other axis, with the task alone
	rivalTask        = 1.5  // an unnamed field of eight values has them
	setupAsTask      = -1   // at most, for an axis that is also a model or an agent
)

// What tells apart the fields of one axis, of which a study names one.
const (
	forDisplayName     = 2   // as a factor, before an id or a folder
	forHash            = -3  // as the task, before any name
	forFreeText        = -4  // only a short id of it can be published
	forUnreadableLabel = -4  // a number or free text, as a factor
	forPosition        = -12 // a place in a list says nothing to a reader
)

// modelPrecedence stands for the points of a model in ordering the factors, so that it follows "prompt" and "strategy".
const modelPrecedence = 2

// What the rows add to an outcome.
const (
	forStated        = 3    // the files state the figure that it gives
	forNoRival       = 1    // no other is near it
	forManyColumns   = 1    // a wide one, of five or more
	forConstant      = -2.5 // it never differs, and is not plainly named
	forSettled       = -3   // it goes with the task or the setup
	forOnlyRan       = -3   // another outcome grades its passes
	forNeedlessWidth = -3   // a wide one, where the rows have their setups or the columns are constant
	forMostlyMissing = -3.5 // over half of the rows lack it
	forCountAlone    = -5   // it counts passes, and means little without the failures or the total

	// beforeScores is what a verdict must pass to be the main outcome beside a score that has more.
	beforeScores = profile.PlainScore + 0.5
)
