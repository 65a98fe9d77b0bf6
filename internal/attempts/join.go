package attempts

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
)

// joiner finds, for a row, the counted row of another data set that agrees with it.
type joiner struct {
	other   *loading
	index   map[string]match
	columns []*cells // the other's, by our input
}

// match is the first two rows that have a key. second is 0 if there is only one.
type match struct{ first, second uint32 }

func newJoiner(p *plan, other *loading) *joiner {
	j := &joiner{other: other, index: make(map[string]match, other.rows.n)}
	for _, input := range p.inputs {
		j.columns = append(j.columns, &other.columns[other.lent[input]])
	}
	var key []byte
	for i := range other.rows.n {
		row, complete := other.rows.at(i), false
		if key, complete = joinKey(key[:0], p.joinOn, func(input int) expression.Value { return j.columns[input].value(row) }); !complete {
			continue
		}
		if m, known := j.index[string(key)]; !known {
			j.index[string(key)] = match{first: uint32(row)}
		} else if m.second == 0 {
			j.index[string(key)] = match{m.first, uint32(row)}
		}
	}
	return j
}

// joinKey spells values so that 12 meets "12", and true meets "TRUE". A missing value meets nothing.
func joinKey(key []byte, inputs []int, value func(input int) expression.Value) (_ []byte, complete bool) {
	for _, input := range inputs {
		v := value(input)
		if v.IsMissing() || v.Kind > expression.Text {
			return key, false
		}
		text := canonical(v.Spelling())
		key = append(append(strconv.AppendInt(key, int64(len(text)), 10), ':'), text...)
	}
	return key, true
}

func alike(a, b expression.Value) bool {
	return a == b || canonical(a.Spelling()) == canonical(b.Spelling())
}

// joinRow fills in what the row lacks from its match.
func (w *worker) joinRow(line int) {
	inputs, complete := w.env.Inputs, false
	w.joinKey, complete = joinKey(w.joinKey[:0], w.joinOn, func(input int) expression.Value { return inputs[input] })
	m, found := w.join.index[string(w.joinKey)]
	name := w.join.other.data.Name
	if !complete || !found {
		w.unjoined++
		return
	}
	if m.second != 0 {
		first, second := w.join.other.Origin(int(m.first)), w.join.other.Origin(int(m.second))
		w.fail(line, 0, diag.CodeJoinAmbiguous, fmt.Sprintf("this row matches two rows of %q: %s:%d and %s:%d", name, first.File, first.Line, second.File, second.Line),
			fmt.Sprintf("add a field to `on`, or give %q a `dedupe`", name))
	}
	for input, column := range w.join.columns {
		switch own, theirs := inputs[input], column.value(int(m.first)); {
		case theirs.IsMissing():
		case own.IsMissing():
			inputs[input] = theirs
		case !w.quiet[input] && !slices.Contains(w.joinOn, input) && !alike(own, theirs):
			w.warn(line, diag.CodeJoinConflict, fmt.Sprintf("%q is in this row and in its match in %q, with different values; this row's own was read", w.inputs[input], name),
				fmt.Sprintf("to read the other, give it a name of its own in the `fields` of %q", name))
		}
	}
}
