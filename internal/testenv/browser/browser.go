// Package browser drives headless Chromium or Firefox for tests: an address goes in, and what the page shows, logs
// and requests comes out. A step that fails ends the test.
package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/recount/recount/internal/testenv"
)

// Patience is how long one step may take. It is generous, because a busy machine is no fault of a page.
const Patience = time.Minute

// Page is one tab of a browser of its own, which closes when the test ends.
type Page struct {
	t   testing.TB
	ctx context.Context
	log *events

	firefox *firefox // nil in Chromium
}

type events struct {
	sync.Mutex
	problems, requests []string
}

// Programs are the names that Chromium goes by.
var Programs = []string{"chromium", "chromium-browser", "google-chrome"}

// Options start the Chromium at a path, without a window.
func Options(program string) []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium will not start as root with its sandbox
		chromedp.WSURLReadTimeout(Patience),
	)
}

// Open starts Chromium at 1280 by 900 pixels, or skips the test where there is none.
func Open(t testing.TB) *Page {
	t.Helper()
	options := Options(testenv.Tool(t, Programs...))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	p := &Page{t: t, log: &events{}}
	ctx, closeTab := chromedp.NewContext(allocator, chromedp.WithListener(p.log.record))
	t.Cleanup(closeTab)
	p.ctx = ctx
	// The browser lives as long as the context of the first call, so that one has no time-out.
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	p.Viewport(1280, 900)
	return p
}

func (e *events) record(event any) {
	e.Lock()
	defer e.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		e.requests = append(e.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		text := event.ExceptionDetails.Text
		if thrown := event.ExceptionDetails.Exception; thrown != nil {
			text += " " + thrown.Description
		}
		e.problems = append(e.problems, text)
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" || event.Type == "assert" {
			text := "console.error:"
			for _, arg := range event.Args {
				text += fmt.Sprintf(" %s%s", arg.Value, arg.Description)
			}
			e.problems = append(e.problems, text)
		}
	case *log.EventEntryAdded:
		// Chromium asks for an icon of its own accord where a page names none.
		if event.Entry.Level == "error" && !strings.HasSuffix(event.Entry.URL, "/favicon.ico") {
			e.problems = append(e.problems, event.Entry.Text+" "+event.Entry.URL)
		}
	}
}

// For is the same tab, reporting to a subtest.
func (p *Page) For(t testing.TB) *Page {
	return &Page{t: t, ctx: p.ctx, log: p.log, firefox: p.firefox}
}

// Problems lists console errors, uncaught exceptions, failed loads and CSP violations since the last Goto.
func (p *Page) Problems() []string {
	p.log.Lock()
	defer p.log.Unlock()
	return slices.Clone(p.log.problems)
}

// Requests lists the addresses asked for since the last Goto.
func (p *Page) Requests() []string {
	p.log.Lock()
	defer p.log.Unlock()
	return slices.Clone(p.log.requests)
}

func (p *Page) step(what string, do func(context.Context) error) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, Patience)
	defer cancel()
	if err := do(ctx); err != nil {
		p.t.Fatalf("%.200s: %v; the page logged %q", what, err, p.Problems())
	}
}

// Run runs any chromedp action in Chromium, and returns its value.
func Run[T any](p *Page, what string, action chromedp.Action[T]) (value T) {
	p.t.Helper()
	p.step(what, func(ctx context.Context) (err error) {
		value, err = chromedp.Run(ctx, action)
		return err
	})
	return value
}

func evaluate[T any](ctx context.Context, p *Page, expression string) (value T, err error) {
	if p.firefox != nil {
		err = p.firefox.evaluate(ctx, expression, &value)
		return value, err
	}
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
// The page's content security policy does not bind it.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	p.step(expression, func(ctx context.Context) (err error) {
		value, err = evaluate[T](ctx, p, expression)
		return err
	})
	return value
}

// Exec runs JavaScript for its effect.
func (p *Page) Exec(script string) {
	p.t.Helper()
	if p.firefox != nil {
		Eval[any](p, script)
		return
	}
	Eval[chromedp.Void](p, script)
}

// Goto forgets what was logged and loads an address.
func (p *Page) Goto(address string) {
	p.t.Helper()
	p.log.Lock()
	p.log.problems, p.log.requests = nil, nil
	p.log.Unlock()
	if p.firefox != nil {
		p.step("loading "+address, func(ctx context.Context) error { return p.firefox.navigate(ctx, address) })
		return
	}
	Run(p, "loading "+address, chromedp.Navigate(address))
}

// WaitFor waits until a JavaScript expression is truthy, across navigations too.
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	p.step("waiting for "+expression, func(ctx context.Context) error {
		return poll(ctx, func() bool {
			holds, err := evaluate[bool](ctx, p, "Boolean("+expression+")")
			return err == nil && holds
		})
	})
}

func poll(ctx context.Context, holds func() bool) error {
	for !holds() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(25 * time.Millisecond):
		}
	}
	return nil
}

// Click clicks the first element that a CSS selector matches, once it is visible.
func (p *Page) Click(selector string) {
	p.t.Helper()
	if p.firefox != nil {
		p.step("clicking "+selector, func(ctx context.Context) error { return p.firefox.click(ctx, selector) })
		return
	}
	Run(p, "clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys, which may be those of the package chromedp/kb.
func (p *Page) Press(keys string) {
	p.t.Helper()
	if p.firefox != nil {
		p.step("pressing keys", func(ctx context.Context) error { return p.firefox.press(ctx, keys) })
		return
	}
	Run(p, "pressing keys", chromedp.KeyEvent(keys))
}

// Viewport sets the window's size in CSS pixels.
func (p *Page) Viewport(width, height int64) {
	p.t.Helper()
	if p.firefox != nil {
		p.step("setting the viewport", func(ctx context.Context) error { return p.firefox.resize(ctx, width, height) })
		return
	}
	Run(p, "setting the viewport", chromedp.EmulateViewport(width, height))
}

// Media sets the medium ("screen" or "print") and the colour scheme ("light" or "dark").
func (p *Page) Media(medium, scheme string) {
	p.t.Helper()
	params := emulation.SetEmulatedMediaParams{
		Media:    medium,
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	}
	Run(p, "setting the medium", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, params)
		return err
	}))
}

// JavaScript turns the page's own scripts on or off. Eval works either way.
func (p *Page) JavaScript(on bool) {
	p.t.Helper()
	params := emulation.SetScriptExecutionDisabledParams{Value: !on}
	Run(p, "switching JavaScript", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, params)
		return err
	}))
}

// Serve serves a folder on loopback under a prefix such as "/" or "/repo/", and returns its address with that prefix.
func Serve(t testing.TB, dir, prefix string) string {
	t.Helper()
	server := httptest.NewServer(http.StripPrefix(prefix, http.FileServer(http.Dir(dir))))
	t.Cleanup(server.Close)
	return server.URL + prefix
}

// FileURL is the address of a file or folder on disk.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
