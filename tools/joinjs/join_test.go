package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestModulesJoinInTheOrderThatTheyRun(t *testing.T) {
	folder := os.DirFS(testenv.Files(t, map[string]string{
		"main.js":  "// Opens.\nimport { b } from \"./b.js\";\nimport { a } from \"./a.js\";\nexport { a, b };\n",
		"a.js":     "/** @import { T } from \"./types.js\" */\nexport const a = 1;\n",
		"b.js":     "import {\n  a,\n} from \"./a.js\";\nexport async function b() {}\n",
		"types.js": "/** @typedef {number} T */\n",
	}))
	want := generatedNotice + `// Opens.

// ---- types.js ----
/** @typedef {number} T */

// ---- a.js ----
const a = 1;

// ---- b.js ----
async function b() {}

// ---- main.js ----
export { a, b };
`
	got, err := join(folder, "main.js")
	if err != nil || got != want {
		t.Errorf("got %v and:\n%s", err, got)
	}
}

func TestWhatCannotBeJoinedIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		`import { a as b } from "./a.js";`:                 "main.js: cannot join",
		`import * as all from "./a.js";`:                   "main.js: cannot join",
		`export { a } from "./a.js";`:                      "main.js: cannot join",
		`import { a } from "./absent.js";`:                 "absent.js",
		"import { a } from \"./a.js\";\nfunction own() {}": "main.js: own is declared in a.js too",
	} {
		files := map[string]string{"main.js": source + "\n", "a.js": "const own = 1;\nexport const a = own;\n"}
		_, err := join(os.DirFS(testenv.Files(t, files)), "main.js")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestThePublishedRecountIsFresh(t *testing.T) {
	templates := filepath.Join(testenv.Root(t), "templates")
	joined, err := join(os.DirFS(filepath.Join(templates, "recount")), "main.js")
	if err != nil {
		t.Fatal(err)
	}
	published, err := os.ReadFile(filepath.Join(templates, "assets", "recount.js"))
	if err != nil || string(published) != joined {
		t.Errorf("templates/assets/recount.js is not its modules joined; run `make generate` (%v)", err)
	}
}

func TestThePublishedExploreIsFresh(t *testing.T) {
	charts := filepath.Join(testenv.Root(t), "charts")
	joined, err := join(os.DirFS(filepath.Join(charts, "explore")), "main.js")
	if err != nil {
		t.Fatal(err)
	}
	published, err := os.ReadFile(filepath.Join(charts, "assets", "explore.js"))
	if err != nil || string(published) != asClassic(joined) {
		t.Errorf("charts/assets/explore.js is not its modules joined; run `make generate` (%v)", err)
	}
}
