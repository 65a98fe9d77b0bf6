package report

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// load reads the data sets that are sound. One whose published fields hold a secret is dropped, so that no later
// message prints it.
func (r *run) load(ctx context.Context, def *study.Study) map[string]*measure.Set {
	sets, diags := r.readSets(ctx, def)
	r.diags.Add(diags)
	if !r.diags.HasErrors() {
		r.adviseOfUnread(ctx, def, sets)
	}
	r.applyStrictest(def, sets)

	for _, data := range def.Data {
		set := sets[data.Name]
		if set == nil {
			continue
		}
		data.UseOptional(func(field string) bool { return set.Frame.Column(field) != nil })
		if !set.Faulty {
			r.checkHarnessClaims(data, set.Claims)
		}
		if data.Publish == recipe.PublishNone {
			continue
		}
		leaks := r.findRowLeaks(set.Frame, data.Named)
		r.diags.Add(leaks)
		if leaks.HasErrors() {
			delete(sets, data.Name)
		}
	}
	return sets
}

// readSets reads the files. In edition 1, words such as NA are left as text if every figure can do without them, as
// when a `where` passes over their rows, so that the published rows keep their types.
func (r *run) readSets(ctx context.Context, def *study.Study) (map[string]*measure.Set, diag.List) {
	request := r.request(def)
	sets, diags := measure.Load(ctx, request)
	readWords := func(set *measure.Set) bool { return set.ReadWords }
	if def.Rules.AlwaysReadsWords || !slices.ContainsFunc(slices.Collect(maps.Values(sets)), readWords) {
		return sets, diags
	}

	request.Progress = nil // these bytes have been counted
	request.Data = lists.Map(request.Data, withoutMeasured)
	asText, faults := measure.Load(ctx, request)
	if faults.HasErrors() {
		return sets, diags
	}
	if _, refused := figures.Compute(def, asText); refused.HasErrors() {
		return sets, diags
	}

	for _, data := range def.Data {
		data.Measured = nil // the published recipe must replay to the same rows
	}
	return asText, faults
}

func withoutMeasured(data *recipe.Data) *recipe.Data {
	changed := *data
	changed.Measured = nil
	return &changed
}

// request asks for the fields that the study names, and for those that the audit reads where they exist.
func (r *run) request(def *study.Study) attempts.Request {
	request := attempts.Request{
		Dir:      r.folder.dir,
		Needs:    map[string][]recipe.Word{},
		Optional: map[string][]string{},
		Wants:    map[string][]func(attempts.Sampled) bool{},
		Beside:   audit.MayHoldTotals,
		Hash:     r.opts.Downloads,
		Progress: r.opts.Progress,
	}
	for _, data := range def.Data {
		if data.Files == nil {
			continue
		}
		r.refuseReservedNames(slices.Concat(data.Named, data.Optional))
		request.Data = append(request.Data, &data.Data)
		request.Needs[data.Name] = data.Named
		if audit.ExaminesRows(def, data) {
			request.Wants[data.Name] = audit.Wanted(data)
		}
		request.Optional[data.Name] = recipe.Texts(data.Optional)
		if !data.Design.Condition.IsZero() {
			request.Optional[data.Name] = slices.Concat(request.Optional[data.Name], audit.ErrorFields)
		}
	}
	return request
}

func (r *run) refuseReservedNames(fields []recipe.Word) {
	for _, field := range fields {
		if field.Text == evidence.FileColumn || field.Text == evidence.LineColumn {
			const wording = "the name %q is reserved: published rows use it to say where they were read"
			message := fmt.Sprintf(wording, field.Text)
			r.diags.Error(field.Pos, diag.CodeReservedName, message, "copy it to another name under `fields`")
		}
	}
}

// setAsideFaulty drops the sets that were not read whole. Their figures would be wrong, but their values of a wrong
// type are still worth naming.
func (r *run) setAsideFaulty(def *study.Study, sets map[string]*measure.Set) {
	faulty := map[string]*measure.Set{}
	for name, set := range sets {
		if set.Faulty {
			faulty[name] = set
			delete(sets, name)
		}
	}
	if len(faulty) == 0 {
		return
	}

	_, diags := figures.Compute(def, faulty)
	for _, d := range diags {
		if d.Code == diag.CodeWrongType {
			r.diags = append(r.diags, d)
		}
	}
}
