package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// Other tests pass when Problems is empty, so it must be shown to notice each kind.
func TestPageReportsWhatGoesWrong(t *testing.T) {
	for name, open := range map[string]func(testing.TB) *Page{"Chromium": Open, "Firefox": OpenFirefox} {
		t.Run(name, func(t *testing.T) {
			site, page := serveGoodAndBad(t), open(t)
			page.Goto(site + "bad.html")
			page.WaitFor(`document.title === "ran"`)
			problems := strings.Join(page.Problems(), "\n")
			for _, want := range []string{"Content Security Policy", "absent.png", "logged", "thrown"} {
				if !strings.Contains(problems, want) {
					t.Errorf("no %q among the problems:\n%s", want, problems)
				}
			}
			if !slices.Contains(page.Requests(), site+"bad.js") {
				t.Errorf("requests = %q", page.Requests())
			}
		})
	}
}

func serveGoodAndBad(t *testing.T) string {
	return Serve(t, testenv.Files(t, map[string]string{
		"bad.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'self'">
			<p style="color:red">x</p><img src="absent.png"><script src="bad.js"></script>`,
		"bad.js":    `document.title = "ran"; console.error("logged"); throw new Error("thrown")`,
		"good.html": `<!doctype html><title>good</title>`,
	}), "/repo/")
}

func TestMediaAndJavaScriptCanBeSwitched(t *testing.T) {
	site, page := serveGoodAndBad(t), Open(t)
	page.Goto(site + "good.html")
	page.Media("screen", "dark")
	if !Eval[bool](page, `matchMedia("(prefers-color-scheme: dark)").matches`) || len(page.Problems()) > 0 {
		t.Errorf("want a dark page with no problems, got %q", page.Problems())
	}

	page.JavaScript(false)
	page.Goto(site + "bad.html")
	if title := Eval[string](page, "document.title"); title != "" {
		t.Errorf("a script ran with JavaScript off: title = %q", title)
	}
}
