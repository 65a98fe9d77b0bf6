package build

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/diag"
)

// Netlify advises against larger files, and GitHub Pages refuses a site over 1 GB.
const (
	largeFile = 10_000_000
	largeSite = 900_000_000
)

// filesOfNumbers grow with a study's numbers, and not with its rows.
var filesOfNumbers = []string{address.IndexPage, address.AccountsPage, address.DocumentFile, address.EvidenceFile}

// faults are what is wrong with a site's files, by all that its inventories know: paths that clash, links that lead
// nowhere, and sizes. A check, a preview and a build all ask this.
func (s *Site) faults() diag.List {
	inventories := s.inventories()
	found := make([]diag.List, len(inventories))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, inv := range inventories {
		workers.Go(func() error {
			found[i] = s.faultsOf(inv)
			return nil
		})
	}
	_ = workers.Wait() // no worker fails

	diags := slices.Concat(found...)
	if _, bytes := s.size(); bytes > largeSite {
		message := fmt.Sprintf("the site is %d MB, and GitHub Pages takes at most 1 GB", bytes/1e6)
		diags.Warn(diag.Pos{File: s.content.Dir}, diag.CodeLargeSite, message, "publish fields instead of raw files")
	}
	content.MaskSecrets(diags)
	return diags.Sorted()
}

func (s *Site) faultsOf(inv *inventory) diag.List {
	diags := slices.Concat(inv.clashes, largeFiles(inv))
	if inv != s.rest || !s.onlyStudies {
		diags.Add(s.deadLinks(inv))
	}
	for i := range diags {
		diags[i].Study = inv.slug
	}
	return diags
}

func largeFiles(inv *inventory) (diags diag.List) {
	var large []*listedFile
	for _, file := range inv.files {
		if file.size() > largeFile {
			large = append(large, file)
		}
	}
	slices.SortFunc(large, func(a, b *listedFile) int { return strings.Compare(a.path, b.path) })

	for _, file := range large {
		megabytes := float64(file.size()) / 1e6
		message := fmt.Sprintf("%s is %.1f MB, and hosts serve files over 10 MB badly", file.path, megabytes)
		hint := "make it smaller: gzip or split raw files, or set `publish` to fields or none"
		name, isInStudy := strings.CutPrefix(file.path, address.Study(inv.slug))
		if isInStudy && slices.Contains(filesOfNumbers, name) {
			hint = cmp.Or(inv.largestFigure, "split the study")
		}
		diags.Warn(file.source, diag.CodeLargeFile, message, hint)
	}
	return diags
}

// size counts a site's files, and the bytes of those whose sizes are known.
func (s *Site) size() (files int, bytes int64) {
	for _, inv := range s.inventories() {
		files += len(inv.files)
		for _, file := range inv.files {
			bytes += file.size()
		}
	}
	return files, bytes
}
