// Package yamldoc reads a YAML file into a tree that keeps positions, key order and each scalar as it was typed,
// with anchors and merge keys resolved, and reads typed settings from that tree with diagnostics.
package yamldoc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
)

const (
	deepestNesting = 100
	mostNodes      = 1_000_000 // after aliases are expanded
)

// Parse reads the one document of a YAML file. It returns nil after an error, and a null node for an empty file.
func Parse(file, text string, diags *diag.List) (root *Node) {
	b := &builder{file: file, diags: diags, anchors: map[string]*Node{}}
	defer func() {
		if recover() != nil { // the YAML library panics on a few malformed inputs
			hint := "check its indentation, quotes and brackets"
			diags.Error(b.start(), diag.CodeYAMLSyntax, "the file is not valid YAML", hint)
			root = nil
		}
	}()

	parsed := b.parseSyntax(text)
	if parsed == nil {
		return nil
	}
	root = &Node{Pos: b.start()}
	for _, document := range parsed.Docs {
		_, isDirective := document.Body.(*ast.DirectiveNode)
		if isDirective || document.Body == nil {
			continue
		}
		if !root.IsNull() {
			diags.Error(b.pos(document.Body.GetToken()), diag.CodeYAMLSyntax,
				"a second YAML document starts here, and would be ignored", "remove the `---` line above it")
			return nil
		}
		root = b.node(document.Body, 0)
	}
	if b.failed {
		return nil
	}
	return root
}

// parseSyntax gives the YAML library's own tree, or nil after an error.
func (b *builder) parseSyntax(text string) *ast.File {
	tokens := lexer.Tokenize(text + "\n") // the lexer drops a tag that ends the text
	if tooDeep := firstTooDeep(tokens); tooDeep != nil {
		message := fmt.Sprintf("the YAML is nested more than %d deep", deepestNesting)
		b.diags.Error(b.pos(tooDeep), diag.CodeLimit, message, "flatten it")
		return nil
	}

	// The parser unlinks the comments from the tokens, so these are read first.
	marks := pairMarks(text, tokens)
	b.adviseOfCutTexts(marks.lines, tokens)

	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		b.reportSyntax(err, text, marks)
		return nil
	}
	for _, e := range marks.closedByAccident() {
		message := fmt.Sprintf("the %s that opens here is closed only in line %d, so the keys and items up to there "+
			"are part of its value", e.mark, e.lastLine)
		hint := fmt.Sprintf("add the closing %s where the value ends, or indent its other lines", closingMarks[e.mark])
		b.diags.Advise(b.pos(e.opening), diag.CodeYAMLSyntax, message, hint)
	}
	return parsed
}

func (b *builder) reportSyntax(err error, text string, marks *pairing) {
	pos := b.start()
	message := err.Error()
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		pos = b.pos(syntax.GetToken())
		message = syntax.GetMessage()
	}
	hint := syntaxHint(text, pos.Line)
	if unclosed := marks.behind(pos.Line); unclosed != nil {
		pos = b.pos(unclosed.opening)
		message, hint = marks.explain(unclosed)
	}
	b.diags.Error(pos, diag.CodeYAMLSyntax, "broken YAML: "+message, hint)
}

// firstTooDeep looks at tokens because the parser takes quadratic time and memory on deep nesting.
func firstTooDeep(tokens token.Tokens) *token.Token {
	flowDepth := 0
	var blockColumns []int
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			flowDepth++
		case token.SequenceEndType, token.MappingEndType:
			flowDepth = max(0, flowDepth-1)
		case token.SequenceEntryType, token.MappingKeyType:
			for len(blockColumns) > 0 && blockColumns[len(blockColumns)-1] >= t.Position.Column {
				blockColumns = blockColumns[:len(blockColumns)-1]
			}
			blockColumns = append(blockColumns, t.Position.Column)
		}
		if flowDepth+len(blockColumns) > deepestNesting {
			return t
		}
	}
	return nil
}

const quoteLiveNumbers = "put text that starts with {{, or stands inside { } or [ ], in double quotes"

var (
	tabIndent = lazy.Compile(`(?m)^ *\t`)
	// markedText matches a value that is words, though it starts with a sign to which YAML gives a meaning.
	markedText = lazy.Compile(`^ *(?:- +|(?:- +)?\w+: +)(?:\[[^\]]*\] *[\pL(]|\*\S+ +\pL|[@%\x60])`)
)

// syntaxHint guesses the slip behind a syntax error from its line, which counts from 1, and the two beside it.
func syntaxHint(text string, line int) string {
	lines := strings.Split(text, "\n")
	own := lines[min(line, len(lines))-1]
	first := min(max(line-2, 0), len(lines))
	end := min(line+1, len(lines))
	nearby := strings.Join(lines[first:end], "\n")

	switch {
	case tabIndent.MatchString(nearby):
		return "indent with spaces; YAML allows no tabs there"
	case strings.Contains(nearby, "\u00a0"):
		return "this line or one beside it holds a no-break space; retype its spaces"
	case strings.Contains(own, "{{"):
		return quoteLiveNumbers
	case markedText.MatchString(own):
		return "put text that starts with [, *, @, ` or % in double quotes"
	case strings.Count(own, ": ") > 1:
		return "put text that holds \": \" in double quotes"
	}
	return "check the indentation, quotes and brackets of this line and the one above"
}
