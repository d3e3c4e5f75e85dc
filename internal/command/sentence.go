package command

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

const maxShownName = 80

// sentence says what the step would do, in a person's words. Text that would be entered is given in full.
func (p planned) sentence() string {
	what := p.subject()
	switch in := p.input.(type) {
	case *Enter:
		if p.command == "fill" {
			return fmt.Sprintf("Fill %s with %q", what, in.Text)
		}
		return fmt.Sprintf("Type %q into %s", in.Text, what)
	case *Keys:
		return fmt.Sprintf("Type %q into %s", in.Text, what)
	case *Select:
		return fmt.Sprintf("Select %q in %s", strings.Join(in.Values, ", "), what)
	case *Press:
		return fmt.Sprintf("Press %q in %s", in.Key, what)
	case *VirtualKeys:
		if in.Submit {
			return fmt.Sprintf("Type %q on the page's keyboard, then click %s", in.Text, what)
		}
		return fmt.Sprintf("Type %q on the page's %s", in.Text, what)
	case *Scroll:
		return "Scroll " + cmp.Or(in.Direction, "down")
	case *Accept:
		if in.Text != nil {
			return fmt.Sprintf("Answer %s with %q", what, *in.Text)
		}
	case *Claim:
		return "Take over " + what + " in your own browser, with its logins"
	}
	verbs := map[string]string{
		"dblclick": "Double-click", "hover": "Hover over", "scrollintoview": "Scroll to",
		"dialog accept": "Accept", "dialog dismiss": "Dismiss", "tab": "Switch to", "tab close": "Close",
	}
	return cmp.Or(verbs[p.command], strings.ToUpper(p.command[:1])+p.command[1:]) + " " + what
}

// subject names the step's element and its site.
func (p planned) subject() string {
	if p.element == nil {
		return p.unknownSubject()
	}
	// A custom element's role is its tag, which the page chose.
	subject := plain(p.element.Role)
	if strings.HasPrefix(p.command, "dialog") {
		subject = "the dialog"
	}
	if name := plain(p.element.Name); name != "" {
		subject += ` "` + name + `"`
	}
	_, host, _ := strings.Cut(p.element.Origin, "://")
	return subject + " on " + cmp.Or(host, "a page without an address")
}

func (p planned) unknownSubject() string {
	aimed, isAimed := p.input.(targeter)
	switch {
	case p.followsFocus():
		return "whatever has the focus by then"
	case isAimed:
		return `"` + plain(aimed.target().Value) + `" (not on the page yet)`
	case p.changesTab():
		return "a tab that is not known yet"
	}
	return "a dialog that is not open yet"
}

// plain makes a page's words one short line that cannot close its quotes, hide text or become Markdown.
func plain(text string) string {
	return short(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case strings.ContainsRune(`"“”„‟＂`, r):
			return '\''
		case !unicode.IsPrint(r), strings.ContainsRune("*`[]<>\\~", r):
			return -1
		}
		return r
	}, text), maxShownName)
}
