// Package faulty serves a folder on loopback for tests, and can fail to deliver one of its files.
package faulty

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Fault answers a request for a file that has some content.
type Fault func(w http.ResponseWriter, r *http.Request, content []byte)

// Faults are the ways in which a download fails at once, by name.
var Faults = map[string]Fault{
	"not found": func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(http.StatusNotFound) },
	"refused":   func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(http.StatusBadGateway) },
	"dropped":   func(http.ResponseWriter, *http.Request, []byte) { panic(http.ErrAbortHandler) },
	"cut off": func(w http.ResponseWriter, _ *http.Request, content []byte) {
		w.Header().Set("Content-Length", strconv.Itoa(len(content)))
		sendStart(w, content)
	},
	"cut off unannounced": func(w http.ResponseWriter, _ *http.Request, content []byte) { sendStart(w, content) },
	"a sign-in page": func(w http.ResponseWriter, _ *http.Request, _ []byte) {
		_, _ = io.WriteString(w, "<!DOCTYPE html><html><body>Sign in to this network.</body></html>")
	},
}

// Hang sends the start of a file, and then nothing until the client gives up.
func Hang(w http.ResponseWriter, r *http.Request, content []byte) {
	sendStart(w, content)
	<-r.Context().Done()
}

// sendStart stops within the last line of a file.
func sendStart(w http.ResponseWriter, content []byte) {
	const bytesWithheld = 12
	_, _ = w.Write(content[:len(content)-bytesWithheld])
	_ = http.NewResponseController(w).Flush()
}

// Server serves a folder at URL, which ends in a slash.
type Server struct {
	URL string

	mu     sync.Mutex
	suffix string
	fault  Fault
}

// Serve starts a server that delivers every file, until Break is called.
func Serve(t testing.TB, dir string) *Server {
	t.Helper()
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := r.URL.Path
		if strings.HasSuffix(path, "/") {
			path += "index.html"
		}
		file := filepath.Join(dir, filepath.FromSlash(path))
		content, err := os.ReadFile(file)
		if fault := s.faultFor(path); fault != nil && err == nil {
			fault(w, r, content)
		} else {
			http.ServeFile(w, r, file)
		}
	}))
	t.Cleanup(server.Close)
	t.Cleanup(server.CloseClientConnections)
	s.URL = server.URL + "/"
	return s
}

// Break has a fault answer for the files whose paths end in suffix, in place of any earlier one. Nil mends the server.
func (s *Server) Break(suffix string, fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.suffix = suffix
	s.fault = fault
}

func (s *Server) faultFor(path string) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !strings.HasSuffix(path, s.suffix) {
		return nil
	}
	return s.fault
}
