package verify

import (
	"fmt"
	"os"
	"testing"

	"github.com/recount/recount/internal/address"
)

// change is one way to tamper with smallSite, and what each implementation then says.
type change struct {
	name     string
	publish  string
	edit     textEdit
	mendHash bool     // evidence.json records the edited file
	inGo     []string // nothing where it does not read the file
	inJS     []string // likewise
}

type textEdit struct{ path, old, replacement string }

func TestChangesAreNamed(t *testing.T) {
	sites := map[string]string{"raw": smallSite(t, "raw"), "fields": smallSite(t, "fields")}
	for _, c := range changes {
		t.Run(c.name, func(t *testing.T) {
			site := t.TempDir()
			must(t, os.CopyFS(site, os.DirFS(sites[c.publish])))
			c.apply(t, site)

			_, problems := verifySite(t, site, ample)
			wantAll(t, problems, c.inGo...)
			if c.inJS != nil {
				output, status := runNode(t, site)
				wantAll(t, fmt.Sprintf("%sexit %d", output, status), append(c.inJS, "exit 1")...)
			}
		})
	}
}

func (c change) apply(t *testing.T, site string) {
	t.Helper()
	before := readFile(t, site, c.edit.path)
	edit(t, site, c.edit.path, c.edit.old, c.edit.replacement)
	if c.mendHash {
		after := readFile(t, site, c.edit.path)
		edit(t, site, evidencePath, sizeAndHash(before), sizeAndHash(after))
	}
}

