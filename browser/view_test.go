package browser_test

import (
	"testing"

	"abrowse/internal/browsertest"
)

func TestAViewCanBeReadWhileACallRuns(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<title>Order</title><button onclick="confirm('Sure?')">Send</button>`)
	clicked := make(chan error, 1)
	go func() {
		_, err := p.click(at("button"))
		clicked <- err
	}()
	browsertest.Eventually(t, "the click", func() bool { return p.View().Dialog() != nil || len(clicked) > 0 })
	if err := <-clicked; err != nil {
		t.Fatal(err)
	}
	shown, err := p.View().Page(p.Context())
	if dialog := p.View().Dialog(); err != nil || shown.Title != "Order" || dialog == nil || dialog.Message != "Sure?" {
		t.Errorf("the view has %+v and %+v (%v)", shown, dialog, err)
	}
}
