package charts

import (
	"math"
)

// This file fits a heat map's columns, with their names and values, into the room that its rows' names leave.

// valuesWidth is that of the narrowest cell which holds any value.
func (l *heatmapLayout) valuesWidth() float64 {
	widest := 0.0
	for _, row := range l.plot.categories {
		for _, pt := range row.points {
			style := textStyle{size: smallFont, bold: pt.Highlight}
			widest = max(widest, textWidth(pt.flaggedValue(), style.widenedSize()))
		}
	}
	return widest + cellPadding + cellGap
}

const columnFont = smallFont * boldWidening

// levelWidth is that of the narrowest cell over which every column's name can stand level, with no word broken.
func (l *heatmapLayout) levelWidth() float64 {
	width := 0.0
	for _, name := range l.columns {
		width = max(width, widestWord(name, columnFont))
		for width < widestCell && len(wrap(name, columnFont, width)) > mostLevelLines {
			width += cellStep
		}
	}
	return width + 2*cellPadding
}

// uprightName is the lines of a column's name, turned.
func uprightName(name string) []string {
	return wrapShort(name, columnFont, longestUpright, mostUprightLines)
}

// columnFit is how the columns lie in some room.
type columnFit struct {
	least       float64 // the width of a cell
	upright     bool    // their names are turned
	hidesValues bool
}

// blocks is how many times the room would be filled.
func (f columnFit) blocks(columns int, room float64) int {
	return int(math.Ceil(float64(columns) / max(1, math.Floor(room/f.least))))
}

// room is what the rows' names leave of a picture's width, which is about that of a wide page.
func (l *heatmapLayout) room() float64 { return pictureContent - l.namesWidth() }

// fitColumns leaves the values out only where that shows more of the map at once.
func (l *heatmapLayout) fitColumns(narrowestCell float64) columnFit {
	printed := l.fitNames(max(narrowestCell, l.valuesWidth()))
	narrow := l.fitNames(narrowestCell)
	if printed.blocks(len(l.columns), l.room()) <= mostBlocksWithValues || narrow.least >= printed.least {
		return printed
	}
	narrow.hidesValues = true
	return narrow
}

// fitNames turns the columns' names only where they would else push columns out of the room. Those that are too long
// for the widest cell take more lines.
func (l *heatmapLayout) fitNames(leastCell float64) columnFit {
	level := max(leastCell, min(l.levelWidth(), widestCell))
	upright := leastCell
	for _, name := range l.columns {
		upright = max(upright, float64(len(uprightName(name)))*columnLeading+cellPadding)
	}

	if level*float64(len(l.columns)) <= l.room() || level <= upright+cellStep {
		return columnFit{least: level}
	}
	return columnFit{least: upright, upright: true}
}

// widthClass tells charts.css the least width of a cell, in steps.
func (f columnFit) widthClass() string {
	steps := min(math.Ceil(f.least/cellStep), mostGutter/gutterStep)
	return narrowGutterClass(steps * gutterStep)
}
