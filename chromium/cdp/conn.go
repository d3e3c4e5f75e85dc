// Package cdp is a connection that speaks the Chrome DevTools Protocol, in
// cdproto's types. It touches only the transport that it is given.
package cdp

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Transport carries whole messages. One goroutine reads and one writes.
type Transport interface {
	// Read returns a message that stays valid until the next Read.
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// The errors of a call that can get no answer any more.
var (
	ErrClosed   = errors.New("the connection to the browser is closed")
	ErrDetached = errors.New("the target is detached")
)

// An Error is the browser's refusal of a command.
type Error struct {
	Method  string `json:"-"`
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Method + ": " + e.Message }

// Half an emoji in a title must not fail a whole reply.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

type request struct {
	ID        int64  `json:"id"`
	SessionID string `json:"sessionId,omitempty"`
	Method    string `json:"method"`
	Params    any    `json:"params,omitzero"`
}

type message struct {
	ID        int64          `json:"id"`
	SessionID string         `json:"sessionId"`
	Method    string         `json:"method"`
	Params    jsontext.Value `json:"params"`
	Result    jsontext.Value `json:"result"`
	Error     *Error         `json:"error"`
	// arrival counts the messages that came before it.
	arrival int64
}

// A Conn is one connection to a browser.
type Conn struct {
	transport Transport
	wake      chan struct{}

	mu       sync.Mutex
	lastID   int64
	outbox   [][]byte
	waiting  map[int64]*call
	sessions map[string]*Session
	closed   bool
	browser  *Session
}

// New starts to serve a transport.
func New(transport Transport) *Conn {
	c := &Conn{transport: transport, wake: make(chan struct{}, 1), waiting: map[int64]*call{}, sessions: map[string]*Session{}}
	c.browser = c.Session("")
	go c.read()
	go c.write()
	return c
}

// Browser is the session of the browser itself. It ends with the connection.
func (c *Conn) Browser() *Session { return c.browser }

// Session returns the session with the id, as Target.attachedToTarget gives it.
func (c *Conn) Session(id string) *Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.sessions[id]
	if s == nil {
		s = &Session{conn: c, id: id, done: make(chan struct{}), handlers: map[string][]*handler{}}
		if c.closed {
			s.end(ErrClosed)
		} else {
			c.sessions[id] = s
		}
	}
	return s
}

// Close fails every call that is waiting, and all that follow.
func (c *Conn) Close() error {
	c.mu.Lock()
	sessions := c.sessions
	c.sessions, c.closed = nil, true
	c.mu.Unlock()
	for _, s := range sessions {
		s.end(ErrClosed)
	}
	return c.transport.Close()
}

// send never blocks, so that an event handler may call it and a stalled browser holds up no caller.
func (c *Conn) send(s *Session, method string, params any, wantsAnswer bool) *call {
	pending := &call{session: s, method: method, answer: make(chan message, 1)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	pending.id = c.lastID
	encoded, err := json.Marshal(request{pending.id, s.id, method, params}, lenient)
	if err != nil {
		pending.answer <- message{Error: &Error{Message: fmt.Sprint("cannot encode the parameters: ", err)}}
	}
	if err != nil || c.closed {
		return pending
	}
	if wantsAnswer {
		c.waiting[pending.id] = pending
	}
	c.outbox = append(c.outbox, encoded)
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return pending
}

func (c *Conn) forget(id int64) *call {
	c.mu.Lock()
	defer c.mu.Unlock()
	pending := c.waiting[id]
	delete(c.waiting, id)
	return pending
}

func (c *Conn) write() {
	for {
		select {
		case <-c.browser.done:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		for _, encoded := range batch {
			if c.transport.Write(encoded) != nil {
				_ = c.Close()
				return
			}
		}
	}
}

func (c *Conn) read() {
	for arrival := int64(1); ; arrival++ {
		raw, err := c.transport.Read()
		if err != nil {
			_ = c.Close()
			return
		}
		var m message
		if json.Unmarshal(raw, &m, lenient) != nil {
			// Its id may have been read, and that call must not wait for ever.
			m = message{ID: m.ID, Error: &Error{Message: "the answer is not valid"}}
		}
		if m.Method != "" {
			c.dispatch(m)
		} else if pending := c.forget(m.ID); pending != nil {
			m.arrival = arrival
			pending.answer <- m
		}
	}
}

func (c *Conn) dispatch(event message) {
	c.mu.Lock()
	s := c.sessions[event.SessionID]
	c.mu.Unlock()
	if s == nil {
		return
	}
	s.dispatch(event.Method, event.Params)
	if event.Method == "Target.detachedFromTarget" {
		var detached message
		if json.Unmarshal(event.Params, &detached, lenient) == nil && detached.SessionID != "" {
			c.Session(detached.SessionID).Detach()
		}
	}
}
