package attempts

import (
	"context"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// mostThreads is about where the one thread that reads a file can feed no more.
const mostThreads = 8

// After manyRows, what reading no longer needs is collected at once, for the figures to reuse. Left to itself the
// collector waits until the heap has doubled. Columns hold no pointers, so a collection is quick.
const manyRows = 500_000

func defaultSizes() sizes {
	return sizes{threads: min(runtime.GOMAXPROCS(0), mostThreads), head: 64 << 10, chunk: 512 << 10, maxRow: 256 << 20}
}

// Load reads the data sets of a study. A set with errors is Faulty, or absent if it is not known which of its rows count.
func Load(ctx context.Context, req Request) (map[string]*Set, diag.List) {
	return load(ctx, req, defaultSizes())
}

// loading is one data set on its way from files to a Set.
type loading struct {
	*plan
	*batch
	folder
	files    []*source
	detected bool // data.Format is a harness that the author did not name
	joins    *loading
	rows     selection // those still counted
	unsound  []bool    // by output: it rests on an unknown field or a bad expression, and has been emptied
	result   *Set
	problems diag.List
}

func load(ctx context.Context, req Request, sizes sizes) (map[string]*Set, diag.List) {
	var faults diag.List
	loaded := map[string]*Set{}
	if len(req.Data) == 0 {
		return loaded, nil
	}
	dir, err := openFolder(req.Dir, &faults)
	if err != nil {
		return loaded, faults
	}
	defer dir.root.Close()
	sets := make([]*loading, len(req.Data))
	for i, data := range req.Data {
		l := &loading{plan: newPlan(data, req.Needs[data.Name], req.Optional[data.Name]...), folder: dir, result: &Set{}}
		l.problems = l.program.Faults
		l.files, sets[i] = dir.find(data.Files, &l.problems), l
	}
	progress := newProgress(req.Progress, sets)
	for _, l := range planJoins(sets) {
		ready := len(l.files) > 0 && (l.data.Join == nil || (l.joins != nil && loaded[l.joins.data.Name] != nil && !l.joins.result.Faulty))
		if ready && l.run(&reader{plan: l.plan, sizes: sizes, folder: dir, ctx: ctx, hash: req.Hash, progress: progress}) {
			loaded[l.data.Name], l.result.Faulty = l.result, l.problems.HasErrors()
		}
		if faults.Add(l.problems); l.rows.n > manyRows {
			runtime.GC()
		}
	}
	return loaded, faults
}

func openFolder(dir string, faults *diag.List) (folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		faults.Error(diag.Pos{File: dir}, diag.CodeUnreadableFile, fmt.Sprintf("cannot open the folder: %v", diag.Cause(err)), "check its name and permissions")
	}
	return folder{dir, root}, err
}

func newProgress(report func(done, total int64), sets []*loading) func(bytes int64) {
	if report == nil {
		return func(int64) {}
	}
	var mutex sync.Mutex
	var done, total int64
	for _, l := range sets {
		for _, file := range l.files {
			total += file.size
		}
	}
	return func(bytes int64) {
		mutex.Lock()
		defer mutex.Unlock()
		done += bytes
		report(done, total)
	}
}

