package cdp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"abrowse/chromium/cdp"
)

type text struct {
	Text string `json:"text"`
}

var (
	echo  = proto.Command[text, text]{Method: "Test.echo"}
	noted = proto.Event[text]{Method: "Test.noted"}
)

// A fakeBrowser is a transport whose other end the test plays, faults and all.
type fakeBrowser struct {
	commands, messages chan []byte
	broken             chan struct{}
	writeErr           error
}

func connect() (*cdp.Conn, *fakeBrowser) {
	b := &fakeBrowser{commands: make(chan []byte), messages: make(chan []byte), broken: make(chan struct{})}
	return cdp.New(b), b
}

func (b *fakeBrowser) Read() ([]byte, error) {
	select {
	case message := <-b.messages:
		return message, nil
	case <-b.broken:
		return nil, io.ErrUnexpectedEOF
	}
}

func (b *fakeBrowser) Write(command []byte) error {
	if b.writeErr != nil {
		return b.writeErr
	}
	select {
	case b.commands <- command:
	case <-b.broken:
	}
	return nil
}

func (b *fakeBrowser) Close() error { return nil }

func (b *fakeBrowser) say(format string, args ...any) {
	b.messages <- fmt.Appendf(nil, format, args...)
}

// take returns the id of the next command.
func (b *fakeBrowser) take() int {
	var command struct {
		ID int `json:"id"`
	}
	_ = json.Unmarshal(<-b.commands, &command)
	return command.ID
}

func TestAnswersFindTheirCallsInAnyOrder(t *testing.T) {
	noise := []string{``, `{`, `[]`, `null`, `{"id":"x"}`, `{"id":999,"result":{}}`, `{"method":"Test.unknown"}`, `{"method":"Test.noted","sessionId":"none"}`}
	rapid.Check(t, func(t *rapid.T) {
		conn, b := connect()
		defer close(b.broken)
		waits := map[int]func(context.Context) (text, error){}
		var ids []int
		for range rapid.IntRange(1, 8).Draw(t, "calls") {
			wait := cdp.Begin(conn.Browser(), echo, text{}).Wait
			ids = append(ids, b.take())
			waits[ids[len(ids)-1]] = wait
		}
		for _, id := range rapid.Permutation(ids).Draw(t, "order") {
			b.say("%s", rapid.SampledFrom(noise).Draw(t, "noise"))
			b.say(`{"id":%d,"result":{"text":"%[1]d"}}`, id)
			b.say(`{"id":%d,"result":{"text":"again"}}`, id)
		}
		for id, wait := range waits {
			if got, err := wait(t.Context()); got.Text != fmt.Sprint(id) {
				t.Fatalf("call %d got %q (%v)", id, got.Text, err)
			}
		}
	})
}

func TestFaultsEndACall(t *testing.T) {
	for name, fault := range map[string]struct {
		inject func(b *fakeBrowser, id int)
		want   string
	}{
		"refusal":       {func(b *fakeBrowser, id int) { b.say(`{"id":%d,"error":{"code":-32000,"message":"No"}}`, id) }, "Test.echo: No"},
		"wrong type":    {func(b *fakeBrowser, id int) { b.say(`{"id":%d,"result":{"text":1}}`, id) }, "unmarshal"},
		"garbled error": {func(b *fakeBrowser, id int) { b.say(`{"id":%d,"error":"No"}`, id) }, "not valid"},
		"broken pipe":   {func(b *fakeBrowser, _ int) { close(b.broken) }, cdp.ErrClosed.Error()},
		"parent detached": {func(b *fakeBrowser, _ int) {
			b.say(`{"method":"Target.detachedFromTarget","params":{"sessionId":"page"}}`)
		}, cdp.ErrDetached.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			conn, b := connect()
			defer conn.Close()
			wait := cdp.Begin(conn.Browser().Child("page").Child("frame"), echo, text{}).Wait
			fault.inject(b, b.take())
			if _, err := wait(t.Context()); err == nil || !strings.Contains(err.Error(), fault.want) {
				t.Errorf("got %v, want %q", err, fault.want)
			}
		})
	}
}

