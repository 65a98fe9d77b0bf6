package expression

import (
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// TokenKind says what a Token is.
type TokenKind int

// The kinds of Token.
const (
	SyntaxToken TokenKind = iota // an operator, a bracket or spaces
	NameToken                    // of a field, a function or a variable; also the text in $env["a b"]
	TextToken
	NumberToken
	CommentToken
)

// Token is a piece of an expression.
type Token struct {
	Kind   TokenKind
	Source string // as written
	Value  string // without quotes and escapes
}

var tokenKinds = map[lexer.Kind]TokenKind{
	lexer.Identifier: NameToken,
	lexer.String:     TextToken,
	lexer.Bytes:      TextToken,
	lexer.Number:     NumberToken,
}

// Tokens cuts an expression into pieces whose sources add up to it. One that cannot be read is a single text.
func Tokens(source string) []Token {
	lexed, err := lexer.Lex(file.NewSource(source))
	if err != nil {
		return []Token{{Kind: TextToken, Source: source, Value: source}}
	}

	runes := []rune(source)
	var tokens []Token
	done := 0
	for i, token := range lexed {
		if token.Kind == lexer.EOF {
			break
		}
		kind := tokenKinds[token.Kind]
		if kind == TextToken && i >= 2 && lexed[i-2].Value == wholeRow && lexed[i-1].Value == "[" {
			kind = NameToken
		}
		tokens = appendGap(tokens, string(runes[done:token.From]))
		tokens = append(tokens, Token{Kind: kind, Source: string(runes[token.From:token.To]), Value: token.Value})
		done = token.To
	}
	return appendGap(tokens, string(runes[done:]))
}

// appendGap adds what the lexer passed over.
func appendGap(tokens []Token, gap string) []Token {
	switch {
	case gap == "":
		return tokens
	case strings.TrimSpace(gap) == "":
		return append(tokens, Token{Kind: SyntaxToken, Source: gap})
	}
	return append(tokens, Token{Kind: CommentToken, Source: gap, Value: gap})
}
