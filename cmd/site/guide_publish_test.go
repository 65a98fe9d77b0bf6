package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// A repository on disk stands in for GitHub, and git converts line ends as it does on Windows.
func TestThePublishingGuidePushesASiteThatVerifies(t *testing.T) {
	testenv.Tool(t, "git")
	const settings = "[user]\nname = Test\nemail = test@example.org\n[core]\nautocrlf = true\n"
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(testenv.Files(t, map[string]string{"config": settings}), "config"))
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")

	reader := newGuideReader(t)
	guide, err := os.ReadFile(filepath.Join(reader.dir, "docs", "guides", "publish.md"))
	reader.must(err)
	blocks := guideBlocks(strings.ReplaceAll(string(guide), "https://github.com/OWNER/REPOSITORY.git", "../host.git"))
	const build, push = 0, 2

	reader.run("git init --bare host.git\nsite init mine\ncd mine\ngit init", 0)
	reader.run(blocks[build].text+blocks[push].text, 0)
	reader.run("mv content/studies/sample content/studies/renamed", 0)
	reader.run(blocks[build].text+blocks[push].text, 0)

	reader.run("git clone --config core.autocrlf=false --branch gh-pages ../host.git ../served", 0)
	reader.run("diff -r -x .git public ../served\nsite verify ../served", 0)
}
