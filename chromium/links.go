package chromium

import (
	"context"
	"sync"

	protobrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"

	"abrowse/chromium/cdp"
)

// A route is one way to a running browser.
type route struct {
	// name is the same for all routes to one browser on this machine, and holds no token. A service has none.
	name string
	dial func(context.Context) (cdp.Transport, error)
}

func (e Endpoint) route() route {
	if e.IsLocal() {
		return route{e.String(), e.dial}
	}
	return route{dial: e.dial}
}

// links share one connection among all the sessions in a browser, so that the person is asked once.
type links struct {
	mu     sync.Mutex
	byName map[string]*link
}

// A link is a connection with the count of its users.
type link struct {
	name   string
	users  int
	cancel context.CancelFunc
	// conn or err is set when ready is closed.
	ready chan struct{}
	conn  *cdp.Conn
	err   error
}

func (l *link) root() *cdp.Session { return l.conn.Browser() }

func (l *link) isLocal() bool { return l.name != "" }

func (l *link) hasFailed() bool {
	select {
	case <-l.ready:
		return l.err != nil || l.root().Err() != nil
	default:
		return false
	}
}

func (all *links) join(ctx context.Context, way route) (*link, error) {
	all.mu.Lock()
	l := all.byName[way.name]
	if l == nil || !l.isLocal() || l.hasFailed() {
		l = newLink(way)
		if all.byName == nil {
			all.byName = map[string]*link{}
		}
		all.byName[way.name] = l
	}
	l.users++
	all.mu.Unlock()

	var err error
	select {
	case <-l.ready:
		err = l.err
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		all.leave(l)
		return nil, err
	}
	return l, nil
}

// newLink does not stop with its first caller, because others may come to wait for it.
func newLink(way route) *link {
	ctx, cancel := context.WithCancel(context.Background())
	l := &link{name: way.name, cancel: cancel, ready: make(chan struct{})}
	go func() {
		defer close(l.ready)
		var transport cdp.Transport
		if transport, l.err = way.dial(ctx); l.err != nil {
			return
		}
		l.conn = cdp.New(transport)
		// Attaching to every page, as in a launched browser, would pause the person's new tabs and wait for their hung ones.
		cdp.Post(l.root(), target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true, Filter: target.Filter{{Type: "page"}}})
		// The setting is the whole profile's, so the person's downloads must go on as before.
		cdp.Post(l.root(), protobrowser.SetDownloadBehavior, protobrowser.SetDownloadBehaviorParams{Behavior: "default", EventsEnabled: new(true)})
	}()
	return l
}

func (all *links) leave(l *link) {
	all.mu.Lock()
	l.users--
	last := l.users == 0
	if last && all.byName[l.name] == l {
		delete(all.byName, l.name)
	}
	all.mu.Unlock()
	if !last {
		return
	}
	l.cancel()
	if <-l.ready; l.conn != nil {
		_ = l.conn.Close()
	}
}
