package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/units"
)

// statedLimits has, by the first cell of a row of the page, the constants behind its numbers in turn.
var statedLimits = map[string]string{
	"`study.yaml`, `site.yaml` or a page of Markdown": "yamldoc.largestFile",
	"Nesting in YAML":                "yamldoc.deepestNesting",
	"Nesting in a page":              "prose.deepestMarkdown",
	"YAML with its aliases expanded": "yamldoc.mostNodes",
	"A table":                        "figures.mostCells",
	"A chart":                        "charts.MaxMarks charts.MaxSeries",
	"A heat map":                     "charts.MaxCells",
	"`study.json`, a published document or a release": "report.largestDocument",

	"A formula": "formula.MostCharacters",
	"Its measures, with those of the formulas in it": "measure.MostTerms",
	"An expression":              "expression.MaxLength",
	"The expressions of one row": "expression.MaxSteps",
	"One step":                   "expression.bytesPerStep",

	"A data set":                             "attempts.maxRows",
	"What `fill` adds":                       "measure.mostFilled",
	"One row of JSON or CSV":                 "attempts.largestRow",
	"Nesting of arrays and objects":          "jsonscan.MaxDepth",
	"A compressed file, unpacked":            "textfile.freeExpansion textfile.mostExpansion",
	"One sample of an Inspect log, unpacked": "harness.largestMember",

	"Elements":                          "xmlscan.mostElements xmlscan.mostDepth",
	"One tag, with its attributes":      "xmlscan.mostTagBytes",
	"One text, such as a test's output": "xmlscan.mostTextBytes",
	"The tests of one file":             "harness.junitMostKept",

	"Their texts, with a dictionary's counted for each row": "parquetscan.textExpansion",

	"One page, unpacked": "parquetscan.freePage parquetscan.pageExpansion",
	"One row of Parquet": "parquetscan.longestRow parquetscan.mostElements",
	"The footer":         "parquetscan.longestFooter parquetscan.longestList",
	"The schema":         "parquetscan.mostColumns parquetscan.deepestSchema",

	"The texts of all cells, with a shared one counted each time": "xlsxfile.freeText xlsxfile.mostTextExpansion",

	"A workbook or any part of it, unpacked": "xlsxfile.freeExpansion xlsxfile.mostExpansion",
	"The shared texts":                       "xlsxfile.largestTexts xlsxfile.mostTexts",
	"A sheet":                                "xlsxfile.mostRows",
	"One cell":                               "xlsxfile.largestElement",
	"One row of a sheet":                     "xlsxfile.largestRow",
	"The rows of a table times its columns":  "xlsxfile.mostCells",

	"The file":             "markers.LargestFile mdtable.largestFile",
	"Cells of all tables":  "markers.mostCells mdtable.mostCells",
	"Pairs of markers":     "markers.mostRegions",
	"Columns of one table": "mdtable.mostColumns",
	"One line, without pictures that are written into it": "mdtable.longestLine",
	"Footnotes and links that are defined":                "mdtable.mostDefinitions",
	"Nesting of HTML tables and `<details>`":              "mdtable.deepestHTML",

	"Nesting of lists and quotations":                                     "mdlimit.deepest",
	"Lines, each counted again for every list or quotation that it is in": "mdlimit.mostLines",
	"Escaped pipes in rows that have code":                                "mdlimit.mostEscapedPipes",
	"Markup":                                                              "mdlimit.mostSteps",
	"The steps of one mark":                                               "mdlimit.stepsALine mdlimit.leastStepsAMark",
}

var statedNumber = regexp.MustCompile(`\d(?:[\d,]*\d)?( MiB)?`)

func TestThePageOfLimitsHasTheConstants(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "reference", "limits.md"))
	if err != nil {
		t.Fatal(err)
	}
	for what, constants := range statedLimits {
		_, rest, _ := strings.Cut(string(page), "\n| "+what+" |")
		row, _, _ := strings.Cut(rest, "\n")
		stated, names := statedNumber.FindAllString(row, -1), strings.Fields(constants)
		if len(stated) != len(names) {
			t.Errorf("%s: the page has %q for %s", what, stated, constants)
			continue
		}
		for i, name := range names {
			value := constantNamed(t, name)
			isInMiB := value%(1<<20) == 0 && stated[i] == units.Integer(value>>20)+" MiB"
			if stated[i] != units.Integer(value) && !isInMiB {
				t.Errorf("%s: the page has %s, and %s is %d", what, stated[i], name, value)
			}
		}
	}
}

// constantNamed reads a constant, such as xmlscan.mostDepth, from the source, since most are not exported.
func constantNamed(t *testing.T, name string) int {
	folder, name, _ := strings.Cut(name, ".")
	files := token.NewFileSet()
	var sources []*ast.File
	for _, parent := range []string{".", "internal", "internal/formats"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Root(t), parent, folder, "*.go"))
		for _, path := range paths {
			source, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err == nil && !strings.HasSuffix(path, "_test.go") {
				sources = append(sources, source)
			}
		}
	}

	// The imports are not loaded, and no limit rests on one.
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := config.Check(folder, files, sources, nil)
	found, isConstant := checked.Scope().Lookup(name).(*types.Const)
	if !isConstant {
		t.Fatalf("%s has no constant %s", folder, name)
	}
	value, _ := constant.Int64Val(found.Val())
	return int(value)
}
