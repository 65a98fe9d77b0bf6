//go:build ruleguard

// Package lint holds the project's own rules for golangci-lint, which .golangci.yml names.
package lint

import "github.com/quasilyte/go-ruleguard/dsl"

// hiddenStatement finds a statement that does its work inside the header of an if or a switch:
//
//	if count++; count > limit {
//
// A header may only declare, with :=, what its own branches use.
func hiddenStatement(m dsl.Matcher) {
	m.Match(
		`if $first; $_ { $*_ }`,
		`if $first; $_ { $*_ } else { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ }`,
		`if $first; $_ { $*_ } else if $*_ { $*_ } else { $*_ }`,
		`switch $first; { $*_ }`,
		`switch $first; $_ { $*_ }`,
	).
		Where(!m["first"].Text.Matches(`^[\w, ]+ := `)).
		At(m["first"]).
		Report(`this header hides an assignment or a call: give it a line of its own`)
}
