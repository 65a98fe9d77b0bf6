package yamldoc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
)

func flat(n *Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, flat(item))
	}
	for _, entry := range n.Entries {
		parts = append(parts, entry.Key.Text+"="+flat(entry.Value))
	}
	if n.Kind == Scalar {
		return n.Text
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestTree(t *testing.T) {
	for text, want := range map[string]string{
		"a: [1.10, 010, no, 0.700, 1e3, 0x1F, 2026-01-01, '1']":      "(a=(1.10 010 no 0.700 1e3 0x1F 2026-01-01 1))",
		"a: &a {x: 1, y: 2, z: 3}\nb: {w: 0, <<: *a, x: 9, y: null}": "(a=(x=1 y=2 z=3) b=(x=9 z=3 w=0))",
		"a: &a {x: 1}\nb: &b {x: 2, y: 2}\nc: {<<: [*a, *b]}":        "(a=(x=1) b=(x=2 y=2) c=(x=1 y=2))",
		"# note\n---\na: >-\n  one\n  two\n...\n":                    "(a=one two)",
		"a: !!str 5\n---\n# nothing follows\n":                       "(a=5)",
		"":                                                           "()",
	} {
		var diags diag.List
		if root := Parse("f", text, &diags); root == nil || flat(root) != want {
			t.Errorf("%q: want %s, got %v %+v", text, want, root, []diag.Diagnostic(diags))
		}
	}
}

func TestRefusals(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for _, c := range []struct {
		text, code string
		line       int // 0 for any
	}{
		{"a: 1\nb: [1, 2\nc: 3", "yaml-syntax", 0},
		{"a: 1\n---\nb: 2", "yaml-syntax", 3},
		{"a: 1\nb: 2\na: 3", "duplicate-key", 3},
		{"a: 1\nb: *nowhere", "yaml-syntax", 2},
		{"a: &a [*a]", "yaml-syntax", 1},
		{"a: 1\nb: !done", "yaml-syntax", 2},
		{"a: 1\nb: {{x}} more", "yaml-syntax", 2},
		{laughs, "limit", 6},
		{"a: " + strings.Repeat("[", 50_000), "limit", 1},
		{strings.Repeat("- ", 5_000) + "x", "limit", 1},
	} {
		var diags diag.List
		Parse("f", c.text, &diags)
		if len(diags) == 0 {
			t.Fatalf("%.40q was not refused", c.text)
		}
		first := diags[0]
		if first.Code != c.code || first.Hint == "" || (c.line > 0 && first.Line != c.line) {
			t.Errorf("%.40q: want %s at line %d, got %#v", c.text, c.code, c.line, diags)
		}
	}
}

func TestHintsNameWhatCannotBeSeen(t *testing.T) {
	for text, want := range map[string]string{"a:\n\tb: 1\n": "tabs", "a: 1\nb:\u00a02\nc: 3\n": "no-break space"} {
		var diags diag.List
		Parse("f", text, &diags)
		if len(diags) != 1 || !strings.Contains(diags[0].Hint, want) {
			t.Errorf("%q: %#v", text, diags)
		}
	}
}
