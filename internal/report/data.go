package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/privacy"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

const (
	rowsFolder     = "rows/"
	rawFolder      = address.RawFolder + "/"
	noticeFile     = "NOTICE.txt"
	mostFilesNamed = 50

	// RowsNotice is where a study's folder on the site has the notice that goes with its rows, if there is one.
	RowsNotice = rowsFolder + noticeFile
)

// publishData describes each data set in the evidence, and adds the rows and raw files that it allows.
func (r *run) publishData(def *study.Study, sets map[string]*measure.Set, screen *privacy.Screen) {
	rep := r.report
	raw := &rawFiles{byName: map[string]string{}}
	hasRows := false
	for _, data := range def.Data {
		set := sets[data.Name]
		for _, file := range set.Files {
			r.dataFiles = append(r.dataFiles, file.Path)
		}
		described := describeDataSet(def, data, set)
		screen.DataSet(&described)
		rep.Public = append(rep.Public, whatIsPublic(described))
		if data.Publish != recipe.PublishNone {
			hasRows = true
			described.Rows = r.addRowFiles(data, publicRows{set.Rows, described.Columns, screen.File})
		}
		if data.Publish == recipe.PublishRaw {
			r.addRawFiles(raw, data, described.Files)
		}
		rep.Evidence.Data = append(rep.Evidence.Data, described)
	}
	if len(raw.paths) > 0 {
		rep.Public = append(rep.Public, "whole files: "+diag.Enumerate(raw.paths, mostFilesNamed))
	}

	notice := r.notice()
	if notice == nil {
		return
	}
	if hasRows {
		r.addFile(address.Study(rep.Slug)+RowsNotice, notice)
	}
	if len(raw.paths) > 0 && raw.pathOf(noticeFile) == "" {
		r.addFile(address.RawFiles(rep.Slug)+noticeFile, notice)
	}
}

func describeDataSet(def *study.Study, data *study.DataSet, set *measure.Set) evidence.DataSet {
	asRead := data.Data
	asRead.Tables = set.Tables
	if !set.IsHarness {
		asRead.Reading = ""
	}
	return evidence.DataSet{
		Name:       data.Name,
		Source:     data.Source,
		Provenance: def.Provenance(data.Source, data),
		Recipe:     asRead,
		Files:      slices.Clone(set.Files),
		Steps:      set.Steps,
		Notes:      set.Notes,
		Count:      set.Rows.Len(),
		Columns:    recipe.Texts(data.Named),
	}
}

// whatIsPublic tells the author, in a line, how much of a data set goes on the site.
func whatIsPublic(data evidence.DataSet) string {
	if data.Recipe.Publish == recipe.PublishNone {
		files := units.Plural(len(data.Files), "file")
		return fmt.Sprintf("%s: no rows; the sizes and hashes of %s", data.Name, files)
	}
	columns := append([]string{evidence.FileColumn, evidence.LineColumn}, data.Columns...)
	rows := units.Plural(data.Count, "row")
	return fmt.Sprintf("%s: %s with the columns %s", data.Name, rows, strings.Join(columns, ", "))
}

// noticeFiles are where a study's folder can have its notice.
var noticeFiles = []string{noticeFile, rawFolder + noticeFile, "LICENSE", "LICENSE.txt"}

// notice is the credit, licence and warning that travel with rows, or nil where there are none.
func (r *run) notice() []byte {
	var parts []string
	if warning := r.report.Evidence.Notice; warning != "" {
		parts = append(parts, warning)
	}
	for _, source := range r.report.Document.Sources {
		if source.License != "" || source.URL != "" {
			parts = append(parts, credit(source))
		}
	}
	for _, name := range noticeFiles {
		if !r.folder.has(name) {
			continue
		}
		text, ok := r.readPublicText(name)
		text = strings.TrimSpace(text)
		if ok && !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return []byte(strings.Join(parts, "\n\n") + "\n")
}

func credit(source schema.Source) string {
	lines := []string{"Source: " + source.Title}
	if source.URL != "" {
		lines = append(lines, source.URL)
	}
	if source.Note != "" {
		lines = append(lines, source.Note)
	}
	if source.License != "" {
		lines = append(lines, "Licence: "+source.License)
	}
	return strings.Join(lines, "\n")
}
