package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// convertToParquet has DuckDB write a file of JSONL again as Parquet, with its default settings.
func convertToParquet(path string) (size int64, err error) {
	lines := path + ".jsonl"
	if err := os.Rename(path, lines); err != nil {
		return 0, err
	}
	defer os.Remove(lines)

	quoted := strings.ReplaceAll(path, "'", "''")
	query := fmt.Sprintf("COPY (FROM read_ndjson('%[1]s.jsonl')) TO '%[1]s' (FORMAT parquet)", quoted)
	if out, err := exec.Command("duckdb", "-c", query).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("duckdb: %w\n%s", err, out)
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