// planJoins puts each set after the one that it joins, and has that one keep whatever may be wanted of it.
func planJoins(sets []*loading) (ordered []*loading) {
	var names []string
	for _, l := range sets {
		names = append(names, l.data.Name)
	}
	var place func(l *loading, waiting []*loading)
	place = func(l *loading, waiting []*loading) {
		if slices.Contains(ordered, l) {
			return
		}
		if join := l.data.Join; join != nil {
			switch i := slices.Index(names, join.Data.Text); {
			case i < 0:
				l.problems.Error(join.Data.Pos, diag.CodeBadJoin, fmt.Sprintf("there is no data set %q", join.Data.Text), diag.Suggest(join.Data.Text, names))
			case sets[i] == l || slices.Contains(waiting, sets[i]):
				l.problems.Error(join.Data.Pos, diag.CodeBadJoin, fmt.Sprintf("%q would have to be read before itself", l.data.Name), "keep the `join` on one side only")
			case sets[i].data.Group != nil:
				l.problems.Error(join.Data.Pos, diag.CodeBadJoin, fmt.Sprintf("%q is grouped, and a join takes rows as they are read", join.Data.Text), "join first, and group the result")
			default:
				l.joins = sets[i]
				place(l.joins, append(waiting, l))
			}
		}
		ordered = append(ordered, l)
	}
	for _, l := range sets {
		place(l, nil)
	}
	for _, l := range slices.Backward(ordered) {
		if l.seal(); l.joins != nil {
			for i, input := range l.program.Inputs {
				l.joins.lend(input, l.quiet[i], l.verbatim[i])
			}
		}
	}
	return ordered
}

func (l *loading) rowPos(row int) diag.Pos {
	origin := l.Origin(row)
	return l.pos(origin.File, origin.Line)
}

// run carries on past faults, and reports whether it got to the end.
func (l *loading) run(r *reader) bool {
	if l.joins != nil {
		l.join = newJoiner(l.plan, l.joins)
	}
	l.detectHarness()
	if l.readFiles(r); !r.live() {
		return false
	}
	partial := l.problems.Count(diag.Error) > len(l.program.Faults)
	if l.Len() == 0 {
		if !partial {
			l.reportNoRows(r.ctx)
		}
		return false
	}
	if !l.checkFields(r.ctx, partial) {
		return false
	}
	l.rows = selection{n: l.Len()}
	for _, file := range l.files {
		l.result.Files = append(l.result.Files, evidence.File{Path: file.path, Bytes: file.size, SHA256: file.sha256})
	}
	l.addStep(evidence.StepRead, "Read from "+units.Plural(len(l.files), "file"), l.rows)
	l.addNotes()
	if !l.dedupe() {
		return false
	}
	dropped, ok := l.exclude()
	if ok {
		l.require()
		l.checkSuspects()
		l.finish(dropped)
	}
	return ok
}

func (l *loading) readFiles(r *reader) {
	if isHarness(l.data) {
		result, faults := r.readHarness(l.files)
		l.result.Claims, l.result.Notes = result.Claims, append(l.result.Notes, result.Notes...)
		l.problems.Add(faults)
	} else {
		r.read(l.files)
	}
	l.batch = r.all
	shown := map[string]int{}
	for _, fault := range l.faults {
		fault.File = l.pos(fault.File, 0).File
		if shown[fault.Code]++; shown[fault.Code] == mostShown+1 {
			fault.Message += "; later faults of this kind are not shown"
		}
		if shown[fault.Code] <= mostShown+1 {
			l.problems = append(l.problems, fault)
		}
	}
	if l.Len() > maxRows {
		l.problems.Error(l.data.Pos, diag.CodeLimit, fmt.Sprintf("%q has more than %d million rows", l.data.Name, maxRows/1_000_000), "split the data set")
	}
	if err := r.ctx.Err(); err != nil {
		l.problems.Error(l.data.Pos, diag.CodeInterrupted, "reading was stopped: "+err.Error(), "")
	}
}

func (l *loading) addNotes() {
	var texts []string
	files := map[string][]string{}
	for _, r := range slices.Compact(l.remarks) {
		if files[r.text] == nil {
			texts = append(texts, r.text)
		}
		files[r.text] = append(files[r.text], r.file)
	}
	for _, text := range texts {
		subject := diag.Enumerate(slices.Compact(files[text]), 3)
		if subject != files[text][0] {
			subject = "Each of " + subject
		}
		l.note("%s %s.", subject, text)
	}
	if l.barren > 0 {
		l.note("The path %s has %s, where a branch is absent, null or a single value and gives no rows.", l.data.Rows.Text, units.Plural(l.barren, "dead end"))
	}
	if l.unjoined > 0 {
		l.note("%s had no match in %s, whose fields are missing there.", units.Plural(l.unjoined, "row"), l.joins.data.Name)
	}
}

