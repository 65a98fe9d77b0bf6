package schema

import (
	"strconv"
	"strings"
)

// path is a JSON path such as study.stats[1].value. It opens a message, and is what a position is looked up by.
type path string

const (
	rootPath  path = ""
	studyPath path = "study"
)

func statPath(index int) path  { return studyPath.itemOf("stats", index) }
func chartPath(index int) path { return studyPath.itemOf("charts", index) }
func tablePath(index int) path { return studyPath.itemOf("tables", index) }

// series is the path of one series of the chart at p.
func (p path) series(index int) path { return p.itemOf("series", index) }

// point is the path of one point of the series at p.
func (p path) point(index int) path { return p.itemOf("points", index) }

// row is the path of one row of the table at p.
func (p path) row(index int) path { return p.itemOf("rows", index) }

// item is the path of one item of the list at p.
func (p path) item(index int) path {
	return p + "[" + path(strconv.Itoa(index)) + "]"
}

// itemOf is p.key(list).item(index) in one step, for a list that the format names.
func (p path) itemOf(list path, index int) path {
	return p + "." + list + "[" + path(strconv.Itoa(index)) + "]"
}

// key is the path of one member of the object at p.
func (p path) key(key string) path {
	switch {
	case key == "" || strings.ContainsFunc(key, needsQuotes):
		return p + "[" + path(strconv.Quote(key)) + "]"
	case p == rootPath:
		return path(key)
	}
	return p + "." + path(key)
}

func needsQuotes(r rune) bool {
	isLetter := ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z')
	isDigit := '0' <= r && r <= '9'
	return !isLetter && !isDigit && r != '_' && r != '-'
}

// says opens a message with the path.
func (p path) says(message string) string {
	if p == rootPath {
		return "the document " + message
	}
	return string(p) + ": " + message
}
