package pages

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

var sourceKinds = map[string]string{"run": "Benchmark run", reconstructionKind: "Reconstruction", "citation": "Citation"}

func (s *studyPages) sources() []view.Source {
	var all []view.Source
	for _, source := range s.Document.Sources {
		v := view.Source{Link: view.Link{Text: source.Title, Href: webAddress(source.URL), Note: source.Note}}
		var license, unlinked string
		if source.License != "" {
			license = "Licence: " + source.License
		}
		if v.Href == "" {
			unlinked = source.URL
		}
		v.Facts = joined(" · ", cmp.Or(sourceKinds[source.Kind], source.Kind), dateOf(source.Date).Text, license, unlinked)
		// Our own data sets list their files, with hashes. A finished document names files that are not here.
		if len(s.Evidence.Data) == 0 {
			for _, name := range source.Data {
				v.Files = append(v.Files, view.Link{Text: name, Note: "Named by the source; not on this site."})
			}
		}
		all = append(all, v)
	}
	return all
}

func (s *studyPages) dataSetIndex(name string) int {
	return slices.IndexFunc(s.Evidence.Data, func(d evidence.DataSet) bool { return d.Name == name })
}

func dataSetAnchor(index int) string { return "study.data." + strconv.Itoa(index+1) }

// dataSets describes the rows, for a page from which up leads to the study's folder.
func (s *studyPages) dataSets(up string) []view.DataSet {
	var all []view.DataSet
	for i, d := range s.Evidence.Data {
		v := view.DataSet{
			Anchor: dataSetAnchor(i), Name: d.Name, Provenance: provenanceLabel(d.Provenance, true), Steps: steps(d.Steps), Notes: d.Notes,
			FileCount: units.Plural(len(d.Files), "raw file") + ", with SHA-256", MoreFiles: more(len(d.Files) - mostListed),
		}
		if d.Rows != nil {
			v.Rows = []view.Link{
				{Text: "Rows as CSV", Href: up + escape(d.Rows.CSV.Path), Note: fileSize(d.Rows.CSV.Bytes)},
				{Text: "Rows as JSONL", Href: up + escape(d.Rows.JSONL.Path), Note: fileSize(d.Rows.JSONL.Bytes)},
			}
		}
		for _, file := range listed(d.Files) {
			link := view.Link{Text: file.Path, Note: fileSize(file.Bytes) + ", not published"}
			if file.Published != "" {
				link.Href, link.Note = up+studyToRoot+escape(file.Published), fileSize(file.Bytes)
			}
			v.Files = append(v.Files, view.RawFile{Link: link, SHA256: file.SHA256})
		}
		all = append(all, v)
	}
	return all
}

func steps(all []evidence.Step) []view.Step {
	most := 1
	for _, step := range all {
		most = max(most, step.Rows)
	}
	views := make([]view.Step, len(all))
	for i, step := range all {
		views[i] = view.Step{Reason: step.Reason, Rows: units.Plural(step.Rows, "row"), Width: units.Fixed(100*float64(step.Rows)/float64(most), 1) + "%"}
		switch {
		case step.Kind == evidence.StepRead || step.Kind == evidence.StepGroup:
		case step.Removed == 0:
			views[i].Removed = "none"
		default:
			views[i].Removed = "−" + count(step.Removed)
		}
	}
	return views
}

// exclusions tells a data set's steps in a sentence.
func exclusions(d *evidence.DataSet) string {
	var clauses []string
	for _, step := range d.Steps {
		switch {
		case step.Kind == evidence.StepRead:
			clauses = append(clauses, units.Plural(step.Rows, "row")+" read")
		case step.Kind == evidence.StepGroup:
			clauses = append(clauses, "grouped into "+count(step.Rows))
		case step.Removed > 0:
			clauses = append(clauses, count(step.Removed)+" left out ("+step.Reason+")")
		}
	}
	if len(clauses) <= 1 {
		return units.Plural(d.Count, "row") + " read, none left out."
	}
	return strings.Join(clauses, ", ") + ", " + count(d.Count) + " counted."
}

func (s *studyPages) downloads(up string) []view.Link {
	links := []view.Link{
		{Text: documentFile, Href: up + documentFile, Note: "Every figure, as an agent-public-bench@1 document."},
		{Text: evidenceFile, Href: up + evidenceFile, Note: "Each figure’s recipe and provenance, file hashes, comparisons and findings."},
	}
	for _, d := range s.Evidence.Data {
		if d.Rows != nil {
			links = append(links, view.Link{Text: d.Rows.CSV.Path, Href: up + escape(d.Rows.CSV.Path), Note: units.Plural(d.Count, "counted row") + ", each with its file and line."})
		}
	}
	if notice := s.dir + noticeFile; slices.ContainsFunc(s.Files, func(file report.File) bool { return file.Path == notice }) {
		links = append(links, view.Link{Text: noticeFile, Href: up + noticeFile, Note: "What to know before using these rows."})
	}
	links = append(links, view.Link{Text: bibFile, Href: up + bibFile, Note: "This study in BibTeX."})
	if up == "" {
		links = append(links, view.Link{Text: "Behind each number", Href: accountsFile, Note: "Every figure’s recipe in words, on one page."})
	}
	return links
}
