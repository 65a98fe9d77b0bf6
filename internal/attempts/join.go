package attempts

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
)

// planJoins puts each set after the one that it joins, has that one keep whatever may be wanted of it, and seals
// the plans.
func planJoins(loaders []*loader) (ordered []*loader) {
	var place func(l *loader, waiting []*loader)
	place = func(l *loader, waiting []*loader) {
		if slices.Contains(ordered, l) {
			return
		}
		waiting = append(waiting, l)
		l.joined = l.findJoined(loaders, waiting)
		if l.joined != nil {
			place(l.joined, waiting)
		}
		ordered = append(ordered, l)
	}
	for _, l := range loaders {
		place(l, nil)
	}

	for _, l := range slices.Backward(ordered) {
		l.plan.seal()
		if l.joined != nil {
			l.joined.plan.storeForJoin(l.plan)
		}
	}
	return ordered
}

// findJoined gives the set that l joins, or nil if there is none that it can. Those that are waiting cannot be read
// before l.
func (l *loader) findJoined(loaders, waiting []*loader) *loader {
	if l.data.Join == nil {
		return nil
	}
	names := make([]string, len(loaders))
	for i, other := range loaders {
		names[i] = other.data.Name
	}

	name := l.data.Join.Data
	i := slices.Index(names, name.Text)
	var message, hint string
	switch {
	case i < 0:
		message = fmt.Sprintf("there is no data set %q", name.Text)
		hint = diag.Suggest(name.Text, names)
	case slices.Contains(waiting, loaders[i]):
		message = fmt.Sprintf("%q would have to be read before itself", l.data.Name)
		hint = "keep the `join` on one side only"
	case loaders[i].data.Group != nil:
		message = fmt.Sprintf("%q is grouped, and a join takes rows as they are read", name.Text)
		hint = "join first, and group the result"
	default:
		return loaders[i]
	}
	l.problems.Error(name.Pos, diag.CodeBadJoin, message, hint)
	return nil
}

// checkJoin reports a key that the joined set lacks, and a join that matched no row.
func (l *loader) checkJoin(ctx context.Context) {
	other := l.joined
	for _, on := range l.data.Join.On {
		if !other.offers(on.Text) {
			message := fmt.Sprintf("no row of %q has the field %q", other.data.Name, on.Text)
			l.problems.Error(on.Pos, diag.CodeUnknownField, message, other.explain(ctx, on.Text).text)
		}
	}
	if l.read.unjoined == l.read.len() && !l.problems.HasErrors() {
		message := fmt.Sprintf("no row of %q matches any of %q", l.data.Name, other.data.Name)
		hint := "the fields in `on` must have the same values on both sides"
		l.problems.Error(l.data.Join.Data.Pos, diag.CodeBadJoin, message, hint)
	}
}

// joiner finds, for a row, the counted row of another data set that agrees with it.
type joiner struct {
	name          string   // of the other set
	origins       *origins // of its rows
	columns       []*cells // its values, by our input
	index         map[string]match
	on            []int  // the inputs of the key
	yielded       []int  // the inputs that are read from the other set alone
	keepsSpelling []bool // by input: it holds ids such as 1.1 and 1.100
}

// match is the first two rows that have a key. second is 0 if there is only one.
type match struct{ first, second uint32 }

func (l *loader) newJoiner() *joiner {
	p, other := l.plan, l.joined
	j := &joiner{
		name:          other.data.Name,
		origins:       &other.read.origins,
		index:         make(map[string]match, other.counted.count),
		on:            p.joinOn,
		yielded:       l.yieldedInputs(),
		keepsSpelling: make([]bool, len(p.paths)),
	}
	for _, path := range p.paths {
		j.columns = append(j.columns, &other.read.columns[other.plan.forJoins[path.Name]])
	}
	for _, input := range j.on {
		j.keepsSpelling[input] = l.isID(p.paths[input].Name) && j.columns[input].isNumbered()
	}

	var key []byte
	values := make([]expression.Value, len(p.paths))
	for i := range other.counted.count {
		row := other.counted.at(i)
		for _, input := range p.joinOn {
			values[input] = j.columns[input].value(row)
		}
		var complete bool
		key, complete = j.appendKey(key[:0], values)
		if complete {
			j.addRow(key, uint32(row))
		}
	}
	return j
}