func (l *loading) note(format string, args ...any) {
	l.result.Notes = append(l.result.Notes, fmt.Sprintf(format, args...))
}

// finish gives each column its type, and makes the tables.
func (l *loading) finish(dropped selection) {
	set := l.result
	if set.Rows = l.newTable(l.rows); dropped.n > 0 {
		set.Excluded = l.newTable(dropped)
	}
	var searching sync.WaitGroup
	defer searching.Wait()
	if l.findIdentical {
		searching.Go(func() { set.Identical, l.hashes = identical(l.hashes, l.rows), nil })
	}
	keyed := true
	for output, out := range l.outputs[:len(l.fields)] {
		name := out.word.Text
		if !l.checkTypes(output) && slices.Contains(recipe.Texts(l.data.Key), name) {
			keyed = false
		}
		if slices.Contains(l.data.Verbatim, name) {
			l.addColumn(output, form{kind: scalar.Text}, dropped)
			continue
		}
		l.checkLabels(name, l.addColumn(output, l.columns[output].form(l.rows), dropped))
	}
	for _, output := range l.optional {
		if !l.unsound[output] {
			l.addColumn(output, l.columns[output].form(l.rows), dropped)
		}
	}
	if keyed {
		l.checkKey(set.Rows)
	}
	if l.time >= 0 && l.checkTypes(l.time) {
		set.Times = l.columns[l.time].finish(l.rows, form{kind: scalar.Number}).numbers
		if slices.ContainsFunc(set.Times, math.IsNaN) {
			set.Times = nil
			l.note("Some rows have no %s, so the order of the rows is taken to be that of the files.", l.data.Time.Text)
		}
	}
}

func (l *loading) addColumn(output int, f form, dropped selection) *Column {
	name, cells := l.outputs[output].word.Text, &l.columns[output]
	if l.result.Excluded != nil {
		l.result.Excluded.columns[name] = cells.column(dropped, f)
	}
	l.result.Rows.columns[name] = cells.finish(l.rows, f)
	return l.result.Rows.columns[name]
}

func (l *loading) newTable(rows selection) *Table {
	table := &Table{columns: make(map[string]*Column, len(l.fields))}
	if rows.n == l.Len() {
		table.origins = l.origins
		return table
	}
	table.lines = make([]uint32, 0, rows.n)
	for i := range rows.n {
		table.add(l.Origin(rows.at(i)))
	}
	return table
}

// Walk visits up to limit whole rows of a data set's files, slowly, and runs none of its steps. A row has its
// captures among its fields. Its values are maps, slices, float64, bool, string and nil.
func Walk(ctx context.Context, dir string, data *recipe.Data, limit int, visit func(origin Origin, row map[string]any)) diag.List {
	l := &loading{result: &Set{}, plan: newPlan(&recipe.Data{Name: data.Name, Pos: data.Pos, Files: data.Files, Format: data.Format, Score: data.Score,
		CutShort: data.CutShort, Delimiter: data.Delimiter, Decimal: data.Decimal, Rows: data.Rows}, nil)}
	var err error
	if l.folder, err = openFolder(dir, &l.problems); err != nil {
		return l.problems
	}
	defer l.root.Close()
	if limit <= 0 {
		return l.problems
	}
	l.visit = func(origin Origin, row map[string]any) bool {
		visit(origin, row)
		limit--
		return limit > 0
	}
	l.seal()
	if l.files = l.find(data.Files, &l.problems); len(l.files) > 0 {
		sizes := defaultSizes()
		sizes.threads = 1
		l.readFiles(&reader{plan: l.plan, sizes: sizes, folder: l.folder, ctx: ctx, progress: func(int64) {}})
	}
	return l.problems
}
