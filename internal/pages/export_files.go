package pages

import (
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/recount/recount/internal/export"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// Folders inside a study's.
const (
	tablesFolder = "tables/"
	badgesFolder = "badges/"
)

// exportFiles are the downloads of each table, and the badge of each hero stat. Their paths start with dir.
func exportFiles(rep *report.Report, dir string, pages func() *studyPages) []File {
	var files []File
	add := func(path string, text func() string) {
		files = append(files, File{dir + path, func(w io.Writer) error {
			_, err := io.WriteString(w, text())
			return err
		}})
	}

	tableNames := tableFileNames(rep)
	for _, table := range shownTables(rep) {
		exported := sync.OnceValue(func() export.Table { return pages().exportTable(table) })
		for _, format := range export.Formats {
			add(tablesFolder+tableNames[table.ID]+format.Extension, func() string { return format.Write(exported()) })
		}
	}

	badgeNames := badgeFileNames(rep)
	for _, stat := range rep.Document.Study.Stats {
		if name, isHero := badgeNames[stat.ID]; isHero {
			add(badgesFolder+name+".svg", func() string { return pages().exportStat(stat).Badge() })
		}
	}
	return files
}

// tableDownloads links a table in each format, given the name of its files.
func (s *studyPages) tableDownloads(name string) []view.Download {
	return lists.Map(export.Formats, func(format export.Format) view.Download {
		return view.Download{
			Text:     format.Title,
			Href:     tablesFolder + name + format.Extension,
			FileName: s.report.Slug + "-" + name + format.Extension,
		}
	})
}

// heroWithBadges is for the study's own page.
func (s *studyPages) heroWithBadges() []view.Stat {
	names := badgeFileNames(s.report)
	return lists.Map(heroStats(&s.report.Document.Study), func(stat schema.Stat) view.Stat {
		v := s.numbers.stat(stat)
		v.Badge = view.Badge{Href: badgesFolder + names[stat.ID] + ".svg", Alt: export.EscapeMarkdown(stat.Label)}
		return v
	})
}

func tableFileNames(rep *report.Report) map[string]string {
	return fileNames(lists.Map(shownTables(rep), func(table schema.Table) string { return table.ID }))
}

func badgeFileNames(rep *report.Report) map[string]string {
	return fileNames(lists.Map(heroStats(&rep.Document.Study), func(stat schema.Stat) string { return stat.ID }))
}

// deviceName is one that Windows refuses to a file, whatever its extension.
var deviceName = lazy.Compile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// fileNames gives each ID a name that every file system takes, and tells from the others. No ID has a "~".
func fileNames(ids []string) map[string]string {
	names := map[string]string{}
	uses := map[string]int{}
	for _, id := range lists.Distinct(ids) {
		name := id
		if deviceName.MatchString(id) {
			name = "~" + name
		}
		folded := strings.ToLower(id)
		uses[folded]++
		if uses[folded] > 1 {
			name += "~" + strconv.Itoa(uses[folded])
		}
		names[id] = name
	}
	return names
}
