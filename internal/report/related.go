package report

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// CheckRelated holds the study's `related` against the slugs of its site. It is no part of Run, so that a preview
// need not recount a study when another comes or goes.
func (t *Ties) CheckRelated(slugs []string) (diags diag.List) {
	for i, related := range t.related {
		slug := related.Text
		switch {
		case slug == t.slug:
			diags.Advise(related.Pos, diag.CodeUnknownStudy, "the study is listed as related to itself", "remove it")
		case slices.Contains(recipe.Texts(t.related[:i]), slug):
			message := fmt.Sprintf("the related study %q is listed twice", slug)
			diags.Advise(related.Pos, diag.CodeDuplicateID, message, "remove one of them")
		case !slices.Contains(slugs, slug):
			message := fmt.Sprintf("there is no study %q, so it is left out of the related ones", slug)
			diags.Advise(related.Pos, diag.CodeUnknownStudy, message, suggestSlug(slug, lists.Except(slugs, t.slug)))
		}
	}

	content.MaskSecrets(diags)
	if t.enforcesAdvisories {
		diags.Enforce()
	}
	for i := range diags {
		diags[i].Study = t.slug
	}
	return diags
}

func suggestSlug(slug string, others []string) string {
	if len(others) == 0 {
		return "remove it; this site has no other study"
	}
	return "a slug is the name of a folder in studies/; " + diag.Suggest(slug, others)
}

// relatedInDocument places the related slugs of a finished document at the line of their key.
func relatedInDocument(slugs []string, file string, document []byte) []recipe.Word {
	above, _, _ := bytes.Cut(document, []byte(`"related"`))
	pos := diag.Pos{File: file, Line: 1 + bytes.Count(above, []byte("\n"))}
	return lists.Map(slugs, func(slug string) recipe.Word { return recipe.Word{Text: slug, Pos: pos} })
}