var changes = []change{
	{
		name:    "a row",
		publish: "fields",
		edit:    textEdit{rowsPath, "true", "false"},
		inGo:    []string{"runs.jsonl: the file has changed", "Long passes"},
		inJS:    []string{"SHA-256", "Long passes"},
	},
	{
		name:     "a row and its hash",
		publish:  "fields",
		edit:     textEdit{rowsPath, "true", "false"},
		mendHash: true,
		inGo:     []string{"Long passes", "k is 2, and should be 1"},
		inJS:     []string{"Long passes", "k has 2; the recount gives 1"},
	},
	{
		name:     "a row's origin",
		publish:  "raw",
		edit:     textEdit{rowsPath, `"_line":2`, `"_line":9`},
		mendHash: true,
		inGo:     []string{"rows/runs.jsonl:2: the row is said to be from raw/runs.jsonl:9"},
	},
	{
		name:     "a broken row",
		publish:  "fields",
		edit:     textEdit{rowsPath, `"_line":2`, `"_line":`},
		mendHash: true,
		inGo:     []string{"runs.jsonl:2: this is not a row"},
		inJS:     []string{"line 2"},
	},
	{
		name:     "a row of the wrong type",
		publish:  "fields",
		edit:     textEdit{rowsPath, "true", `"maybe"`},
		mendHash: true,
		inGo:     []string{"Long passes", "does not run"},
		inJS:     []string{"Long passes", "maybe"},
	},
	{
		name:    "the CSV",
		publish: "fields",
		edit:    textEdit{csvPath, "true", "false"},
		inGo:    []string{"runs.csv: the file has changed"},
		inJS:    []string{"runs.csv: Its SHA-256"},
	},
	{
		name:     "the CSV and its hash",
		publish:  "fields",
		edit:     textEdit{csvPath, "true", "false"},
		mendHash: true,
		inGo:     []string{"runs.csv:2: "},
		inJS:     []string{`Line 2 has "false" for ok, and not "true"`},
	},
	{
		name:    "a raw file",
		publish: "raw",
		edit:    textEdit{rawPath, "\n", " \n"},
		inGo:    []string{rawPath + ": the file has changed"},
	},
	{
		name:     "a raw file and its hash",
		publish:  "raw",
		edit:     textEdit{rawPath, "19", "18"},
		mendHash: true,
		inGo:     []string{"cost is 19 here, and 18 from the raw file", rawPath + ":3", "Total cost"},
	},
	{
		name:     "a broken raw file",
		publish:  "raw",
		edit:     textEdit{rawPath, "19", "1 9"},
		mendHash: true,
		inGo:     []string{rawPath + ":3", "do not replay"},
	},
	{
		name:    "a value",
		publish: "fields",
		edit:    textEdit{documentPath, `"value":0.6667`, `"value":0.6668`},
		inGo:    []string{"Long passes", "0.6668"},
		inJS:    []string{"Long passes", "0.6668"},
	},
	{
		name:    "a bound",
		publish: "fields",
		edit:    textEdit{documentPath, `0.2077`, `0.2078`},
		inGo:    []string{"lower bound"},
		inJS:    []string{"lower bound"},
	},
	{
		name:    "a display",
		publish: "fields",
		edit:    textEdit{documentPath, `67% (2/3)`, `68% (2/3)`},
		inGo:    []string{"Long passes"},
		inJS:    []string{"Long passes"},
	},
	{
		name:    "a point",
		publish: "fields",
		edit:    textEdit{documentPath, `"value":42`, `"value":41`},
		inGo:    []string{"Total cost"},
		inJS:    []string{"Total cost"},
	},
	{
		name:    "a unit",
		publish: "fields",
		edit:    textEdit{documentPath, `"kind":"bar","unit":"score"`, `"kind":"bar","unit":"usd"`},
		inGo:    []string{"the unit"},
		inJS:    []string{"unit"},
	},
	{
		name:    "a text cell",
		publish: "fields",
		edit:    textEdit{documentPath, `"1/3"`, `"2/3"`},
		inGo:    []string{"Passes"},
		inJS:    []string{"Passes"},
	},
	{
		name:    "a listed cell",
		publish: "fields",
		edit:    textEdit{documentPath, `"cost":19`, `"cost":13`},
		inGo:    []string{"table list"},
		inJS:    []string{"table list"},
	},
	{
		name:    "a quoted value",
		publish: "fields",
		edit:    textEdit{documentPath, `"value":0.383`, `"value":0.3831`},
		inGo:    []string{"Cited"},
		inJS:    []string{"Cited"},
	},
	{
		name:    "an added point",
		publish: "fields",
		edit:    textEdit{documentPath, `"points":[`, `"points":[{"label":"new","value":1},`},
		inGo:    []string{"new is not accounted for"},
		inJS:    []string{"new: data.json has 1"},
	},
	{
		name:    "an estimate",
		publish: "fields",
		edit:    textEdit{evidencePath, `"value":42`, `"value":41`},
		inGo:    []string{"Total cost"},
		inJS:    []string{"Total cost"},
	},
	{
		name:    "a pair count",
		publish: "fields",
		edit:    textEdit{evidencePath, `"tied":0`, `"tied":1`},
		inGo:    []string{"tied pairs"},
		inJS:    []string{"tied"},
	},
	{
		name:    "a row's name",
		publish: "fields",
		edit:    textEdit{documentPath, `"prompt":"long"`, `"prompt":"short"`},
		inGo:    []string{"its row's prompt"},
		inJS:    []string{"its row's prompt"},
	},
	{
		name:    "a claim",
		publish: "fields",
		edit:    textEdit{evidencePath, `"tied":0`, `"tied":0,"claim":"equivalent","margin":1`},
		inGo:    []string{"do not support"},
		inJS:    []string{"no support"},
	},
	{
		name:    "a margin on the page",
		publish: "fields",
		edit:    textEdit{pagePath, `data-part="margin">1`, `data-part="margin">`},
		inJS:    []string{"the page: margin"},
	},
	{
		name:    "a dropped recipe",
		publish: "fields",
		edit:    textEdit{evidencePath, `"recipe":{"data"`, `"gone":{"data"`},
		inGo:    []string{"has no recipe"},
		inJS:    []string{"provenance"},
	},
	{
		name:    "the version",
		publish: "fields",
		edit:    textEdit{evidencePath, `evidence@1`, `evidence@2`},
		inGo:    []string{"evidence@2"},
		inJS:    []string{"evidence@2"},
	},
	{
		name:    "the shape",
		publish: "fields",
		edit:    textEdit{evidencePath, `"kind":"rate"`, `"kind":"ratio"`},
		inGo:    []string{"/recipe/measure/kind"},
		inJS:    []string{"ratio"},
	},
	{
		name:    "a path to rows",
		publish: "fields",
		edit:    textEdit{evidencePath, `rows/runs.jsonl`, `../../../runs.jsonl`},
		inGo:    []string{"leads outside"},
		inJS:    []string{"leads outside"},
	},
	{
		name:    "a raw file's path",
		publish: "raw",
		edit:    textEdit{evidencePath, `"path":"raw/runs.jsonl"`, `"path":"../runs.jsonl"`},
		inGo:    []string{"leads outside"},
	},
	{
		name:    "a pattern",
		publish: "raw",
		edit:    textEdit{evidencePath, `"files":["raw/runs.jsonl"]`, `"files":["../*"]`},
		inGo:    []string{"leads outside"},
	},
	{
		name:    "a slug",
		publish: "raw",
		edit:    textEdit{address.StudiesIndex, `"slug":"s"`, `"slug":".."`},
		inGo:    []string{"not the name of a study"},
	},
	{
		name:    "the page",
		publish: "fields",
		edit:    textEdit{pagePath, `data-part="value">42`, `data-part="value">43`},
		inJS:    []string{"Total cost", "the page"},
	},
}
