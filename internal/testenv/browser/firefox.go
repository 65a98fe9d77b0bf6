package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// firefox does for a Page what chromedp does in Chromium.
type firefox struct {
	bidi
	tab string
}

// reportViolations makes errors of what the content security policy blocks, which BiDi does not log.
const reportViolations = `() => addEventListener("securitypolicyviolation",
	(e) => console.error("Content Security Policy: " + e.violatedDirective + " " + e.blockedURI))`

func (f *firefox) begin(ctx context.Context) error {
	if err := f.call(ctx, "session.new", object{"capabilities": object{}}, nil); err != nil {
		return err
	}
	var tab struct{ Context string }
	if err := f.call(ctx, "browsingContext.create", object{"type": "tab"}, &tab); err != nil {
		return err
	}
	f.tab = tab.Context
	events := []string{"log.entryAdded", "network.beforeRequestSent", "network.responseCompleted"}
	if err := f.call(ctx, "session.subscribe", object{"events": events, "contexts": []string{f.tab}}, nil); err != nil {
		return err
	}
	return f.call(ctx, "script.addPreloadScript", object{"functionDeclaration": reportViolations}, nil)
}

func (e *events) recordBiDi(method string, params json.RawMessage) {
	var event struct {
		Level, Text string
		Request     struct{ URL string }
		Response    struct{ Status int }
	}
	err := json.Unmarshal(params, &event)
	e.Lock()
	defer e.Unlock()
	switch {
	case err != nil:
		e.problems = append(e.problems, method+": "+err.Error())
	case method == "network.beforeRequestSent":
		e.requests = append(e.requests, event.Request.URL)
	case event.Level == "error":
		e.problems = append(e.problems, event.Text)
	case event.Response.Status >= 400 && !strings.HasSuffix(event.Request.URL, "/favicon.ico"):
		e.problems = append(e.problems, fmt.Sprint(event.Response.Status, " ", event.Request.URL))
	}
}

// evaluate decodes the value of a script into result.
func (f *firefox) evaluate(ctx context.Context, script string, result any) error {
	quoted, _ := json.Marshal(script) // any text can be
	asJSON := fmt.Sprintf(`Promise.resolve((0, eval)(%s)).then((value) => JSON.stringify(value) ?? "null")`, quoted)
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	params := object{"expression": asJSON, "awaitPromise": true, "target": object{"context": f.tab}}
	if err := f.call(ctx, "script.evaluate", params, &answer); err != nil {
		return err
	}
	if answer.ExceptionDetails != nil {
		return errors.New(answer.ExceptionDetails.Text)
	}
	return json.Unmarshal([]byte(answer.Result.Value), result)
}

func (f *firefox) navigate(ctx context.Context, address string) error {
	return f.call(ctx, "browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) resize(ctx context.Context, width, height int64) error {
	size := object{"width": width, "height": height}
	return f.call(ctx, "browsingContext.setViewport", object{"context": f.tab, "viewport": size}, nil)
}

// findMiddle brings an element into view, and gives the middle of its first box. It throws until there is one.
const findMiddle = `{
	const element = document.querySelector(%s);
	element.scrollIntoView({ behavior: "instant", block: "center", inline: "center" });
	const box = element.getClientRects()[0];
	[Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
}`

func (f *firefox) click(ctx context.Context, selector string) error {
	quoted, _ := json.Marshal(selector) // any text can be
	var middle [2]int
	isVisible := func() bool { return f.evaluate(ctx, fmt.Sprintf(findMiddle, quoted), &middle) == nil }
	if err := poll(ctx, isVisible); err != nil {
		return err
	}
	return f.perform(ctx, "pointer", []object{
		{"type": "pointerMove", "x": middle[0], "y": middle[1]},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	})
}

// webDriverKeys turns the keys of chromedp/kb into those of WebDriver.
var webDriverKeys = strings.NewReplacer(
	kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue006", kb.Escape, "\ue00c",
	kb.End, "\ue010", kb.Home, "\ue011", kb.ArrowUp, "\ue013", kb.ArrowDown, "\ue015",
)

func (f *firefox) press(ctx context.Context, keys string) error {
	var actions []object
	for _, key := range strings.Split(webDriverKeys.Replace(keys), "") {
		actions = append(actions, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	return f.perform(ctx, "key", actions)
}

func (f *firefox) perform(ctx context.Context, device string, actions []object) error {
	source := object{"type": device, "id": device, "actions": actions}
	return f.call(ctx, "input.performActions", object{"context": f.tab, "actions": []object{source}}, nil)
}
