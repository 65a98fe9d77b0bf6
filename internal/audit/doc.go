// Package audit looks for what is wrong with a study whose arithmetic is right. Its rows, figures and typed
// numbers go in; findings come out, with a list of what passed and what could not be checked.
// Every check takes time linear, or n log n, in the rows.
//
// # A check
//
// A check is one value, in a file named for its code, and one entry of the table in checks.go. duplicate_rows.go has a
// small one. Further files of a check start with the same name.
//
// A check tells the auditor three things: its findings (finding.go), what it examined and found sound, and what it
// could not look at (coverage.go, and needs.go for the usual reasons). It passes only if it made a statement. One cause
// gives one finding, so a check may give way to one that ran before it (earlier_findings.go). Warnings from reading
// become findings too (doubts.go), and the author's reasons are set beside all of them last (acknowledge.go).
// On many rows the checks run side by side (run.go), so they change nothing that they share.
//
// # What it looks at
//
// A dataSet has two frames. set.Attempts is the rows before `fill` and `group`, and set.Frame is those that figures
// count; without those steps they are the same. A row is its number in a frame. These describe the rows:
//
//   - A layout says which fields place a row: its task, its repeat, and its setup, which is the condition with all else
//     that figures keep apart. A cell is the rows of one task in one setup.
//   - A partition splits the attempts into parts that one run of a script may have written, such as files. It needs
//     no design, and serves the checks on values.
//   - A lineup is figures that a reader takes to rank some contenders, such as the bars of a chart.
//   - An amount is a numeric field with a unit, and a grade is a field that says how well an attempt went.
//
// # What it says
//
// A message is for the reader of the page. It names figures by their titles (words.go), and values only through
// naming.go, which keeps back what is not public. It says what the figures would be without the fault
// (other_reading.go).
//
// # Sub-packages
//
// The sub-packages know nothing of studies or findings. A check picks their input and words their result:
//
//   - copies, for copied-run: the chance that two runs agree.
//   - growth, for running-total: a running total, as against sorted rows.
//   - mishap, for ignored-errors: the values that mark an error.
//   - scales, for mixed-scale: two scales in one field, and stand-ins for no value.
//   - totals, for own-total: the readings of the totals that a file states.
//
// Two more are shared: guess tells from its name what a field holds, and byrow does arithmetic on a field's values.
package audit
