package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// replayRaw makes rows from the raw files that are published, and sets them against the published rows.
// It returns those that differ.
func (r *replay) replayRaw(published frames) frames {
	var sets []evidence.DataSet
	for _, set := range r.evidence.Data {
		if r.hasRawFiles(set, len(r.evidence.Data)) {
			sets = append(sets, set)
		} else if published[set.Name] != nil {
			r.outcome.FromRows = append(r.outcome.FromRows, set.Name)
		}
	}
	r.noteSetsWithoutRawFiles()
	if len(sets) == 0 {
		return nil
	}

	loaded := r.loadRaw(sets)
	differing := frames{}
	for _, set := range sets {
		replayed := loaded[set.Name]
		if replayed == nil {
			continue
		}
		r.outcome.FromRaw = append(r.outcome.FromRaw, set.Name)
		r.checkSteps(set, replayed.Steps)

		rows := published[set.Name]
		if rows == nil {
			continue
		}
		same := r.checkRows(set, rows.Table, replayed.Rows)
		if !same {
			differing[set.Name] = replayed.Frame
		}
	}
	return differing
}

// hasRawFiles reports whether all raw files of a data set can be read, and those of any that it joins.
// joinsLeft ends a circle of joins.
func (r *replay) hasRawFiles(set evidence.DataSet, joinsLeft int) bool {
	withheld := slices.ContainsFunc(set.Files, func(file evidence.File) bool { return file.Published == "" })
	if r.hasOnlyStudyFolder() || len(set.Files) == 0 || withheld || joinsLeft < 0 {
		return false
	}
	if set.Recipe.Join == nil {
		return true
	}
	joined := r.dataSet(set.Recipe.Join.Data.Text)
	return joined != nil && r.hasRawFiles(*joined, joinsLeft-1)
}

func (r *replay) noteSetsWithoutRawFiles() {
	names := r.outcome.FromRows
	if len(names) == 0 {
		return
	}
	why := "they are not published"
	if r.hasOnlyStudyFolder() {
		why = "give the site's root for those that are published"
	}
	r.notChecked(fmt.Sprintf("how the rows of %s came from raw files", diag.Enumerate(names, len(names))), why)
}

func (r *replay) checkSteps(set evidence.DataSet, replayed []evidence.Step) {
	if slices.EqualFunc(set.Steps, replayed, sameCounts) {
		return
	}
	message := fmt.Sprintf("the raw files of %s give %s, and the evidence has %s",
		set.Name, describeSteps(replayed), describeSteps(set.Steps))
	r.evidenceFault(diag.CodeChangedSteps, message)
}

// sameCounts ignores a step's reason, which a later release may word differently.
func sameCounts(a, b evidence.Step) bool {
	return a.Kind == b.Kind && a.Rows == b.Rows && a.Removed == b.Removed
}

func describeSteps(steps []evidence.Step) string {
	phrases := make([]string, len(steps))
	for i, step := range steps {
		phrases[i] = fmt.Sprintf("%d after %s (-%d)", step.Rows, step.Kind, step.Removed)
	}
	return strings.Join(phrases, ", ")
}

// checkRows reports the first row that differs, with its place in both files. It returns true if there is none.
func (r *replay) checkRows(set evidence.DataSet, published, replayed *attempts.Table) bool {
	file := r.dir + set.Rows.JSONL.Path
	for row := range min(published.Len(), replayed.Len()) {
		if found := rowDifference(set, published, replayed, row); found != "" {
			rawRow := diag.Related{Pos: r.rawPos(set, replayed.Origin(row)), Message: "the raw row"}
			r.faultOnLine(file, row+1, diag.CodeChangedRows, found, rawRow)
			return false
		}
	}

	if published.Len() != replayed.Len() {
		rows := units.Plural(published.Len(), "row")
		message := fmt.Sprintf("the file has %s, and the raw files give %d", rows, replayed.Len())
		r.fault(file, diag.CodeChangedRows, message, "")
		return false
	}
	return true
}

// rowDifference says the first way in which a published row is not the replayed one, or gives "".
func rowDifference(set evidence.DataSet, published, replayed *attempts.Table, row int) string {
	if stated := published.Origin(row); stated != replayed.Origin(row) {
		return fmt.Sprintf("the row is said to be from %s:%d", stated.File, stated.Line)
	}
	for _, column := range set.Columns {
		got := published.Column(column).Value(row)
		want := replayed.Column(column).Value(row)
		// Only a grouped row holds computed numbers.
		computed := set.Recipe.Group != nil && got.Kind == scalar.Number && want.Kind == scalar.Number
		same := got == want || (computed && near(got.Num, want.Num))
		if !same {
			return fmt.Sprintf("%s is %s here, and %s from the raw file", column, show(got), show(want))
		}
	}
	return ""
}

// rawPos is where the site has the raw row that was read at origin.
func (r *replay) rawPos(set evidence.DataSet, origin attempts.Origin) diag.Pos {
	for _, file := range set.Files {
		if file.Path == origin.File {
			return diag.Pos{File: r.site.locate(file.Published), Line: origin.Line}
		}
	}
	return diag.Pos{File: origin.File, Line: origin.Line}
}
