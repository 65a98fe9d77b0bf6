package report

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// strictness orders the ways to publish a data set.
var strictness = map[string]int{recipe.PublishRaw: 0, recipe.PublishFields: 1, recipe.PublishNone: 2}

func isStricter(a, b *study.DataSet) bool { return strictness[a.Publish] > strictness[b.Publish] }

// applyStrictest keeps one data set from publishing what another withholds, by a shared file or through a join.
func (r *run) applyStrictest(def *study.Study, sets map[string]*measure.Set) {
	differsFromFirst := func(data *study.DataSet) bool { return data.Publish != def.Data[0].Publish }
	if !slices.ContainsFunc(def.Data, differsFromFirst) {
		return
	}

	// A set that becomes stricter may share another file with a third, so this goes on until nothing changes.
	strictestByFile := map[string]*study.DataSet{}
	for changed := true; changed; {
		changed = false
		for _, data := range def.Data {
			set := sets[data.Name]
			if set == nil {
				continue
			}
			byFiles := r.tightenByFiles(data, set.Files, strictestByFile)
			byJoin := r.tightenByJoin(data, def)
			changed = changed || byFiles || byJoin
		}
	}
}

// tightenByFiles makes data as strict as the strictest reader of each of its files, or records it as that reader.
func (r *run) tightenByFiles(data *study.DataSet, files []evidence.File, strictest map[string]*study.DataSet) bool {
	changed := false
	for _, file := range files {
		path := r.folder.realPath(file.Path)
		other := strictest[path]
		switch {
		case other == nil || isStricter(data, other):
			strictest[path] = data
			changed = true
		case isStricter(other, data):
			r.publishLike(data, other)
			changed = true
		}
	}
	return changed
}

// tightenByJoin withholds data where the set that it joins is withheld, and reports whether that is a change.
func (r *run) tightenByJoin(data *study.DataSet, def *study.Study) bool {
	if data.Join == nil {
		return false
	}
	joined := def.DataSet(data.Join.Data.Text)
	if joined.Publish != recipe.PublishNone || !isStricter(joined, data) {
		return false
	}
	r.publishLike(data, joined)
	return true
}

func (r *run) publishLike(data, other *study.DataSet) {
	const wording = "%q is published as `%s`, since it shares rows with %q"
	r.diags.Note(data.Pos, diag.CodePublish, fmt.Sprintf(wording, data.Name, other.Publish, other.Name))
	data.Publish = other.Publish
}
