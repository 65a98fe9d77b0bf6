package attempts

import (
	"context"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
)

// Load reads the data sets of a study. A set that fails is absent from the result; the others still load.
func Load(_ context.Context, req Request) (map[string]*Set, diag.List) {
	var faults diag.List
	faults.Error(diag.Pos{File: req.Dir}, "not-built", "reading rows is not built yet", "")
	return nil, faults
}

// Walk visits up to limit whole rows of a data set's files.
func Walk(ctx context.Context, dir string, _ *recipe.Data, _ int, _ func(origin Origin, row map[string]any)) diag.List {
	_, faults := Load(ctx, Request{Dir: dir})
	return faults
}
