package stream

import "sync"

// InOrder works on tasks in parallel, and finishes them in order on the calling thread until finish returns false.
// Only a few tasks are in hand at a time, and nothing is still running when it returns.
func InOrder[T any](threads int, next func() (T, bool), work func(thread int, task T), finish func(T) bool) {
	type ticket struct {
		task T
		done chan struct{}
	}
	toWork := make(chan ticket, 2*threads)
	toFinish := make(chan ticket, 2*threads)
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
