// Package yamldoc reads a YAML file into a tree that keeps positions, key order and each scalar as it was typed,
// with anchors and merge keys resolved, and reads typed settings from that tree with diagnostics.
package yamldoc

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/textfile"
)

const (
	largestFile    = 2 << 20
	deepestNesting = 100
	mostNodes      = 1_000_000 // after aliases are expanded
)

// ReadText reads a small hand-written file, in any common encoding, as UTF-8 with plain newlines.
func ReadText(path string, diags *diag.List) (text string, ok bool) {
	pos := diag.Pos{File: path, Line: 1}
	data, err := readUpTo(path, largestFile+1)
	if err != nil {
		diags.Error(pos, diag.CodeUnreadableFile, fmt.Sprintf("cannot read the file: %v", diag.Cause(err)), "check that it exists and that you may read it")
		return "", false
	}
	if len(data) > largestFile {
		diags.Error(pos, diag.CodeLimit, "the file is larger than 2 MiB", "keep data in raw files")
		return "", false
	}
	decoded, notes, err := textfile.Decode(data)
	if err != nil {
		diags.Error(pos, diag.CodeEncoding, err.Error(), "save the file as UTF-8")
		return "", false
	}
	for _, note := range notes {
		diags.Note(pos, diag.CodeEncoding, note)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded)), true
}

func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Parse reads the one document of a YAML file. It returns nil after an error, and a null node for an empty file.
func Parse(file, text string, diags *diag.List) (root *Node) {
	start := diag.Pos{File: file, Line: 1}
	defer func() {
		if recover() != nil { // the YAML library panics on a few malformed inputs
			diags.Error(start, diag.CodeYAMLSyntax, "the file is not valid YAML", "check its indentation, quotes and brackets")
			root = nil
		}
	}()
	b := builder{file: file, diags: diags, anchors: map[string]*Node{}}
	tokens := lexer.Tokenize(text + "\n") // the lexer drops a tag that ends the text
	if tooDeep := firstTooDeep(tokens); tooDeep != nil {
		diags.Error(b.pos(tooDeep), diag.CodeLimit, fmt.Sprintf("the YAML is nested more than %d deep", deepestNesting), "flatten it")
		return nil
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		pos, message := start, err.Error()
		if syntax, ok := errors.AsType[yaml.Error](err); ok {
			pos, message = b.pos(syntax.GetToken()), syntax.GetMessage()
		}
		diags.Error(pos, diag.CodeYAMLSyntax, "broken YAML: "+message, syntaxHint(text, pos.Line))
		return nil
	}
	root = &Node{Pos: start}
	for _, document := range parsed.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		if !root.IsNull() {
			diags.Error(b.pos(document.Body.GetToken()), diag.CodeYAMLSyntax, "a second YAML document starts here, and would be ignored", "remove the `---` line above it")
			return nil
		}
		root = b.node(document.Body, 0)
	}
	if b.failed {
		return nil
	}
	return root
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

var tabIndent = regexp.MustCompile(`(?m)^ *\t`)

func syntaxHint(text string, line int) string {
	lines := strings.Split(text, "\n")
	at := lines[min(max(line, 1), len(lines))-1]
	nearby := strings.Join(lines[min(max(line-2, 0), len(lines)):min(line+1, len(lines))], "\n")
	switch {
	case tabIndent.MatchString(nearby):
		return "indent with spaces; YAML allows no tabs there"
	case strings.Contains(nearby, "\u00a0"):
		return "this line or one beside it holds a no-break space; retype its spaces"
	case strings.Contains(at, "{{"):
		return "put text that starts with {{, or stands inside { } or [ ], in double quotes"
	case strings.Count(at, ": ") > 1:
		return "put text that holds \": \" in double quotes"
	}
	return "check the indentation, quotes and brackets of this line and the one above"
}
