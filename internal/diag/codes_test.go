package diag

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

var (
	codeDeclaration = regexp.MustCompile(`(?m)^\t(Code\w+) += "(.*)"`)
	kebabCase       = regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)
	// literalCode matches text in a code's place, as in `code: "x"` or `.Error(pos, "x", message`.
	literalCode = regexp.MustCompile(`\b[Cc]ode(:| =| ==| !=) +"[a-z-]+"|\.(Error|Warn|Note)\([^"\n]+, "[a-z-]+",`)
)

// sources gives codes.go, and by their paths all the other Go files that are no tests.
func sources(t *testing.T) (codes string, others map[string]string) {
	others = map[string]string{}
	for _, folder := range []string{"cmd", "internal", "schema"} {
		for name, text := range testenv.Tree(t, filepath.Join(testenv.Root(t), folder)) {
			if name == "diag/codes.go" {
				codes = text
			} else if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				others[folder+"/"+name] = text
			}
		}
	}
	return codes, others
}

func TestEachCodeIsWellFormedAndUsed(t *testing.T) {
	codes, others := sources(t)
	allSource := strings.Join(slices.Collect(maps.Values(others)), "\n")
	used := regexp.MustCompile(`diag\.Code\w+`).FindAllString(allSource, -1)

	declarations := codeDeclaration.FindAllStringSubmatch(codes, -1)
	if len(declarations) == 0 {
		t.Fatal("no code was found")
	}
	for _, declaration := range declarations {
		name, code := declaration[1], declaration[2]
		if !kebabCase.MatchString(code) || !strings.EqualFold(name, "Code"+strings.ReplaceAll(code, "-", "")) {
			t.Errorf("%s is %q, which is not its name in kebab case", name, code)
		}
		if !slices.Contains(used, "diag."+name) {
			t.Errorf("nothing reports %s", name)
		}
	}
}

func TestNoCodeIsSpeltOutElsewhere(t *testing.T) {
	codes, others := sources(t)
	declarations := codeDeclaration.FindAllStringSubmatch(codes, -1)
	for path, text := range others {
		for _, found := range literalCode.FindAllString(text, -1) {
			t.Errorf("%s has %s: declare the code in codes.go", path, found)
		}
		for _, declaration := range declarations {
			name, code := declaration[1], declaration[2]
			isOrdinaryWord := !strings.Contains(code, "-")
			if !isOrdinaryWord && strings.Contains(text, `"`+code+`"`) {
				t.Errorf("%s has %q: use diag.%s", path, code, name)
			}
		}
	}
}
