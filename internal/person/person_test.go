package person

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"abrowse/browser"
)

func TestATakeOverWaitsForAnActionAndStopsItsNextStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var control Control
		finish, taken := make(chan struct{}), make(chan func(), 1)
		var next error
		go func() {
			_ = control.Run(t.Context(), false, func(ctx context.Context) error {
				<-finish
				next = control.Run(ctx, false, func(context.Context) error { return nil })
				return nil
			})
		}()
		synctest.Wait()
		go func() {
			handBack, _ := control.TakeOver(t.Context())
			taken <- handBack
		}()
		if synctest.Wait(); len(taken) > 0 {
			t.Fatal("the person got the page in the middle of an action")
		}
		close(finish)
		handBack := <-taken
		if _, second := control.TakeOver(t.Context()); !errors.Is(next, ErrTakenOver) || !errors.Is(second, errHeld) {
			t.Errorf("the next step got %v, and a second person %v", next, second)
		}
		if handBack(); control.Held() || !control.TakeNews() || control.TakeNews() {
			t.Error("after the hand-back the agent should be free, and be told once")
		}
	})
}

func TestAnUnreadNoteIsNeverDropped(t *testing.T) {
	var notes Notes
	for range maxNotes {
		if err := notes.Add(browser.Pointed{}, "Bigger"); err != nil {
			t.Fatal(err)
		}
	}
	if notes.Add(browser.Pointed{}, "One more") == nil || len(notes.Read(false)) != maxNotes {
		t.Error("a full list of unread notes should refuse another")
	}
	if notes.Add(browser.Pointed{}, " ") == nil || notes.Add(browser.Pointed{}, strings.Repeat("x", maxNoteLength+1)) == nil {
		t.Error("an empty note and an endless one should be refused")
	}
	if err := notes.Add(browser.Pointed{}, "One more"); err != nil || len(notes.All()) != maxNotes || notes.TakeNews() != 1 {
		t.Errorf("a read note should make room (%v)", err)
	}
}
