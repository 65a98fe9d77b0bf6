package view

import "github.com/a-h/templ"

// Chart is a drawing with its title, source, data and downloads.
type Chart struct {
	Frame
	Key       string // names its options in the study's explore.js
	Plot      templ.Component
	Data      Grid
	DataLabel string
	SVG, CSV  string
	TasksCSV  string // of a comparison, where a file lists its tasks
	FileName  string // for downloads, without an extension
}

// Comparison is a tested difference.
type Comparison struct {
	Chart
	Verdict Text
	Doubts  []Link // the findings about it, which stand by the verdict and not under a chart that may be tall
	Facts   []Fact
}
