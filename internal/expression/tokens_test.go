package expression

import (
	"slices"
	"testing"
)

func TestTokensAddUpToTheirExpression(t *testing.T) {
	const source = `$env["a b"] not in ['é\n', 1_000] /* 上 */ && x?.y ?? len(.z) > 1..2 // end`
	whole := ""
	byKind := map[TokenKind][]string{}
	for _, token := range Tokens(source) {
		whole += token.Source
		byKind[token.Kind] = append(byKind[token.Kind], token.Value)
	}
	if whole != source {
		t.Errorf("got %s", whole)
	}
	for kind, want := range map[TokenKind][]string{
		NameToken:    {"$env", "a b", "x", "y", "len", "z"},
		TextToken:    {"é\n"},
		NumberToken:  {"1_000", "1", "2"},
		CommentToken: {" /* 上 */ ", " // end"},
	} {
		if !slices.Equal(byKind[kind], want) {
			t.Errorf("got %q, want %q", byKind[kind], want)
		}
	}
}
