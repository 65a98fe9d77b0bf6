// Package lazy has regular expressions that are compiled when first used. The program has hundreds and a command uses
// few, so compiling them all would delay every start.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp has the methods of a regexp.Regexp that the program uses. It is safe for concurrent use.
type Regexp struct {
	pattern  string
	compiled func() *regexp.Regexp
}

// Compile is regexp.MustCompile, put off. In a test it compiles at once, so that a faulty pattern cannot go unseen.
func Compile(pattern string) *Regexp {
	r := &Regexp{pattern: pattern}
	r.compiled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if testing.Testing() {
		r.compiled()
	}
	return r
}

// String is the pattern.
func (r *Regexp) String() string { return r.pattern }

// Match is [regexp.Regexp.Match].
func (r *Regexp) Match(text []byte) bool { return r.compiled().Match(text) }

// MatchString is [regexp.Regexp.MatchString].
func (r *Regexp) MatchString(text string) bool { return r.compiled().MatchString(text) }

// Find is [regexp.Regexp.Find].
func (r *Regexp) Find(text []byte) []byte { return r.compiled().Find(text) }

// FindIndex is [regexp.Regexp.FindIndex].
func (r *Regexp) FindIndex(text []byte) []int { return r.compiled().FindIndex(text) }

// FindSubmatch is [regexp.Regexp.FindSubmatch].
func (r *Regexp) FindSubmatch(text []byte) [][]byte { return r.compiled().FindSubmatch(text) }

// FindSubmatchIndex is [regexp.Regexp.FindSubmatchIndex].
func (r *Regexp) FindSubmatchIndex(text []byte) []int {
	return r.compiled().FindSubmatchIndex(text)
}

// FindAll is [regexp.Regexp.FindAll].
func (r *Regexp) FindAll(text []byte, most int) [][]byte { return r.compiled().FindAll(text, most) }

// FindString is [regexp.Regexp.FindString].
func (r *Regexp) FindString(text string) string { return r.compiled().FindString(text) }

// FindStringIndex is [regexp.Regexp.FindStringIndex].
func (r *Regexp) FindStringIndex(text string) []int { return r.compiled().FindStringIndex(text) }

// FindStringSubmatch is [regexp.Regexp.FindStringSubmatch].
func (r *Regexp) FindStringSubmatch(text string) []string {
	return r.compiled().FindStringSubmatch(text)
}

// FindAllString is [regexp.Regexp.FindAllString].
func (r *Regexp) FindAllString(text string, most int) []string {
	return r.compiled().FindAllString(text, most)
}

// FindAllStringIndex is [regexp.Regexp.FindAllStringIndex].
func (r *Regexp) FindAllStringIndex(text string, most int) [][]int {
	return r.compiled().FindAllStringIndex(text, most)
}

// FindAllStringSubmatch is [regexp.Regexp.FindAllStringSubmatch].
func (r *Regexp) FindAllStringSubmatch(text string, most int) [][]string {
	return r.compiled().FindAllStringSubmatch(text, most)
}

// FindAllStringSubmatchIndex is [regexp.Regexp.FindAllStringSubmatchIndex].
func (r *Regexp) FindAllStringSubmatchIndex(text string, most int) [][]int {
	return r.compiled().FindAllStringSubmatchIndex(text, most)
}

// ExpandString is [regexp.Regexp.ExpandString].
func (r *Regexp) ExpandString(out []byte, template, text string, match []int) []byte {
	return r.compiled().ExpandString(out, template, text, match)
}

// ReplaceAll is [regexp.Regexp.ReplaceAll].
func (r *Regexp) ReplaceAll(text, template []byte) []byte {
	return r.compiled().ReplaceAll(text, template)
}

// ReplaceAllString is [regexp.Regexp.ReplaceAllString].
func (r *Regexp) ReplaceAllString(text, template string) string {
	return r.compiled().ReplaceAllString(text, template)
}

// ReplaceAllStringFunc is [regexp.Regexp.ReplaceAllStringFunc].
func (r *Regexp) ReplaceAllStringFunc(text string, replace func(string) string) string {
	return r.compiled().ReplaceAllStringFunc(text, replace)
}

// Split is [regexp.Regexp.Split].
func (r *Regexp) Split(text string, most int) []string { return r.compiled().Split(text, most) }
