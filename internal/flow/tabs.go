package flow

import (
	"slices"
	"strconv"
	"strings"
)

// Tabs are a session's tab ids in the order in which a flow met them. A flow
// calls them t1, t2, … in that order, whatever the session calls them.
type Tabs []string

// Note adds the ids that are new.
func (t *Tabs) Note(ids ...string) {
	for _, id := range ids {
		if id != "" && !slices.Contains(*t, id) {
			*t = append(*t, id)
		}
	}
}

// Place returns the flow's number for a session's tab.
func (t *Tabs) Place(id string) int {
	id = "t" + strconv.Itoa(TabNumber(id))
	t.Note(id)
	return slices.Index(*t, id) + 1
}

// TabNumber reads t2 or 2, and gives 0 for anything else.
func TabNumber(id string) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(id)), "t"))
	return max(number, 0)
}

// TabWord returns the word by which a tab or tab close step numbers its tab, or nil.
func (s Step) TabWord() *Word {
	last := &s.Words[len(s.Words)-1]
	if s.Words[0].is("tab") && (len(s.Words) == 2 || (len(s.Words) == 3 && s.Words[1].is("close"))) && TabNumber(last.Text) > 0 {
		return last
	}
	return nil
}
