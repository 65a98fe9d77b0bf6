package report

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// strictness orders the ways to publish a data set.
var strictness = map[string]int{recipe.PublishRaw: 0, recipe.PublishFields: 1, recipe.PublishNone: 2}

// load reads the data sets that are sound. One whose published fields hold a secret is dropped, so that no later message prints it.
func (r *run) load(ctx context.Context, def *study.Study) map[string]*measure.Set {
	request := attempts.Request{Dir: r.dir, Needs: map[string][]recipe.Word{}, Optional: map[string][]string{}, Hash: r.Downloads, Progress: r.Progress}
	for _, data := range def.Data {
		if data.Files == nil {
			continue
		}
		request.Data, request.Needs[data.Name] = append(request.Data, &data.Data), data.Named
		if !data.Design.Condition.IsZero() {
			request.Optional[data.Name] = audit.ErrorFields
		}
		for _, field := range data.Named {
			if field.Text == fileColumn || field.Text == lineColumn {
				r.diags.Error(field.Pos, diag.CodeReservedName, fmt.Sprintf("published rows use %q for where they were read", field.Text), "copy it to another name under `fields`")
			}
		}
	}
	sets, diags := measure.Load(ctx, request)
	r.diags.Add(diags)
	r.applyStrictest(def, sets)
	for _, data := range def.Data {
		if set := sets[data.Name]; set != nil {
			if !set.Faulty {
				r.harnessClaims(data, set.Claims)
			}
			if data.Publish != recipe.PublishNone && r.rowsLeak(set.Frame, data.Named) {
				delete(sets, data.Name)
			}
		}
	}
	return sets
}

// setAsideFaulty drops the sets that were not read whole. Their figures would be wrong, but their values of a wrong type are still worth naming.
func (r *run) setAsideFaulty(def *study.Study, sets map[string]*measure.Set) {
	faulty := maps.Clone(sets)
	maps.DeleteFunc(faulty, func(_ string, set *measure.Set) bool { return !set.Faulty })
	maps.DeleteFunc(sets, func(_ string, set *measure.Set) bool { return set.Faulty })
	if len(faulty) > 0 {
		_, diags := figures.Compute(def, faulty)
		r.diags.Add(slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Code != diag.CodeWrongType }))
	}
}

// applyStrictest keeps one data set from publishing what another withholds, by a shared file or through a join.
func (r *run) applyStrictest(def *study.Study, sets map[string]*measure.Set) {
	if !slices.ContainsFunc(def.Data, func(data *study.DataSet) bool { return data.Publish != def.Data[0].Publish }) {
		return
	}
	strictest := map[string]*study.DataSet{} // by file, after links
	for changed := true; changed; {
		changed = false
		tighten := func(data, other *study.DataSet) {
			if other != nil && strictness[other.Publish] > strictness[data.Publish] {
				r.diags.Note(data.Pos, diag.CodePublish, fmt.Sprintf("%q is published as `%s`, since it shares rows with %q", data.Name, other.Publish, other.Name))
				data.Publish, changed = other.Publish, true
			}
		}
		for _, data := range def.Data {
			if sets[data.Name] == nil {
				continue
			}
			for _, file := range sets[data.Name].Files {
				path, err := filepath.EvalSymlinks(r.path(file.Path))
				if err != nil {
					path = r.path(file.Path)
				}
				tighten(data, strictest[path])
				if other := strictest[path]; other == nil || strictness[data.Publish] > strictness[other.Publish] {
					strictest[path], changed = data, true
				}
			}
			if data.Join != nil {
				if joined := def.DataSet(data.Join.Data.Text); joined.Publish == recipe.PublishNone {
					tighten(data, joined)
				}
			}
		}
	}
}

func (r *run) harnessClaims(data *study.DataSet, claims []evidence.Claim) {
	unchecked := 0
	for _, claim := range claims {
		if claim.Status == evidence.Disputed && data.Disputed == "" {
			r.diags.Error(data.Pos, diag.CodeMismatch, fmt.Sprintf("%s: the rows give %s, but the harness reported %s", claim.Name, claim.Recomputed, claim.Printed),
				strings.TrimSpace(claim.Reason+" Find out which is wrong; to publish both, add `disputed: <reason>` to the data set."))
		} else if claim.Status == evidence.Disputed {
			claim.Reason = strings.TrimSpace(data.Disputed + " " + claim.Reason)
		} else if claim.Status == evidence.Unchecked {
			unchecked++
		}
		if !slices.Contains(r.Evidence.Claims, claim) {
			r.Evidence.Claims = append(r.Evidence.Claims, claim)
		}
	}
	if unchecked > 0 {
		r.diags.Note(data.Pos, diag.CodeUnchecked, fmt.Sprintf("%s that the harness reported could not be recomputed; the page says which", units.Plural(unchecked, "figure")))
	}
}

// publishData describes each data set in the evidence, and adds the rows and raw files that it allows.
func (r *run) publishData(def *study.Study, sets map[string]*measure.Set) {
	raw := rawFiles{run: r, sources: map[string]string{}}
	hasRows := false
	for _, data := range def.Data {
		set := sets[data.Name]
		described := evidence.DataSet{
			Name: data.Name, Source: data.Source, Provenance: def.Provenance(data.Source, data), Recipe: data.Data,
			Files: slices.Clone(set.Files), Steps: set.Steps, Notes: set.Notes, Count: set.Rows.Len(), Columns: recipe.Texts(data.Named),
		}
		if data.Publish == recipe.PublishNone {
			r.Public = append(r.Public, fmt.Sprintf("%s: no rows; the names, sizes and hashes of %s", data.Name, units.Plural(len(set.Files), "file")))
		} else {
			r.Public = append(r.Public, fmt.Sprintf("%s: %s with the columns %s", data.Name, units.Plural(described.Count, "row"), strings.Join(slices.Concat([]string{fileColumn, lineColumn}, described.Columns), ", ")))
			if hasRows = true; r.Downloads {
				described.Rows = r.rowFiles(data.Name, set.Rows, described.Columns)
			}
		}
		if data.Publish == recipe.PublishRaw {
			raw.add(data, described.Files)
		}
		r.Evidence.Data = append(r.Evidence.Data, described)
	}
	if len(raw.names) > 0 {
		r.Public = append(r.Public, "whole files: "+diag.Enumerate(raw.names, mostFilesNamed))
	}
	if notice := r.notice(); notice != nil {
		if hasRows {
			r.addFile(r.home()+"rows/"+noticeFile, notice)
		}
		if len(raw.names) > 0 && raw.sources[strings.ToLower(noticeFile)] == "" {
			r.addFile(raw.folder()+noticeFile, notice)
		}
	}
}

const (
	mostFilesNamed = 50
	noticeFile     = "NOTICE.txt"
)

// notice is the credit, licence and warning that travel with rows.
func (r *run) notice() []byte {
	var parts []string
	if r.Evidence.Notice != "" {
		parts = append(parts, r.Evidence.Notice)
	}
	for _, source := range r.Document.Sources {
		if source.License != "" || source.URL != "" {
			lines := []string{"Source: " + source.Title, source.URL, source.Note}
			if source.License != "" {
				lines = append(lines, "Licence: "+source.License)
			}
			parts = append(parts, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"))
		}
	}
	for _, name := range []string{noticeFile, "raw/" + noticeFile, "LICENSE", "LICENSE.txt"} {
		if r.has(name) {
			if text, ok := r.readText(name); ok && !slices.Contains(parts, strings.TrimSpace(text)) {
				parts = append(parts, strings.TrimSpace(text))
			}
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return []byte(strings.Join(parts, "\n\n") + "\n")
}
