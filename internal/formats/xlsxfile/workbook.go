package xlsxfile

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
)

const (
	// A workbook may unpack to freeExpansion bytes, and past that to mostExpansion times its size. Real ones pack about
	// tenfold. archive/zip fails a part that outgrows its declared size.
	freeExpansion = 32 << 20
	mostExpansion = 200

	// One shared text, such as a prompt, may rightly fill a column, so the cells' texts have a wider limit.
	freeText          = 1 << 30
	mostTextExpansion = 2000

	// mostParts bounds the sheets of a workbook, and the other parts that it names.
	mostParts = 10_000
)

// workbook is what all the sheets of a file share.
type workbook struct {
	ctx     context.Context
	members map[string]*zip.File // by name in lower case

	sheets  []sheet
	texts   sharedTexts
	styles  []style // by the index that a cell gives
	is1904  bool    // days count from 1904, not 1900
	isStale bool    // its writer asks that every formula be computed when it is opened

	textRoom int64 // the bytes of text that its cells may still give
}

type sheet struct {
	name     string
	member   *zip.File
	isHidden bool
}

// link leads from one part to another.
type link struct {
	id, role string
	target   string // the name of a member
}

func openWorkbook(ctx context.Context, file io.ReaderAt, size int64) (*workbook, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no member is written to disk
		return nil, err
	}
	if err := checkExpansion(archive.File, size); err != nil {
		return nil, err
	}
	book := &workbook{ctx: ctx, members: map[string]*zip.File{}, textRoom: max(freeText, mostTextExpansion*size)}
	for _, member := range archive.File {
		book.members[strings.ToLower(strings.ReplaceAll(member.Name, `\`, "/"))] = member
	}

	index, err := book.findIndex()
	if err != nil {
		return nil, err
	}
	links, err := book.linksOf(index)
	if err != nil {
		return nil, err
	}
	if err := book.readIndex(index, links); err != nil {
		return nil, err
	}
	return book, book.readShared(links)
}

// checkExpansion also holds each part to its own packed size, so that a picture makes no room for a swollen sheet.
func checkExpansion(members []*zip.File, size int64) error {
	var unpacked, swollen float64 // a sum of declared sizes could overflow an integer
	for _, member := range members {
		bytes := float64(member.UncompressedSize64)
		unpacked += bytes
		if bytes > mostExpansion*float64(member.CompressedSize64) {
			swollen += bytes
		}
	}
	if swollen > freeExpansion || unpacked > max(freeExpansion, mostExpansion*float64(size)) {
		const format = "the workbook expands to %.0f MiB, more than %d times its packed size"
		return tooLarge(format, unpacked/(1<<20), mostExpansion)
	}
	return nil
}

func (w *workbook) member(name string) (*zip.File, error) {
	member := w.members[strings.ToLower(name)]
	if member == nil {
		return nil, fmt.Errorf("it lacks %s", name)
	}
	return member, nil
}

func (w *workbook) eachElement(name string, visit func(*part, element) error) error {
	member, err := w.member(name)
	if err != nil {
		return err
	}
	return eachElement(w.ctx, member, visit)
}

// findIndex names the part that lists the sheets, which is nearly always xl/workbook.xml.
func (w *workbook) findIndex() (string, error) {
	links, err := w.linksOf("")
	for _, l := range links {
		if l.role != "officeDocument" {
			continue
		}
		if path.Ext(l.target) == ".bin" {
			const message = "this is a binary Excel workbook (.xlsb), which cannot be read"
			return "", &fault{code: diag.CodeBadFormat, message: message, hint: "save it as .xlsx or CSV"}
		}
		return l.target, nil
	}
	return "", errors.Join(err, errors.New("it has no list of sheets"))
}

// linksOf lists the links from a part, or from the whole file for "".
func (w *workbook) linksOf(from string) (links []link, err error) {
	folder, base := path.Split(from)
	err = w.eachElement(folder+"_rels/"+base+".rels", func(_ *part, e element) error {
		if e.Name.Local != "Relationship" {
			return nil
		}
		if len(links) == mostParts {
			return tooLarge("the workbook has more than %d parts", mostParts)
		}
		target, isAbsolute := strings.CutPrefix(e.attribute("Target"), "/")
		if !isAbsolute {
			target = path.Join(folder, target)
		}
		links = append(links, link{id: e.attribute("Id"), role: path.Base(e.attribute("Type")), target: target})
		return nil
	})
	return links, err
}

func (w *workbook) readIndex(name string, links []link) error {
	byID := map[string]link{}
	for _, l := range links {
		byID[l.id] = l
	}
	return w.eachElement(name, func(_ *part, e element) error {
		switch e.Name.Local {
		case "workbookPr":
			w.is1904 = w.is1904 || e.isSet("date1904")
		case "calcPr":
			w.isStale = e.isSet("fullCalcOnLoad")
		case "sheet":
			l, found := byID[e.attribute("id")]
			if !found {
				return fmt.Errorf("the sheet %q has no content", e.attribute("name"))
			}
			return w.addSheet(e, l)
		}
		return nil
	})
}

func (w *workbook) addSheet(e element, l link) error {
	if l.role != "worksheet" { // a chart or a macro
		return nil
	}
	member, err := w.member(l.target)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(w.sheets, func(s sheet) bool { return s.member == member }) {
		return fmt.Errorf("two sheets have the content of %s", l.target)
	}
	isHidden := cmp.Or(e.attribute("state"), "visible") != "visible"
	w.sheets = append(w.sheets, sheet{name: e.attribute("name"), member: member, isHidden: isHidden})
	return nil
}

// readShared reads the texts and the styles, which a workbook need not have.
func (w *workbook) readShared(links []link) error {
	readers := map[string]func(*zip.File) error{"sharedStrings": w.readTexts, "styles": w.readStyles}
	for _, l := range links {
		read, member := readers[l.role], w.members[strings.ToLower(l.target)]
		if read == nil || member == nil {
			continue
		}
		delete(readers, l.role)
		if err := read(member); err != nil {
			return err
		}
	}
	return nil
}
