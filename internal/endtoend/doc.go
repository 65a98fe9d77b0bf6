// Package endtoend holds only tests. Studies go in and built pages come out: on public data, with the figures that
// its authors published, and on small made-up inputs for the ways in which evaluation results are known to go wrong.
package endtoend
