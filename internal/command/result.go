package command

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/basic"
	"abrowse/internal/boundary"
)

// A Result is a handler's answer.
type Result struct {
	// Said and Notes are trusted: no word from a page may go into them.
	Said  string
	Notes []string
	// PageText is fenced.
	PageText string
	Warning  string
	// Data is a struct with agent-browser's field names, for --json.
	Data any
	// ModelData goes to a model's front end beside the text, and is not fenced.
	ModelData any
	// Outcome adds what followed from an action, to the text and to the data.
	Outcome *browser.Outcome
}

// outcomeData is what an action adds to its data.
type outcomeData struct {
	Own          jsontext.Value     `json:",inline"`
	Changes      *string            `json:"changes,omitzero"`
	Settled      bool               `json:"settled"`
	Pending      string             `json:"pending,omitzero"`
	NewPage      *browser.Page      `json:"newPage,omitzero"`
	Next         string             `json:"next,omitzero"`
	Reformatted  string             `json:"reformatted,omitzero"`
	DialogOpened bool               `json:"dialogOpened,omitzero"`
	Dialog       *browser.Dialog    `json:"dialog,omitzero"`
	Notices      []browser.Notice   `json:"notices,omitempty"`
	NewTabs      []browser.TabEntry `json:"newTabs,omitempty"`
	TabClosed    bool               `json:"tabClosed,omitzero"`
	Advice       []string           `json:"advice,omitempty"`
}

// acted is the result of a handler that made one call to the browser.
func acted(said string, data any, outcome browser.Outcome, err error) (Result, error) {
	return Result{Said: said, Data: data, Outcome: &outcome}, err
}

func (c *Call) draft(result Result) boundary.Draft {
	if c.Request.Confinement != nil {
		result.ModelData = c.aftermath(result.Outcome)
	}
	result = c.spelledOut(result)
	draft := boundary.Draft{Said: result.Said, Notes: result.Notes, PageText: result.PageText, Warning: result.Warning, Data: result.Data}
	if c.Request.Format == boundary.Model {
		draft.Data = result.ModelData
	}
	return draft
}

// spelledOut folds the outcome into the result's other fields.
func (c *Call) spelledOut(result Result) Result {
	outcome := result.Outcome
	if outcome == nil {
		return result
	}
	result.Outcome = nil
	result.PageText = boundary.Lines(result.PageText, outcomeText(*outcome))
	result.Notes = append(result.Notes, c.outcomeNotes(*outcome)...)
	if result.PageText == "" && !outcome.TabClosed && outcome.Settled() {
		result.Said += " Nothing on the page changed."
	}
	if c.Request.Format == boundary.JSON {
		result.Data = withOutcome(result.Data, *outcome)
		if outcome.Dialog != nil {
			result.Warning = boundary.Lines(result.Warning, "A dialog is blocking the page. "+c.Request.Phrases.AnswerDialog)
		}
	}
	return result
}

func withOutcome(own any, o browser.Outcome) outcomeData {
	data := outcomeData{
		Settled: o.Settled(), Pending: o.Pending, Next: o.Next, Reformatted: o.Reformatted,
		DialogOpened: o.Dialog != nil, Dialog: o.Dialog, Notices: o.Notices, NewTabs: o.NewTabs, TabClosed: o.TabClosed, Advice: o.Advice,
	}
	data.Own, _ = json.Marshal(own, jsontext.AllowInvalidUTF8(true))
	if _, holdsPage := own.(pageData); !holdsPage {
		data.Changes = &o.Changes
		if o.Navigated {
			data.NewPage = &o.Page
		}
	}
	return data
}

func outcomeText(o browser.Outcome) string {
	var lines []string
	if o.Matches > 1 {
		lines = append(lines, "used: "+elementText(o.Element)+" [ref="+o.Element.Ref+"]")
	}
	if o.Reformatted != "" {
		lines = append(lines, "the page rewrote the value as: "+o.Reformatted)
	}
	for _, notice := range o.Notices {
		lines = append(lines, notice.Kind+": "+notice.Text)
	}
	if o.Dialog != nil {
		lines = append(lines, o.Dialog.String())
	}
	for _, tab := range o.NewTabs {
		lines = append(lines, "new tab "+tabText(tab))
	}
	if !o.Settled() {
		lines = append(lines, "pending: "+o.Pending)
	}
	if o.Navigated || o.IsPage {
		lines = append(lines, pageHeading(o.Page))
	}
	return boundary.Lines(append(lines, o.Changes)...)
}

func (c *Call) outcomeNotes(o browser.Outcome) (notes []string) {
	if o.Matches > 1 {
		notes = append(notes, fmt.Sprintf("%d elements match the target, and the first was used. A ref names exactly one.", o.Matches))
	}
	if o.Dialog != nil {
		notes = append(notes, "A dialog is blocking the page. "+c.Request.Phrases.AnswerDialog)
	}
	if last := len(o.NewTabs) - 1; last >= 0 {
		notes = append(notes, "A new tab opened. "+fmt.Sprintf(c.Request.Phrases.SwitchTab, o.NewTabs[last].ID))
	}
	if o.TabClosed {
		notes = append(notes, "The tab then closed itself. List the tabs, and switch to another.")
	}
	if !o.Settled() {
		notes = append(notes, "It was done, but the page has not settled. Do not repeat it: wait, then look again.")
	}
	return slices.Concat(notes, o.Advice, c.continuation(o.Next))
}

func (c *Call) continuation(next string) []string {
	if next == "" {
		return nil
	}
	return []string{"The page is longer than this. " + fmt.Sprintf(c.Request.Phrases.Continue, next)}
}

func pageHeading(page browser.Page) string {
	heading := "url: " + short(page.URL, 300)
	if page.Title != "" {
		heading += "\ntitle: " + short(page.Title, 150)
	}
	return heading
}

func elementText(element browser.Element) string {
	if element.Name == "" {
		return element.Role
	}
	return element.Role + " " + strconv.Quote(element.Name)
}

func tabText(tab browser.TabEntry) string {
	return tab.ID + ": " + short(tab.Title, 100) + " - " + short(tab.URL, 300)
}

// short makes one line of at most so many characters.
func short(text string, most int) string {
	text = basic.Squeeze(text)
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
