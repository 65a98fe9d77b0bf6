package privacy

import (
	"path/filepath"
	"slices"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

const withheldMessage = "this message may quote what the site withholds; run `site check` to read it"

// hidingKeys finds what keeps values private in the text of a study.yaml, which may be too faulty to parse.
var hidingKeys = lazy.Compile(`\b(exclude|require)\b|\bpublish\W+none\b`)

// quotesNoRow lists the codes of the diagnostics that point at a row, and quote nothing of it.
var quotesNoRow = []string{diag.CodeMissingOutcome, diag.CodeSecret}

// Progress is how far the work on a study came, which decides what is known to be private.
type Progress struct {
	Dir        string
	Definition string       // the text of study.yaml
	Study      *study.Study // nil where that could not be read
	IsSound    bool         // the definition has no error
	Screen     *Screen      // nil unless it is sound, and every data set was read whole
}

// Diagnostic is d as it may be shown in public. What cannot be screened is withheld, and so are related places.
func (p Progress) Diagnostic(d diag.Diagnostic) diag.Diagnostic {
	d.Related = nil
	if p.isAllRaw() {
		return d
	}

	path, _ := filepath.Rel(p.Dir, d.File) // it stays empty for a file that is elsewhere
	path = filepath.ToSlash(path)
	isOnRows := path != address.DefinitionFile && path != address.NotesFile
	canScreen := p.Screen != nil || !p.mayHideValues()
	if isOnRows && !canScreen {
		d.Pos = diag.Pos{}
	}
	if p.Screen != nil {
		d.Message = p.Screen.lexicon.inName(d.Message)
		d.Hint = p.Screen.lexicon.inName(d.Hint)
		if name := p.Screen.File(path); name != path {
			d.File = name
		}
	}

	mayQuoteRow := isOnRows && p.Study != nil && !slices.Contains(quotesNoRow, d.Code)
	if mayQuoteRow || !canScreen {
		d.Message = withheldMessage
		d.Hint = ""
	}
	return d
}

// OfOtherFile is Diagnostic for one that holds a file of the author's against the rows. Its message has the file's own
// words and a figure, which may be finer than withheld rows allow. Its hint may list the values of any field.
func (p Progress) OfOtherFile(d diag.Diagnostic) diag.Diagnostic {
	d.Related = nil
	if p.Study == nil || p.isAllRaw() {
		return d
	}
	d.Hint = ""
	if p.Screen == nil || p.withholdsRows() {
		d.Message = withheldMessage
	} else {
		d.Message = p.Screen.lexicon.inName(d.Message)
	}
	return d
}

func (p Progress) isAllRaw() bool {
	isClosed := func(data *study.DataSet) bool { return data.Publish != recipe.PublishRaw }
	return p.Study != nil && len(p.Study.Data) > 0 && !slices.ContainsFunc(p.Study.Data, isClosed)
}

func (p Progress) mayHideValues() bool {
	return hidingKeys.MatchString(p.Definition) || p.withholdsRows()
}

func (p Progress) withholdsRows() bool {
	isWithheld := func(data *study.DataSet) bool { return data.Publish == recipe.PublishNone }
	return p.Study != nil && slices.ContainsFunc(p.Study.Data, isWithheld)
}
