package formats

import "strings"

// RowNameField is the name of a first column that has none, as R's row names and the index of pandas have.
const RowNameField = "rowname"

// LooksLikeHeader is what a row looks like that has words where the others have numbers.
const LooksLikeHeader = "units or a second header"

// NotComputedHint goes with a formula that has no result.
const NotComputedHint = "open the workbook in a spreadsheet program, recalculate it (in LibreOffice, " +
	"Ctrl+Shift+F9) and save it; or have the script write values, not formulas"

// IsLockFile knows the ~$runs.xlsx that Excel keeps beside runs.xlsx while that is open.
func IsLockFile(name string) bool {
	return strings.HasPrefix(name, "~$") && strings.Contains(name, ".xls")
}

// RequiredNames lists the paths that some row must have, by which a header is known.
func (j *Job) RequiredNames() (names []string) {
	for _, path := range j.Paths {
		if path.Required {
			names = append(names, path.Name)
		}
	}
	return names
}
