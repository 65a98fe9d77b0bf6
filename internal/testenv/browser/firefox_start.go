package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/recount/recount/internal/testenv"
)

// OpenFirefox is Open for Firefox. Such a page cannot print, change its medium or turn JavaScript off.
func OpenFirefox(t testing.TB) *Page {
	t.Helper()
	address := startFirefox(t, testenv.Tool(t, "firefox-esr", "firefox"))
	socket, err := websocket.Dial(address+"/session", "", bidiOrigin)
	if err != nil {
		t.Fatalf("connecting to Firefox: %v", err)
	}
	p := &Page{t: t, ctx: context.Background(), log: &events{}}
	p.firefox = &firefox{bidi: bidi{socket: socket, onEvent: p.log.recordBiDi}}
	t.Cleanup(func() { _ = socket.Close() })
	p.step("starting Firefox", p.firefox.begin)
	p.Viewport(1280, 900)
	return p
}

// startFirefox returns the address at which Firefox takes commands.
func startFirefox(t testing.TB, program string) string {
	t.Helper()
	// Not t.TempDir, which fails the test if one of Firefox's processes is still writing when it is removed.
	home, err := os.MkdirTemp("", "firefox")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	if err := os.WriteFile(filepath.Join(home, "user.js"), preferences(t), 0o644); err != nil {
		t.Fatal(err)
	}

	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", home,
		"--remote-debugging-port", "0", "--remote-allow-origins", bidiOrigin, "about:blank")
	cmd.Env = append(os.Environ(), "HOME="+home, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatalf("starting Firefox: %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})

	giveUp := time.AfterFunc(2*Patience, func() { _ = cmd.Process.Kill() })
	defer giveUp.Stop()
	address, err := findAddress(stderr)
	if err != nil {
		t.Fatalf("starting Firefox: %v", err)
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	return address
}

func findAddress(log io.Reader) (string, error) {
	said := "it ended without listening, and said:"
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		if _, address, found := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); found {
			return address, nil
		}
		said += "\n" + lines.Text()
	}
	return "", errors.New(said)
}

// preferences keep Firefox from calling any host. It looks up no names, and whatever it still asks for, other than from
// loopback, goes to a proxy that refuses.
func preferences(t testing.TB) []byte {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	proxyAddress := proxy.Listener.Addr().(*net.TCPAddr)

	var script []byte
	for name, value := range (object{
		"network.proxy.type":                           1, // as set here
		"network.proxy.http":                           proxyAddress.IP,
		"network.proxy.http_port":                      proxyAddress.Port,
		"network.proxy.ssl":                            proxyAddress.IP,
		"network.proxy.ssl_port":                       proxyAddress.Port,
		"network.proxy.allow_bypass":                   false,
		"network.proxy.failover_direct":                false,
		"network.dns.disabled":                         true,
		"network.trr.mode":                             5, // no DNS over HTTPS
		"network.captive-portal-service.enabled":       false,
		"network.connectivity-service.enabled":         false,
		"services.settings.server":                     "data:,#remote-settings-dummy/v1",
		"app.normandy.enabled":                         false,
		"browser.newtabpage.enabled":                   false,
		"browser.region.network.url":                   "",
		"datareporting.policy.dataSubmissionEnabled":   false,
		"dom.push.connection.enabled":                  false,
		"extensions.update.enabled":                    false,
		"media.gmp-manager.updateEnabled":              false,
		"toolkit.telemetry.shutdownPingSender.enabled": false,

		// Each process more takes time to start, and a headless Firefox needs none of these.
		"dom.ipc.processPrelaunch.enabled": false,
		"fission.autostart":                false,
	}) {
		literal, _ := json.Marshal(value) // all are plain values
		script = fmt.Appendf(script, "user_pref(%q, %s);\n", name, literal)
	}
	return script
}