// yieldingFields are a harness's fields that give way to an author's own of the same name, in a joined table.
var yieldingFields = []string{formats.SettingsField, formats.GraderErrorField}

func (l *loader) yieldedInputs() (inputs []int) {
	if !l.isHarness() || l.joined.isHarness() {
		return nil
	}
	for input, path := range l.plan.paths {
		isKey := slices.Contains(l.plan.joinOn, input)
		if slices.Contains(yieldingFields, path.Name) && l.joined.offers(path.Name) && !isKey {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

func (j *joiner) addRow(key []byte, row uint32) {
	earlier, known := j.index[string(key)]
	if !known {
		j.index[string(key)] = match{first: row}
	} else if earlier.second == 0 {
		j.index[string(key)] = match{first: earlier.first, second: row}
	}
}

// appendKey spells the key so that 12 meets "12", and true meets "TRUE". A missing value meets nothing.
func (j *joiner) appendKey(key []byte, values []expression.Value) (_ []byte, complete bool) {
	for _, input := range j.on {
		if !isSingle(values[input]) {
			return key, false
		}
		text := values[input].Spelling()
		if !j.keepsSpelling[input] {
			text = canonical(text)
		}
		key = strconv.AppendInt(key, int64(len(text)), 10)
		key = append(key, ':')
		key = append(key, text...)
	}
	return key, true
}

// isSingle reports whether a value is a truth value, a number or text.
func isSingle(value expression.Value) bool {
	return !value.IsMissing() && value.Kind <= expression.Text
}

func alike(a, b expression.Value) bool {
	return a == b || canonical(a.Spelling()) == canonical(b.Spelling())
}

// joinRow fills in what the row lacks from its match.
func (s *sink) joinRow(row *formats.Row) {
	for _, input := range s.join.yielded {
		row.Values[input] = expression.Value{}
	}
	key, complete := s.join.appendKey(s.joinKey[:0], row.Values)
	s.joinKey = key
	matched, found := s.join.index[string(key)]
	if !complete || !found {
		s.batch.unjoined++
		return
	}
	if matched.second != 0 {
		s.reportTwoMatches(row, matched)
	}

	for input, column := range s.join.columns {
		own := row.Values[input]
		theirs := column.value(int(matched.first))
		if theirs.IsMissing() {
			continue
		}
		if own.IsMissing() {
			row.Values[input] = theirs
			continue
		}
		mayDiffer := s.plan.paths[input].Quiet || slices.Contains(s.plan.joinOn, input)
		if !mayDiffer && !alike(own, theirs) {
			s.warnOfJoinConflict(row, s.plan.paths[input].Name)
		}
	}
}

func (s *sink) reportTwoMatches(row *formats.Row, matched match) {
	first := s.join.origins.at(int(matched.first))
	second := s.join.origins.at(int(matched.second))
	message := fmt.Sprintf("this row matches two rows of %q: %s:%d and %s:%d",
		s.join.name, first.File, first.Line, second.File, second.Line)
	hint := fmt.Sprintf("add a field to `on`, or give %q a `dedupe`", s.join.name)
	s.Report(row.File.Fault(row.Line, diag.CodeJoinAmbiguous, message, hint))
}

func (s *sink) warnOfJoinConflict(row *formats.Row, path string) {
	message := fmt.Sprintf("%q is in this row and in its match in %q, with different values; this row's own was read",
		path, s.join.name)
	hint := fmt.Sprintf("to read the other, give it a name of its own in the `fields` of %q", s.join.name)
	told := fmt.Sprintf("A row and the one that is joined to it differ on “%s”. The row’s own value was read.", path)
	s.warn(row.File.Fault(row.Line, diag.CodeJoinConflict, message, hint), told)
}
