package pages

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

var sourceKinds = map[string]string{
	schema.SourceRun:            "Benchmark run",
	schema.SourceReconstruction: "Reconstruction",
	schema.SourceCitation:       "Citation",
}

func (s *studyPages) sources() []view.Source {
	var all []view.Source
	for _, source := range s.report.Document.Sources {
		v := sourceView(source)
		// Our own data sets list their files, with hashes. A finished document names files that are not here.
		if len(s.report.Evidence.Data) == 0 {
			for _, name := range source.Data {
				v.Files = append(v.Files, view.Link{Text: name, Note: "Named by the source; not on this site."})
			}
		}
		all = append(all, v)
	}
	return all
}

// sourceView links only to a web address. Any other is shown as text.
func sourceView(source schema.Source) view.Source {
	link := view.Link{Text: source.Title, Note: source.Note}
	facts := []string{cmp.Or(sourceKinds[source.Kind], source.Kind), dateOf(source.Date).Text}
	if source.License != "" {
		facts = append(facts, "Licence: "+source.License)
	}
	if address.IsWeb(source.URL) {
		link.Href = source.URL
	} else {
		facts = append(facts, source.URL)
	}
	return view.Source{Link: link, Facts: joined(" · ", facts...)}
}

func (s *studyPages) dataSetIndex(name string) int {
	return slices.IndexFunc(s.report.Evidence.Data, func(d evidence.DataSet) bool { return d.Name == name })
}

func dataSetAnchor(index int) string { return "study.data." + strconv.Itoa(index+1) }

// dataSets describes the rows, for a page from which toStudy leads to the study's folder.
func (s *studyPages) dataSets(toStudy string) []view.DataSet {
	var all []view.DataSet
	for i, d := range s.report.Evidence.Data {
		v := view.DataSet{
			Anchor:     dataSetAnchor(i),
			Name:       d.Name,
			Provenance: longLabel(d.Provenance),
			Steps:      stepViews(d.Steps),
			Notes:      d.Notes,
			FileCount:  units.Plural(len(d.Files), "raw file") + ", with SHA-256",
			MoreFiles:  andMore(len(d.Files) - mostListed),
		}
		if d.Rows != nil {
			v.Rows = []view.Link{
				{Text: "Rows as CSV", Href: toStudy + escape(d.Rows.CSV.Path), Note: fileSize(d.Rows.CSV.Bytes)},
				{Text: "Rows as JSONL", Href: toStudy + escape(d.Rows.JSONL.Path), Note: fileSize(d.Rows.JSONL.Bytes)},
			}
		}
		for _, file := range lists.First(d.Files, mostListed) {
			v.Files = append(v.Files, rawFileView(file, toStudy+studyToRoot))
		}
		all = append(all, v)
	}
	return all
}

func rawFileView(file evidence.File, root string) view.RawFile {
	link := view.Link{Text: file.Path, Note: fileSize(file.Bytes)}
	if file.Published == "" {
		link.Note += ", not published"
	} else {
		link.Href = root + escape(file.Published)
	}
	return view.RawFile{Link: link, SHA256: file.SHA256}
}

func stepViews(steps []evidence.Step) []view.Step {
	mostRows := 1
	for _, step := range steps {
		mostRows = max(mostRows, step.Rows)
	}
	views := make([]view.Step, len(steps))
	for i, step := range steps {
		views[i] = view.Step{
			Reason:  step.Reason,
			Removed: removedBy(step),
			Rows:    units.Plural(step.Rows, "row"),
			Width:   units.Fixed(100*float64(step.Rows)/float64(mostRows), 1) + "%",
		}
	}
	return views
}

// removedBy is "" for a step that is not there to leave rows out.
func removedBy(step evidence.Step) string {
	if step.Kind != evidence.StepDedupe && step.Kind != evidence.StepExclude {
		return ""
	}
	if step.Removed == 0 {
		return "none"
	}
	return "−" + units.Integer(step.Removed)
}

// describeSteps tells a data set's steps in a sentence.
func describeSteps(d *evidence.DataSet) string {
	var clauses []string
	for i, step := range d.Steps {
		switch {
		case step.Kind == evidence.StepRead:
			clauses = append(clauses, units.Plural(step.Rows, "row")+" read")
		case step.Kind == evidence.StepStack:
			clauses = append(clauses, "split into "+units.Integer(step.Rows))
		case step.Kind == evidence.StepFill && step.Rows > d.Steps[i-1].Rows:
			clauses = append(clauses, step.Reason)
		case step.Kind == evidence.StepGroup:
			clauses = append(clauses, "grouped into "+units.Integer(step.Rows))
		case step.Removed > 0:
			clauses = append(clauses, units.Integer(step.Removed)+" left out ("+step.Reason+")")
		}
	}
	if len(clauses) <= 1 {
		return units.Plural(d.Count, "row") + " read, none left out."
	}
	return strings.Join(clauses, ", ") + ", " + units.Integer(d.Count) + " counted."
}

// downloads offers the study's files, on a page from which toStudy leads to their folder.
func (s *studyPages) downloads(toStudy string) []view.Link {
	var links []view.Link
	add := func(path, note string) {
		links = append(links, view.Link{Text: path, Href: toStudy + escape(path), Note: note})
	}

	add(address.DocumentFile, "Every number, as an agent-public-bench@1 document.")
	add(address.EvidenceFile, "Each number’s recipe and origin, with file hashes, comparisons and findings.")
	for _, d := range s.report.Evidence.Data {
		if d.Rows != nil {
			add(d.Rows.CSV.Path, units.Plural(d.Count, "counted row")+", each with its file and line.")
		}
	}
	if s.hasDownload(report.RowsNotice) {
		add(report.RowsNotice, "What to know before using these rows.")
	}
	add(bibFile, "This study in BibTeX.")
	return links
}

func (s *studyPages) hasDownload(name string) bool {
	path := s.dir + name
	return slices.ContainsFunc(s.report.Files, func(file report.File) bool { return file.Path == path })
}
