//go:build linux || darwin

package starter

import (
	"encoding/base64"
	"maps"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// configureGit gives git these settings in place of the user's own.
func configureGit(t *testing.T, settings string) {
	t.Helper()
	dir := testenv.Files(t, map[string]string{"config": "[user]\nname = Test\nemail = test@example.org\n" + settings})
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(dir, "config"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TERMINAL_PROMPT", "0")
	t.Setenv("no_proxy", "127.0.0.1")
	for _, name := range []string{"GIT_ASKPASS", "SSH_ASKPASS", "RECOUNT_REPO", "RECOUNT_REF", "RECOUNT_TOKEN"} {
		t.Setenv(name, "")
	}
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "git"), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func commitAll(t *testing.T, dir string) string {
	t.Helper()
	git(t, dir, "init", "--quiet", "--initial-branch=main")
	git(t, dir, "add", "--all", "--force")
	git(t, dir, "commit", "--quiet", "--message=Test")
	return git(t, dir, "rev-parse", "HEAD")
}

func newSite(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := testenv.Files(t, files)
	_, err := Init(dir)
	must(t, err)
	return dir
}

// Windows's git converts line ends by default: to LF in a commit, and to CRLF in a checkout.
func TestGitKeepsTheBytesThatAreHashed(t *testing.T) {
	configureGit(t, "[core]\nautocrlf = true\n")
	for name, c := range map[string]struct {
		existing map[string]string
		folders  []string
	}{
		"a new folder":               {nil, []string{"content", "public"}},
		"with attributes of its own": {map[string]string{".gitattributes": "* text=auto\n"}, []string{"content"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newSite(t, c.existing)
			content := filepath.Join(dir, "content")
			fromWindows := filepath.Join(content, "studies/sample/raw/NOTICE.txt")
			must(t, os.WriteFile(fromWindows, []byte("Made up.\r\n"), 0o644))
			options := build.Options{Content: content, Strict: true}
			if summary, problems := build.Write(t.Context(), options, filepath.Join(dir, "public")); summary == nil {
				t.Fatal(problems)
			}
			commitAll(t, dir)

			clone := t.TempDir()
			git(t, dir, "clone", "--quiet", ".", clone)
			if !strings.Contains(testenv.Tree(t, clone)["netlify.toml"], "\r\n") {
				t.Fatal("git converted nothing, so this shows nothing")
			}
			for _, folder := range c.folders {
				before := testenv.Tree(t, filepath.Join(dir, folder))
				if !maps.Equal(before, testenv.Tree(t, filepath.Join(clone, folder))) {
					t.Errorf("git changed a file in %s", folder)
				}
			}
		})
	}
}

// standIn is a repository whose program prints which commit it was built from: first, branch or last.
// The tag v1 is on the first, whose hash it returns.
func standIn(t *testing.T) (dir, first string) {
	t.Helper()
	dir = testenv.Files(t, map[string]string{"go.mod": "module standin\n", "cmd/site/main.go": ""})
	commit := func(name string) string {
		program := "package main\n\nfunc main() { println(\"built from " + name + "\") }\n"
		must(t, os.WriteFile(filepath.Join(dir, "cmd/site/main.go"), []byte(program), 0o644))
		return commitAll(t, dir)
	}
	first = commit("first")
	git(t, dir, "tag", "v1")
	git(t, dir, "switch", "--quiet", "--create", "next")
	commit("branch")
	git(t, dir, "switch", "--quiet", "main")
	commit("last")
	return dir, first
}

func makeSite(t *testing.T, site string, env ...string) (output string, err error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "make"), "site")
	cmd.Dir = site
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestRecountRef(t *testing.T) {
	configureGit(t, "")
	repo, first := standIn(t)
	site := newSite(t, nil)
	for ref, want := range map[string]string{
		"":        "built from last",
		"main":    "built from last",
		"next":    "built from branch",
		"v1":      "built from first",
		first:     "built from first",
		first[:8]: "built from first",
		"go.mod":  "RECOUNT_REF is not a branch, tag or commit",
	} {
		output, err := makeSite(t, site, "RECOUNT_REPO=file://"+repo, "RECOUNT_REF="+ref)
		if !strings.Contains(output, want) || (err == nil) != strings.HasPrefix(want, "built") {
			t.Errorf("RECOUNT_REF=%s: %v\n%s", ref, err, output)
		}
	}
}

// servePrivately serves a repository to one user with one token, and returns its URL.
func servePrivately(t *testing.T, repo, user, token string) string {
	t.Helper()
	backend := &cgi.Handler{
		Path: testenv.Tool(t, "git"),
		Args: []string{"http-backend"},
		Env:  []string{"GIT_PROJECT_ROOT=" + repo, "GIT_HTTP_EXPORT_ALL=1"},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if gotUser, gotToken, _ := r.BasicAuth(); gotUser != user || gotToken != token {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/.git"
}

// madeUpToken has what make and the shell would act on, if they saw it.
const madeUpToken = `made-up-token $( 'x" \n %s`

func TestAPrivateRepositoryKeepsItsTokenSecret(t *testing.T) {
	stored := t.TempDir()
	configureGit(t, "[credential]\nhelper = store --file "+filepath.Join(stored, "credentials")+"\n")
	repo, first := standIn(t)
	private := servePrivately(t, repo, "x-access-token", madeUpToken)
	withUser := strings.Replace(servePrivately(t, repo, "deploy", madeUpToken), "://", "://deploy@", 1)

	for _, c := range []struct{ repo, token, want string }{
		{private, madeUpToken, "built from first"},
		{withUser, madeUpToken, "built from first"},
		{private, "", "RECOUNT_TOKEN must hold"},
		{private, "made-up-token-that-is-wrong", "RECOUNT_TOKEN must hold"},
	} {
		site := newSite(t, nil)
		// GIT_TRACE logs the arguments of every program that git runs.
		env := []string{"RECOUNT_REPO=" + c.repo, "RECOUNT_REF=" + first, "RECOUNT_TOKEN=" + c.token, "GIT_TRACE=1"}
		output, err := makeSite(t, site, env...)
		if !strings.Contains(output, c.want) || (err == nil) != strings.HasPrefix(c.want, "built") {
			t.Errorf("%s: %v\n%s", c.repo, err, output)
		}

		written := testenv.Tree(t, site)
		maps.Copy(written, testenv.Tree(t, stored))
		written["the log"] = output
		header := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + madeUpToken))
		for name, text := range written {
			if strings.Contains(text, "made-up-token") || strings.Contains(text, header) {
				t.Errorf("%s holds the token", name)
			}
		}
	}
}

func TestTheTokenDoesNotFollowARedirect(t *testing.T) {
	configureGit(t, "")
	repo, _ := standIn(t)
	elsewhere := servePrivately(t, repo, "x-access-token", madeUpToken)
	moved := httptest.NewServer(http.RedirectHandler(elsewhere+"/info/refs?service=git-upload-pack", http.StatusFound))
	defer moved.Close()

	output, err := makeSite(t, newSite(t, nil), "RECOUNT_REPO="+moved.URL+"/.git", "RECOUNT_TOKEN="+madeUpToken)
	if err == nil || !strings.Contains(output, "Cannot clone") {
		t.Errorf("another server was given the token:\n%s", output)
	}
}
