// Package filesync keeps the tables, charts and numbers of a file outside the site, such as a README, as the site
// shows them.
package filesync

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/markers"
)

// Read finds the regions of a file. It gives nil if the file cannot be kept.
func Read(path string, slugs []string) (*markers.File, diag.List) {
	text, err := readWithinLimit(path)
	if err != nil {
		var diags diag.List
		message := fmt.Sprintf("cannot read the file: %v", diag.Cause(err))
		diags.Error(diag.Pos{File: path}, diag.CodeUnreadableFile, message, "name a Markdown or HTML file")
		return nil, diags
	}

	file, diags := markers.Parse(path, text)
	if file == nil {
		return nil, diags
	}
	for _, region := range file.Regions {
		if !slices.Contains(slugs, region.Slug) {
			message := fmt.Sprintf("there is no study %.80q", region.Slug)
			diags.Error(region.Pos, diag.CodeUnknownStudy, message, diag.Suggest(region.Slug, slugs))
		}
	}
	if diags.HasErrors() {
		return nil, diags
	}
	return file, diags
}

// readWithinLimit stops just past the largest size, which is enough for the file to be refused.
func readWithinLimit(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, markers.LargestFile+1))
	return string(text), err
}

// Update is what it takes to make one file true.
type Update struct {
	// Stale has an error for each region or saved picture that is not as the site shows it.
	Stale diag.List

	outputs []output
}

// output is a file that is to be written.
type output struct {
	path string
	data []byte
}

// Plan works out a file's regions, and writes nothing. It gives nil if any of them cannot be filled.
func (s *Studies) Plan(file *markers.File) (*Update, diag.List) {
	f := &filler{studies: s, file: file}
	markdown := make([]string, len(file.Regions))
	bytes := 0
	for i, region := range file.Regions {
		markdown[i] = f.markdownOf(region)
		bytes += len(markdown[i])
		if bytes > markers.LargestFile { // and so long before many tables could fill the memory
			message := fmt.Sprintf("once filled, the file is larger than %d MiB", markers.LargestFile>>20)
			f.diags.Error(region.Pos, diag.CodeLimit, message, markers.ShortenHint)
			break
		}
	}
	if f.diags.HasErrors() {
		return nil, f.diags
	}
	f.askForNotices()

	update := &Update{}
	hint := "run `site sync " + file.Name + "`, and commit the result"
	for _, picture := range f.pictures {
		if saved, err := os.ReadFile(picture.path); err != nil || !slices.Equal(saved, picture.data) {
			update.Stale.Error(picture.pos, diag.CodeStale, picture.path+" is missing, or is not today's chart", hint)
			update.outputs = append(update.outputs, picture.output)
		}
	}

	text, changes := file.Fill(markdown)
	if len(changes) > 0 && !file.CanBecome(text, &f.diags) {
		return nil, f.diags
	}
	for _, change := range changes {
		update.Stale.Error(change.Pos, diag.CodeStale, describe(change), hint)
	}
	if len(changes) > 0 { // last, so that it never shows a picture that could not be saved
		update.outputs = append(update.outputs, output{file.Name, []byte(text)})
	}
	return update, f.diags
}

func describe(change markers.Change) string {
	const longestQuoted = 200
	quoted := func(line string) string {
		if line == "" {
			return "nothing"
		}
		return fmt.Sprintf("%.*q", longestQuoted, line)
	}

	region := change.Region
	name := fmt.Sprintf("%s %s of %s", region.Kind, region.ID, region.Slug)
	if region.ID == "" {
		name = fmt.Sprintf("the %s of %s", region.Kind, region.Slug)
	}
	if cmp.Or(change.Old, change.New) == "" {
		return name + " is laid out so that it would not show as it should"
	}
	return fmt.Sprintf("%s is stale: the file has %s where the study gives %s",
		name, quoted(change.Old), quoted(change.New))
}