func TestFailedWriteEndsEverySession(t *testing.T) {
	conn, b := connect()
	defer close(b.broken)
	b.writeErr = io.ErrClosedPipe
	page := conn.Session("page")
	for _, session := range []*cdp.Session{conn.Browser(), page, cdp.Closed()} {
		if _, err := cdp.Call(t.Context(), session, echo, text{}); !errors.Is(err, cdp.ErrClosed) {
			t.Errorf("session %q got %v", session.ID(), err)
		}
	}
	if err := conn.Session("later").Err(); !errors.Is(err, cdp.ErrClosed) {
		t.Errorf("a later session has %v", err)
	}
}

func TestStalledBrowserHoldsUpNoCaller(t *testing.T) {
	conn, b := connect()
	defer close(b.broken)
	ctx, cancel := context.WithCancelCause(t.Context())
	cause := errors.New("a dialog opened")
	cancel(cause)
	for range 100 {
		if _, err := cdp.Call(ctx, conn.Browser(), echo, text{}); !errors.Is(err, cause) {
			t.Fatal(err)
		}
	}
	// The answers come after all, and are not taken for the next call's.
	for range 100 {
		b.say(`{"id":%d,"result":{"text":"late"}}`, b.take())
	}
	wait := cdp.Begin(conn.Browser(), echo, text{}).Wait
	b.say(`{"id":%d,"result":{"text":"own"}}`, b.take())
	if got, err := wait(t.Context()); got.Text != "own" {
		t.Errorf("got %q (%v)", got.Text, err)
	}
}

func TestAnswerJustBeforeTheEndCounts(t *testing.T) {
	conn, b := connect()
	wait := cdp.Begin(conn.Browser(), echo, text{}).Wait
	b.say(`{"id":%d,"result":{"text":"half \ud83d"}}`, b.take())
	close(b.broken)
	<-conn.Browser().Done()
	if got, err := wait(t.Context()); got.Text != "half \uFFFD" {
		t.Errorf("got %q (%v)", got.Text, err)
	}
}

func TestEventsComeInOrderAndBeforeLaterAnswers(t *testing.T) {
	conn, b := connect()
	defer close(b.broken)
	page := conn.Session("page")
	var seen string
	stop := cdp.On(page, noted, func(event text) { seen += event.Text })
	// Nobody reads this one, which must not stop the others.
	_, cancel := page.Subscribe("Test.flood")
	defer cancel()
	exchange := func(events ...string) {
		var batch cdp.Batch
		cdp.Queue(&batch, page, echo, text{})
		id := b.take()
		for _, event := range events {
			b.say(`{"method":"Test.noted","sessionId":%s}`, event)
		}
		b.say(`{"id":%d,"result":{}}`, id)
		if err := batch.Wait(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	for range 5000 {
		b.say(`{"method":"Test.flood","sessionId":"page","params":{}}`)
	}
	exchange(`"page","params":{"text":"a"}`, `"other","params":{"text":"x"}`, `"page","params":{"text":1}`, `"page","params":{"text":"b"}`)
	stop()
	if exchange(`"page","params":{"text":"y"}`); seen != "ab" {
		t.Errorf("saw %q", seen)
	}
}

func TestBatchSendsAllAndGivesTheFirstError(t *testing.T) {
	conn, b := connect()
	defer close(b.broken)
	var batch cdp.Batch
	cdp.Queue(&batch, conn.Browser(), echo, text{})
	cdp.Queue(&batch, conn.Browser(), echo, text{})
	cdp.Queue(&batch, conn.Browser(), proto.Command[chan int, text]{Method: "Test.unencodable"}, make(chan int))
	first, second := b.take(), b.take()
	b.say(`{"id":%d,"error":{"message":"second"}}`, second)
	b.say(`{"id":%d,"result":{}}`, first)
	if err := batch.Wait(t.Context()); err == nil || err.Error() != "Test.echo: second" {
		t.Errorf("got %v", err)
	}
}
