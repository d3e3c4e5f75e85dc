package command

import (
	"context"
	"fmt"
	"strings"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/person"
	"abrowse/internal/session"
)

// Notes is the input of notes.
type Notes struct {
	All  bool `json:"all,omitzero" help:"Also those that were read before."`
	Wait bool `json:"wait,omitzero" help:"If there is no new note, wait for one, up to the timeout."`
}

type notesData struct {
	Notes []person.Note `json:"notes"`
}

func init() {
	declare(Spec{Name: "notes", Group: GroupWatch, Effect: Reads, Summary: "Read the notes that a person has left on elements in the live view.", Example: "notes"},
		func(ctx context.Context, c *Call, in Notes) (Result, error) {
			left := session.State[person.Notes](c.Session)
			if in.Wait {
				ctx, cancel := context.WithTimeout(ctx, c.Request.Options.Patience())
				defer cancel()
				left.AwaitUnread(ctx)
			}
			notes := left.Read(in.All)
			if len(notes) == 0 {
				return Result{Said: "There is no new note.", Data: notesData{}}, nil
			}
			wishes, elements := spellNotes(notes)
			return Result{Said: wishes, PageText: elements, Data: notesData{notes}}, nil
		})
}

// spellNotes keeps the person's words, which a model should follow, apart from the page's.
func spellNotes(notes []person.Note) (wishes, elements string) {
	wishes = "The person pointed at elements in the live view, and wrote:"
	for _, note := range notes {
		wishes += fmt.Sprintf("\nnote %d: %s", note.Number, strings.ReplaceAll(note.Text, "\n", "\n  "))
		selector := short(note.Selector, 500)
		if note.Framed {
			selector += " (in a frame from another site)"
		}
		elements = boundary.Lines(elements, fmt.Sprintf("note %d is about %s [ref=%s]\n  selector: %s\n  url: %s",
			note.Number, elementText(browser.Element{Role: note.Role, Name: note.Name}), note.Ref, selector, short(note.URL, 300)))
	}
	return wishes, elements
}

// withNews tells the agent, once, what a person has done in the live view.
func (c *Call) withNews(result Result) Result {
	var news []string
	if session.State[person.Control](c.Session).TakeNews() {
		news = append(news, "A person took over this session and has handed it back. The page and the tabs may have changed.")
	}
	left := session.State[person.Notes](c.Session)
	count := left.TakeNews()
	if c.Request.Format != boundary.Model {
		if count > 0 {
			news = append(news, "The person has left a note in the live view. Read it with `notes`.")
		}
		// A script may be reading the standard output.
		result.Warning = boundary.Lines(append([]string{result.Warning}, news...)...)
		return result
	}
	if count > 0 {
		// Not every model has a tool for notes.
		wishes, elements := spellNotes(left.Read(false))
		news, result.PageText = append(news, wishes), boundary.Lines(elements, result.PageText)
	}
	result.Notes = append(result.Notes, news...)
	return result
}
