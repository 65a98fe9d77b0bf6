// Package schema reads, checks, writes and compares agent-public-bench@1 documents, such as the data.json that
// Recount publishes for each study.
//
// A [Document] is one [Study] and its sources. A study has figures of three kinds: a [Stat] is one labelled number,
// a [Chart] has series of points, and a [Table] has rows of cells.
//
// # Reading and checking
//
// [Parse] reads a file, and finds all of its faults in one run. Each [Diagnostic] has a line, a stable code and a
// hint. Beyond the shape that [JSONSchema] describes, a document must agree with itself: a stat with the value 0.4
// cannot have the display "44%", and no value can lie outside its own interval. [Validate] applies the same rules
// to a document that was made in Go.
//
// # Writing
//
// [Marshal] writes a document, always to the same bytes. Keys that this package does not know survive the way
// from Parse to Marshal, which they would not with encoding/json.
//
// # Going through the figures
//
// [Entries] visits each stat, point and cell, and gives its [Place] in the document. [Numbers] takes those apart
// into values, bounds and sample sizes, each with a name for people and a JSON path.
//
// # Comparing
//
// [Compare] lists the numbers in which two documents differ. It matches them by [Key], which names a table's row
// by its leading cells where a Place counts it. So sorting a table or adding a row changes no other number.
package schema
