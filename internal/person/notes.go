package person

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"abrowse/browser"
)

const (
	maxNotes      = 100
	maxNoteLength = 2000
)

// A Note is a change that a person wants. Text is theirs; the rest comes from the page.
type Note struct {
	Number   int       `json:"number"`
	At       time.Time `json:"at"`
	Text     string    `json:"text"`
	Ref      string    `json:"ref"`
	Role     string    `json:"role"`
	Name     string    `json:"name"`
	Selector string    `json:"selector"`
	// Framed is set if the selector holds only inside a frame from another site.
	Framed bool   `json:"framed,omitzero"`
	URL    string `json:"url"`
	Read   bool   `json:"read"`
}

// Notes are one session's. The zero value has none. They are safe for concurrent use.
type Notes struct {
	mu    sync.Mutex
	notes []Note
	last  int
	// announced is the newest number of which the agent has been told.
	announced int
	added     chan struct{}
}

// Add makes room by forgetting a note that has been read, and never one that has not.
func (n *Notes) Add(about browser.Pointed, text string) error {
	if text = strings.TrimSpace(text); text == "" || utf8.RuneCountInString(text) > maxNoteLength {
		return fmt.Errorf("a note takes from 1 to %d characters", maxNoteLength)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.notes) == maxNotes {
		if !n.notes[0].Read {
			return errors.New("the agent has yet to read the earlier notes, and there is no room for more")
		}
		n.notes = slices.Delete(n.notes, 0, 1)
	}
	n.last++
	n.notes = append(n.notes, Note{
		Number: n.last, At: time.Now(), Text: text, Ref: about.Element.Ref, Role: about.Element.Role, Name: about.Element.Name,
		Selector: about.Selector, Framed: about.Framed, URL: about.Page.URL,
	})
	if n.added != nil {
		close(n.added)
		n.added = nil
	}
	return nil
}

// Remove takes a note back.
func (n *Notes) Remove(number int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.notes = slices.DeleteFunc(n.notes, func(note Note) bool { return note.Number == number })
}

// All returns the notes, and marks none as read.
func (n *Notes) All() []Note {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.notes)
}

// Read returns the unread notes, or all, as they were before it marked them.
func (n *Notes) Read(all bool) (notes []Note) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for i, note := range n.notes {
		if all || !note.Read {
			notes = append(notes, note)
		}
		n.notes[i].Read = true
	}
	n.announced = n.last
	return notes
}

// TakeNews counts the notes of which the agent has not been told yet.
func (n *Notes) TakeNews() (count int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, note := range n.notes {
		if note.Number > n.announced {
			count++
		}
	}
	n.announced = n.last
	return count
}

// AwaitUnread returns once there is an unread note, or ctx ends.
func (n *Notes) AwaitUnread(ctx context.Context) {
	n.mu.Lock()
	if n.added == nil {
		n.added = make(chan struct{})
	}
	added, unread := n.added, slices.ContainsFunc(n.notes, func(note Note) bool { return !note.Read })
	n.mu.Unlock()
	if !unread {
		_ = await(ctx, added)
	}
}
