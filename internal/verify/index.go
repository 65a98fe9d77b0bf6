package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/publish"
)

// isUnfinished reports whether the home page is the notice that a build puts up while it replaces a site's files.
func (r *replay) isUnfinished() bool {
	homePage, err := r.site.open(r.ctx, address.IndexPage)
	if err != nil {
		return false // no figure rests on that page
	}
	defer homePage.Close()
	return publish.SaysUnfinished(homePage)
}

// studyFolders lists the folders of a site's studies. Where the site is one study's folder, that is "".
func (r *replay) studyFolders() []string {
	var index bytes.Buffer
	err := r.download(address.StudiesIndex, &index, evidence.MostDocumentBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return r.onlyStudy()
	}
	if err != nil {
		r.unreadable(address.StudiesIndex, err)
		return nil
	}

	listed, err := listedSlugs(index.Bytes())
	if err != nil {
		r.fault(address.StudiesIndex, diag.CodeBadIndex, "this is not a list of studies: "+err.Error(), "")
		return nil
	}

	var dirs []string
	// Leaving a study off the list does not hide it.
	for _, slug := range slices.Concat(listed, r.slugsWithDocuments()) {
		if !staysInside(slug) || strings.Contains(slug, "/") {
			message := fmt.Sprintf("%q is not the name of a study's folder", slug)
			r.fault(address.StudiesIndex, diag.CodeOutsideSite, message, "")
			continue
		}
		if dir := address.Study(slug); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) == 0 {
		r.fault(address.StudiesIndex, diag.CodeNoStudies, "the site has no studies, so nothing was verified", "")
	}
	return dirs
}

// onlyStudy is studyFolders for a site that has no list of studies.
func (r *replay) onlyStudy() []string {
	// Its size is judged once it is read.
	if err := r.download(address.EvidenceFile, io.Discard, 0); err != nil && !errors.Is(err, errTooLarge) {
		message := "this is not a Recount site: the list of its studies is not there"
		r.fault(address.StudiesIndex, diag.CodeNoSite, message, "give the site's root, or one study's folder")
		return nil
	}
	return []string{""}
}

func listedSlugs(data []byte) ([]string, error) {
	var index struct{ Studies []struct{ Slug string } }
	if err := json.Unmarshal(data, &index); err != nil {
		return nil, err
	}
	slugs := make([]string, len(index.Studies))
	for i, study := range index.Studies {
		slugs[i] = study.Slug
	}
	return slugs, nil
}

// slugsWithDocuments names the folders that have a data.json, where the site can list its folders.
func (r *replay) slugsWithDocuments() []string {
	var slugs []string
	for _, name := range r.site.folders(address.StudiesFolder) {
		err := r.download(address.Study(name)+address.DocumentFile, io.Discard, 0)
		if !errors.Is(err, fs.ErrNotExist) {
			slugs = append(slugs, name)
		}
	}
	return slugs
}
