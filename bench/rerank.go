package main

import (
	"context"
	_ "embed"
	"errors"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/testenv/browser"
)

//go:embed rerank.js
var rerankScript string

// rerankTimes is what rerankScript gives, in milliseconds.
type rerankTimes struct {
	Wait  float64 `json:"wait"`
	Stall float64 `json:"stall"`
}

// rerank times the large leaderboard in Chromium, from a reader's choice of tasks to the new ranks on the screen.
func (s *suite) rerank() ([]result, error) {
	if err := s.largeField().write(s.path("content"), fullBoard); err != nil {
		return nil, err
	}
	if _, err := s.buildAfresh("content")(); err != nil {
		return nil, err
	}
	server := httptest.NewServer(http.FileServer(http.Dir(s.path("content-public"))))
	defer server.Close()

	var stalls []time.Duration
	costs, err := s.inTurns(func() (cost, error) {
		times, err := s.rerankOnce(server.URL + "/" + address.Study(generatedSlug))
		stalls = append(stalls, milliseconds(times.Stall))
		return cost{wall: milliseconds(times.Wait)}, err
	})
	if err != nil {
		return nil, err
	}
	return []result{
		{
			work: "In Chromium, ranking that leaderboard again on chosen tasks",
			ours: costs[0],
			must: limits{time: time.Second},
			aim:  limits{time: 200 * time.Millisecond},
		},
		{
			work: "The longest that the page does not respond meanwhile",
			ours: cost{wall: median(stalls[1:])},
			must: limits{time: 200 * time.Millisecond},
			aim:  limits{time: 50 * time.Millisecond},
		},
	}, nil
}

// rerankOnce starts a browser of its own, so that no script has been compiled yet.
func (s *suite) rerankOnce(page string) (rerankTimes, error) {
	program, err := findChromium()
	if err != nil {
		return rerankTimes{}, err
	}
	ctx, cancel := context.WithTimeout(s.ctx, 2*browser.Patience)
	defer cancel()
	allocator, stop := chromedp.NewExecAllocator(ctx, browser.Options(program)...)
	defer stop()
	tab, closeTab := chromedp.NewContext(allocator)
	defer closeTab()

	if err := chromedp.Do(tab, chromedp.EmulateViewport(1280, 900)); err != nil {
		return rerankTimes{}, err
	}
	if _, err := chromedp.Run(tab, chromedp.Navigate(page)); err != nil {
		return rerankTimes{}, err
	}
	return chromedp.Run(tab, chromedp.Evaluate[rerankTimes](rerankScript, chromedp.EvalAwaitPromise))
}

func findChromium() (string, error) {
	for _, name := range browser.Programs {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("this needs Chromium on PATH")
}

func milliseconds(n float64) time.Duration { return time.Duration(n * float64(time.Millisecond)) }
