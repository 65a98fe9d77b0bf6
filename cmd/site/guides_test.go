package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// TestGuides follows each guide from its Markdown, in a folder that holds docs/ as a release archive does.
// A block's language says what a reader does with it:
//
//   - sh: runs each line. All must succeed, but the last must exit with 1 if the text after the block says that it
//     "exits with 1".
//   - text: finds it in what those commands printed. Lines may be wrapped or left out, and … stands for words left out.
//   - diff: makes the change in the file that the text before it names last.
//   - any other: saves it as that file, or appends it if the text says "to the end of" the file.
//
// The study that a guide ends with must pass a strict build, and verify.
func TestGuides(t *testing.T) {
	guides, err := filepath.Glob(filepath.Join(testenv.Root(t), "docs", "guides", "*.md"))
	if err != nil || len(guides) == 0 {
		t.Fatalf("found no guides: %v", err)
	}
	for _, guide := range guides {
		name := filepath.Base(guide)
		if name == "publish.md" { // its commands need a host, so it has a test of its own
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			reader := newGuideReader(t)
			reader.follow(guide)
			reader.turnOnAllChecks()
			reader.run("site build --strict\nsite verify public\n", 0)
		})
	}
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	namedFile   = regexp.MustCompile("(to the end of )?`([\\w/.-]+\\.(?:yaml|csv|md))`[^`]*:$")
)

type guideBlock struct {
	language, text string
	before, after  string // the prose up to the next block each way, on one line
}

func guideBlocks(markdown string) (blocks []guideBlock) {
	prose := fencedBlock.Split(markdown, -1)
	for i, match := range fencedBlock.FindAllStringSubmatch(markdown, -1) {
		blocks = append(blocks, guideBlock{match[1], match[2], oneLine(prose[i]), oneLine(prose[i+1])})
	}
	return blocks
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// guideReader is someone at a shell. TestMain has put `site` on the PATH.
type guideReader struct {
	t       *testing.T
	shell   string
	dir     string
	printed string // by the last block of commands
}

func newGuideReader(t *testing.T) *guideReader {
	for _, typedInGuides := range []string{"cat", "cp", "mkdir", "rm", "tail"} {
		testenv.Tool(t, typedInGuides)
	}
	reader := &guideReader{t: t, shell: testenv.Tool(t, "sh"), dir: t.TempDir()}
	docs := os.DirFS(filepath.Join(testenv.Root(t), "docs"))
	reader.must(os.CopyFS(filepath.Join(reader.dir, "docs"), docs))
	return reader
}

func (r *guideReader) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *guideReader) follow(guide string) {
	markdown, err := os.ReadFile(guide)
	r.must(err)
	for _, block := range guideBlocks(string(markdown)) {
		switch block.language {
		case "sh":
			lastStatus := 0
			if strings.Contains(block.after, "exits with 1") {
				lastStatus = exitBadInput
			}
			r.run(block.text, lastStatus)
		case "text":
			r.see(block.text)
		default:
			r.edit(block)
		}
	}
}

// turnOnAllChecks does what a guide tells those who bring real rows. Most checks pass over made-up ones.
func (r *guideReader) turnOnAllChecks() {
	studies, err := filepath.Glob(filepath.Join(r.dir, "content", "studies", "*", "study.yaml"))
	if err != nil || len(studies) != 1 {
		r.t.Fatalf("the guide ends with the studies %q, want one: %v", studies, err)
	}
	study, err := os.ReadFile(studies[0])
	r.must(err)
	relabelled := strings.Replace(string(study), "kind: reconstruction", "kind: run", 1)
	r.must(os.WriteFile(studies[0], []byte(relabelled), 0o644))
}

func (r *guideReader) run(commands string, lastStatus int) {
	r.printed = ""
	lines := strings.Split(strings.TrimSpace(commands), "\n")
	for i, line := range lines {
		if line == "site serve" {
			r.preview()
			continue
		}
		want := 0
		if i == len(lines)-1 {
			want = lastStatus
		}
		printed, status := r.runLine(line)
		r.t.Logf("$ %s\n%s", line, printed)
		if status != want {
			r.t.Fatalf("%q exited with %d, and the guide says %d", line, status, want)
		}
		r.printed += printed
	}
}

