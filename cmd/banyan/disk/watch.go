package disk

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime gathers the notifications of a burst of writes into one reading.
	settleTime = 100 * time.Millisecond
	// All files are also listed now and then, as notifications fail in silence under WSL and on network drives.
	// That takes at most one part in so many of the time.
	sweepShare      = 300
	leastSweepPause = 10 * time.Second
	// Once notifications are known to fail, the listing is all there is.
	pollShare      = 125
	leastPollPause = 2 * time.Second
)

// watcher keeps a loader up to date.
type watcher struct {
	*Loader
	update func(read func() bool)

	notifier *fsnotify.Watcher // nil if the system gives none
	watched  map[string]bool
	polling  bool

	written   map[string]bool // files that were written to since they were last read
	mustList  bool            // something was made, removed or renamed
	sweepTime time.Duration   // how long a listing takes that finds nothing new
}

// Watch reads the paths, and then whatever changes, until ctx ends. It passes each reading to update, which
// must run it at a time when nothing else uses the library. The reading reports whether anything had changed.
func (l *Loader) Watch(ctx context.Context, update func(read func() bool)) {
	w := watcher{Loader: l, update: update, watched: map[string]bool{}, written: map[string]bool{}, polling: true}
	var events <-chan fsnotify.Event
	var failures <-chan error
	if notifier, err := fsnotify.NewWatcher(); err == nil {
		defer notifier.Close()
		w.notifier = notifier
		w.polling = false
		events = notifier.Events
		failures = notifier.Errors
	}
	w.list(ctx)
	sweep := time.NewTimer(w.sweepPause())
	var settled <-chan time.Time
	for {
		if settled == nil && (w.mustList || len(w.written) > 0) {
			settled = time.After(max(settleTime, 2*w.sweepTime))
		}
		select {
		case event := <-events:
			w.note(event)
		case <-failures: // the queue overflowed, so some notifications are lost
			w.mustList = true
		case <-l.pipeGrew:
			w.mustList = true
		case <-settled:
			settled = nil
			w.catchUp(ctx)
		case <-sweep.C:
			expected := settled != nil || w.awaitsClient
			changed := w.list(ctx)
			w.polling = w.polling || changed && !expected
			sweep.Reset(w.sweepPause())
		case <-ctx.Done():
			return
		}
	}
}

func (w *watcher) sweepPause() time.Duration {
	if w.polling || w.awaitsClient {
		return max(leastPollPause, pollShare*w.sweepTime)
	}
	return max(leastSweepPause, sweepShare*w.sweepTime)
}

func (w *watcher) note(event fsnotify.Event) {
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		delete(w.watched, event.Name)
	}
	_, isRead := w.listed[event.Name]
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		w.mustList = true
	} else if isRead {
		w.written[event.Name] = true
	}
}

func (w *watcher) catchUp(ctx context.Context) {
	if w.mustList {
		w.list(ctx)
		return
	}
	w.update(func() bool {
		changed := false
		for id := range w.written {
			added := w.addIfChanged(ctx, w.listed[id])
			changed = changed || added
		}
		return changed
	})
	clear(w.written)
}

// list reads every file that has changed, and watches each folder that is new.
func (w *watcher) list(ctx context.Context) (changed bool) {
	w.mustList = false
	clear(w.written)
	w.update(func() bool {
		began := time.Now()
		changed, _ = w.Read(ctx) // its only error is that ctx has ended
		if !changed {
			w.sweepTime = time.Since(began)
		}
		return changed
	})
	for folder := range w.watched {
		if !w.folders[folder] { // such as all that lay below a folder that was renamed
			delete(w.watched, folder)
			_ = w.notifier.Remove(folder) // the system may have dropped the watch already
		}
	}
	for folder := range w.folders {
		if w.notifier == nil || w.watched[folder] {
			continue
		}
		w.watched[folder] = true
		w.mustList = true // something may have been written there before the watch began
		if err := w.notifier.Add(folder); err != nil {
			w.polling = true // such as past the system's limit on watches
		}
	}
	return changed
}
