package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/recount/recount/internal/units"
)

const comparisonYAML = `  - id: %[1]s-%[2]d
    title: %[3]s against %[4]s, by %[1]s
    measure: %[1]s
    where: {model: %[3]s}
    versus: {model: %[4]s}
`

// comparisons sets each of 14 models against one more, by three measures. The site must then verify.
func (s *suite) comparisons() ([]result, error) {
	f := field{models: 15, tasks: s.scaled(1000)}
	figures := "comparisons:\n"
	count := 0
	for model := 1; model < f.models; model++ {
		for _, measure := range []string{"solved", "cost", "tokens"} {
			figures += fmt.Sprintf(comparisonYAML, measure, model, modelName(model), modelName(0))
			count++
		}
	}
	if err := f.write(s.path("content"), figures); err != nil {
		return nil, err
	}
	costs, err := s.inTurns(s.buildAfresh("content"))
	if err != nil {
		return nil, err
	}

	out := s.path("content-public")
	size, sizeErr := folderSize(out)
	_, verifyErr := s.command(s.site, "verify", out)()
	return []result{{
		work:   fmt.Sprintf("`site build`, %d comparisons over %s", count, units.Plural(f.tasks, "task")),
		ours:   costs[0],
		output: "a site",
		size:   size,
		must:   limits{size: 15 * megabyte},
		aim:    limits{size: 5 * megabyte},
	}}, errors.Join(sizeErr, verifyErr)
}

func folderSize(dir string) (bytes int64, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			bytes += info.Size()
		}
		return err
	})
	return bytes, err
}
