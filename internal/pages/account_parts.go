package pages

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/jsonout"
	"github.com/recount/recount/internal/lists"
)

// The page of accounts and evidence.json each tell of every number. So that a dialog need fetch neither, the accounts
// and their recipes are published again in small parts, in the order of their ids.

const (
	accountsInPart   = 64 // a few kilobytes, once gzipped
	mostAccountParts = 256
)

// partsIndex says which part has a number, and what the dialogs of all numbers share.
type partsIndex struct {
	Firsts []string                    `json:"firsts"` // the first id of each part
	Notice string                      `json:"notice,omitempty"`
	Data   []indexedSet                `json:"data"`
	Labels map[string][]evidence.Label `json:"labels,omitempty"`
}

type indexedSet struct {
	Name    string             `json:"name"`
	Columns []string           `json:"columns"`
	Rows    *evidence.RowFiles `json:"rows,omitempty"`
}

func hasAccountParts(e *evidence.Evidence) bool { return len(e.Figures) > 0 }

// accountPartFiles lists the parts and their index.
func accountPartFiles(e *evidence.Evidence, dir string, accounts renderedAccounts) []File {
	if !hasAccountParts(e) {
		return nil
	}
	size := max(accountsInPart, 1+len(e.Figures)/mostAccountParts)
	parts := sync.OnceValue(func() [][]int { return slices.Collect(slices.Chunk(orderOfIDs(e.Figures), size)) })

	files := []File{{dir + address.AccountsIndex, func(w io.Writer) error { return writePartsIndex(w, e, parts()) }}}
	for i := 0; i*size < len(e.Figures); i++ {
		write := func(w io.Writer) error { return writeAccountPart(w, e, parts()[i], accounts) }
		files = append(files, File{dir + address.AccountsPart(i+1), write})
	}
	return files
}

// orderOfIDs lists the indexes of figures, sorted by their ids.
func orderOfIDs(figures []evidence.Figure) []int {
	order := make([]int, len(figures))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(figures[a].ID, figures[b].ID) })
	return order
}

func writePartsIndex(w io.Writer, e *evidence.Evidence, parts [][]int) error {
	index := partsIndex{
		Firsts: lists.Map(parts, func(part []int) string { return e.Figures[part[0]].ID }),
		Notice: e.Notice,
		Data:   []indexedSet{},
		Labels: e.Labels,
	}
	for _, set := range e.Data {
		index.Data = append(index.Data, indexedSet{Name: set.Name, Columns: set.Columns, Rows: set.Rows})
	}
	return json.NewEncoder(w).Encode(index)
}

// partPacker is reused, since making one costs more than packing a part.
type partPacker struct {
	lines jsonout.Writer
	gzip  *gzip.Writer
}

var partPackers = sync.Pool{New: func() any {
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // fails only on an unknown level
	return &partPacker{gzip: packer}
}}

func writeAccountPart(w io.Writer, e *evidence.Evidence, part []int, rendered renderedAccounts) error {
	packer := partPackers.Get().(*partPacker)
	defer partPackers.Put(packer)

	packer.lines.Reset()
	for _, i := range part {
		account, err := rendered(i)
		if err != nil {
			return err
		}
		writePartLine(&packer.lines, &e.Figures[i], account)
	}
	lines, err := packer.lines.Bytes()
	if err != nil {
		return err
	}
	packer.gzip.Reset(w)
	if _, err := packer.gzip.Write(lines); err != nil {
		return err
	}
	return packer.gzip.Close()
}

func writePartLine(w *jsonout.Writer, f *evidence.Figure, account string) {
	w.Open('{')
	w.Key("id").Text(f.ID)
	w.Key("html").Text(account)
	if f.Recipe != nil {
		f.Recipe.WriteJSON(w.Key("recipe"))
	}
	w.Close('}')
	w.EndLine()
}
