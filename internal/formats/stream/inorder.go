package stream

import (
	"runtime"
	"sync"
)

// InOrder works on tasks in parallel, and finishes them in order on the calling thread until finish returns false.
// At most so many tasks are started ahead of the one that is next to finish. Nothing is still running when it returns.
func InOrder[T any](threads, ahead int, next func() (T, bool), work func(thread int, task T), finish func(T) bool) {
	type ticket struct {
		task T
		done chan struct{}
	}
	toWork := make(chan ticket, ahead)
	toFinish := make(chan ticket, ahead)
	stop := make(chan struct{})

	var running sync.WaitGroup
	running.Go(func() {
		defer close(toWork)
		defer close(toFinish)
		for task, ok := next(); ok; task, ok = next() {
			t := ticket{task: task, done: make(chan struct{})}
			select {
			case toFinish <- t:
				toWork <- t
			case <-stop:
				return
			}
		}
	})
	for thread := range threads {
		running.Go(func() {
			for t := range toWork {
				work(thread, t.task)
				close(t.done)
				runtime.Gosched() // or finished tasks, and their memory, pile up while every core is at work
			}
		})
	}

	for t := range toFinish {
		<-t.done
		goOn := finish(t.task)
		if !goOn {
			break
		}
	}
	close(stop)
	running.Wait()
}
