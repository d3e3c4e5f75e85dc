package cdp

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Session is the connection to one target: the browser, a page or a frame.
type Session struct {
	conn *Conn
	id   string
	done chan struct{}

	mu       sync.Mutex
	err      error
	handlers map[string][]*handler
	children []*Session
}

var _ cdp.Session = (*Session)(nil)

type handler struct{ handle func(*arrivedEvent) }

// An arrivedEvent is decoded once for all the handlers that want the same type.
type arrivedEvent struct {
	raw     jsontext.Value
	decoded any
}

type call struct {
	session *Session
	id      int64
	method  string
	answer  chan message
	arrival int64
}

// subscriptionBuffer is how many events a slow subscriber may fall behind before it loses some.
const subscriptionBuffer = 4096

// Closed returns a session whose connection has ended.
func Closed() *Session {
	return (&Conn{closed: true}).Session("")
}

// ID is "" for the browser's own session.
func (s *Session) ID() string { return s.id }

// Done is closed when the target or the browser has gone.
func (s *Session) Done() <-chan struct{} { return s.done }

// Err returns ErrDetached or ErrClosed once the session is done.
func (s *Session) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// Child returns the session of a target that this one has attached. It ends with this one.
func (s *Session) Child(id string) *Session {
	child := s.conn.Session(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.children = append(slices.DeleteFunc(s.children, func(each *Session) bool { return each.Err() != nil }), child)
	return child
}

// Detach ends the session on this side.
func (s *Session) Detach() {
	s.conn.mu.Lock()
	delete(s.conn.sessions, s.id)
	s.conn.mu.Unlock()
	for _, child := range s.end(ErrDetached) {
		child.Detach()
	}
}

func (s *Session) end(reason error) (children []*Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		s.err = reason
		close(s.done)
	}
	children, s.children = s.children, nil
	return children
}

// Call sends a command and decodes its answer into result.
func (s *Session) Call(ctx context.Context, method string, params, result any) error {
	return s.conn.send(s, method, params, true).wait(ctx, result)
}

func (c *call) wait(ctx context.Context, result any) error {
	defer c.session.conn.forget(c.id)
	var answer message
	var cause error
	select {
	case answer = <-c.answer:
	case <-ctx.Done():
		cause = context.Cause(ctx)
	case <-c.session.done:
		cause = c.session.Err()
	}
	if cause != nil {
		// An answer that came just before the end still counts.
		select {
		case answer = <-c.answer:
		default:
			return cause
		}
	}
	if c.arrival = answer.arrival; answer.Error != nil {
		answer.Error.Method = c.method
		return answer.Error
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Result, result, lenient)
}

// Subscribe delivers the events of a method until cancel is called.
func (s *Session) Subscribe(method string) (events <-chan jsontext.Value, cancel func()) {
	buffer := make(chan jsontext.Value, subscriptionBuffer)
	return buffer, s.handle(method, func(event *arrivedEvent) {
		select {
		case buffer <- event.raw:
		default:
		}
	})
}

func (s *Session) handle(method string, handle func(*arrivedEvent)) (stop func()) {
	added := &handler{handle}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[method] = append(s.handlers[method], added)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.handlers[method] = slices.DeleteFunc(slices.Clone(s.handlers[method]), func(h *handler) bool { return h == added })
	}
}

func (s *Session) dispatch(method string, raw jsontext.Value) {
	event := &arrivedEvent{raw: raw}
	s.mu.Lock()
	handlers := s.handlers[method]
	s.mu.Unlock()
	for _, h := range handlers {
		h.handle(event)
	}
}

// On calls handle for each event, in the order of arrival and before any later
// answer is delivered. It runs in the connection's read loop, so it must not wait.
// Handlers share what the event points to, and must not change it.
func On[E any](s *Session, event cdp.Event[E], handle func(E)) (stop func()) {
	return s.handle(event.Method, func(arrived *arrivedEvent) {
		decoded, ok := arrived.decoded.(*E)
		if !ok {
			if decoded = new(E); json.Unmarshal(arrived.raw, decoded, lenient) != nil {
				return
			}
			arrived.decoded = decoded
		}
		handle(*decoded)
	})
}

// Call runs a command and returns its result.
func Call[P, R any](ctx context.Context, s cdp.Session, command cdp.Command[P, R], params P) (R, error) {
	return cdp.Call(ctx, s, command, params)
}

// Post sends a command whose answer nobody needs.
func Post[P, R any](s *Session, command cdp.Command[P, R], params P) {
	s.conn.send(s, command.Method, params, false)
}

// A Pending is a command that has been sent.
type Pending[R any] struct{ call *call }

// Begin sends a command now. Wait must be called once.
func Begin[P, R any](s *Session, command cdp.Command[P, R], params P) Pending[R] {
	return Pending[R]{s.conn.send(s, command.Method, params, true)}
}

// Wait returns the command's result.
func (p Pending[R]) Wait(ctx context.Context) (result R, _ error) {
	err := p.call.wait(ctx, &result)
	return result, err
}

// CameAfter reports whether both commands were answered, and this one later. Both must have been waited for.
func (p Pending[R]) CameAfter(other Pending[R]) bool {
	return other.call.arrival > 0 && p.call.arrival > other.call.arrival
}

// A Batch is commands that are sent without waiting, so that all share one round trip.
type Batch struct{ calls []*call }

// Queue sends a command as part of a batch.
func Queue[P, R any](batch *Batch, s *Session, command cdp.Command[P, R], params P) {
	batch.calls = append(batch.calls, s.conn.send(s, command.Method, params, true))
}

// Wait returns the first error of the batch.
func (b *Batch) Wait(ctx context.Context) (first error) {
	for _, each := range b.calls {
		if err := each.wait(ctx, nil); first == nil {
			first = err
		}
	}
	return first
}