// runLine runs one line in a shell of its own, and moves to the folder in which that ends.
func (r *guideReader) runLine(line string) (printed string, status int) {
	record := filepath.Join(r.t.TempDir(), "pwd")
	command := exec.CommandContext(r.t.Context(), r.shell, "-c", `trap 'pwd >"$1"' EXIT; `+line, "sh", record)
	command.Dir = r.dir
	output, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		r.must(err)
	}
	dir, err := os.ReadFile(record)
	r.must(err)
	r.dir = strings.TrimSpace(string(dir))
	return string(output), command.ProcessState.ExitCode()
}

// preview runs `site serve` on a free port until it has built the site without an error.
func (r *guideReader) preview() {
	command := exec.CommandContext(r.t.Context(), "site", "serve", "--port", "0")
	command.Dir = r.dir
	output, err := command.StdoutPipe()
	r.must(err)
	command.Stderr = command.Stdout
	r.must(command.Start())

	var printed strings.Builder
	lines := bufio.NewScanner(output)
	for lines.Scan() && !strings.Contains(lines.Text(), "http://127.0.0.1") {
		printed.WriteString(lines.Text() + "\n")
	}
	r.must(command.Process.Kill())
	_ = command.Wait() // it was killed
	if lines.Text() == "" || strings.Contains(printed.String(), "error:") {
		r.t.Fatalf("site serve has no site to show:\n%s", &printed)
	}
}

func (r *guideReader) see(shown string) {
	if absent := firstAbsent(shown, r.printed); absent != "" {
		r.t.Errorf("the guide shows %q, which is not in its place in:\n%s", absent, r.printed)
	}
}

// firstAbsent is the first piece of what is shown that was not printed, in whole words, after the pieces before it.
func firstAbsent(shown, printed string) string {
	rest := " " + oneLine(printed) + " "
	for piece := range strings.FieldsFuncSeq(shown, func(c rune) bool { return c == '\n' || c == '…' }) {
		piece = oneLine(piece)
		if piece == "" {
			continue
		}
		_, after, found := strings.Cut(rest, " "+piece+" ")
		if !found {
			return piece
		}
		rest = " " + after
	}
	return ""
}

func (r *guideReader) edit(block guideBlock) {
	named := namedFile.FindStringSubmatch(block.before)
	if named == nil {
		r.t.Fatalf("the guide names no file for:\n%s", block.text)
	}
	appends, file := named[1] != "", filepath.Join(r.dir, named[2])
	text := block.text
	if appends || block.language == "diff" {
		old, err := os.ReadFile(file)
		r.must(err)
		if appends {
			text = string(old) + block.text
		} else {
			text = r.patched(string(old), block.text)
		}
	}
	r.must(os.WriteFile(file, []byte(text), 0o644))
}

// patched applies a diff of one hunk, which has no header.
func (r *guideReader) patched(text, diff string) string {
	var removed, added strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			removed.WriteString(line[1:])
		}
		if line[0] != '-' {
			added.WriteString(line[1:])
		}
	}
	if strings.Count(text, removed.String()) != 1 {
		r.t.Fatalf("these lines:\n%s\nare not exactly once in:\n%s", &removed, text)
	}
	return strings.Replace(text, removed.String(), added.String(), 1)
}

func TestGuidesAreHeldToWhatWasPrinted(t *testing.T) {
	const printed = "  stat  a: 57% (17/30)\n  stat  b: 53% (16/30)\n"
	for shown, want := range map[string]string{
		"stat a: 57%\n  (17/30)\nb: … (16/30)": "",
		"a: 58%":                               "a: 58%",
		"7% (17/30)":                           "7% (17/30)",
		"a: 57":                                "a: 57",
		"b: 53%\na: 57%":                       "a: 57%",
	} {
		if got := firstAbsent(shown, printed); got != want {
			t.Errorf("of %q, %q is absent, want %q", shown, got, want)
		}
	}
}

// The README quotes `site check nonobench`. Its numbers between markers are held by `make fresh`.
func TestReadmeQuotesRealOutput(t *testing.T) {
	root := testenv.Root(t)
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	blocks := guideBlocks(string(readme))
	quoted := slices.IndexFunc(blocks, func(block guideBlock) bool { return block.language == "text" })
	if quoted < 1 {
		t.Fatal("the README shows no command with its output")
	}
	reader := &guideReader{t: t, shell: testenv.Tool(t, "sh"), dir: root}
	reader.run(blocks[quoted-1].text, 0)
	reader.see(blocks[quoted].text)
}
