// Package policy decides which actions may run, from agent-browser's policy
// files and its list of actions to confirm. It reads those files and nothing else.
package policy

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
)

// CodeDenied is the failure of an action that a policy does not allow.
const CodeDenied browser.Code = "policy_denied"

const maxSize = 1 << 20

// A Verdict is what becomes of an action. Of two, the greater holds.
type Verdict int

// The verdicts.
const (
	Allow Verdict = iota
	Confirm
	Deny
)

// A Policy is a policy file's content. The zero value allows everything.
type Policy struct {
	Default string   `json:"default"`
	Allow   []string `json:"allow"`
	Deny    []string `json:"deny"`
	Confirm []string `json:"confirm"`
}

// Confirming returns the policy of --confirm-actions.
func Confirming(list string) Policy {
	return Policy{Confirm: strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '\n' })}
}

// Read fails for a file that is in any way not a policy, since a misspelt key would allow what it was meant to deny.
func Read(path string) (Policy, error) {
	p, err := read(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return Policy{Default: "deny"}, browser.Errorf(CodeDenied, "The action policy %s cannot be used (%v), so nothing is allowed. Ask the person to correct it.", path, err)
	}
	return p, nil
}

func read(path string) (Policy, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize) {
		return Policy{}, errors.New("it is not a file of at most 1 MB")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return Policy{}, err
	}
	return parse(content)
}

func parse(content []byte) (Policy, error) {
	var file *struct {
		Policy
		Schema  jsontext.Value `json:"$schema"`
		Comment jsontext.Value `json:"$comment"`
	}
	err := json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &file, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))
	if err != nil || file == nil {
		return Policy{}, errors.New("it must be one JSON object with only default and the lists allow, deny and confirm")
	}
	if file.Default = spelling(file.Default); file.Default != "" && file.Default != "allow" && file.Default != "deny" {
		return Policy{}, errors.New("its default must be allow or deny")
	}
	return file.Policy, nil
}

// spelling makes "Get Text", "get_text" and "gettext" one name.
func spelling(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_-\ufeff", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Judge decides on one action, which the policy may call by any of the names. Deny goes
// before confirm, and that before allow. An allow list without a default denies the rest.
func (p Policy) Judge(names ...string) Verdict {
	if verdict := p.JudgeNamed(names...); verdict != Allow || lists(p.Allow, names) {
		return verdict
	}
	if p.Default == "deny" || (p.Default == "" && len(p.Allow) > 0) {
		return Deny
	}
	return Allow
}

// JudgeNamed is Judge for an action that is allowed unless the policy names it.
func (p Policy) JudgeNamed(names ...string) Verdict {
	switch {
	case lists(p.Deny, names):
		return Deny
	case lists(p.Confirm, names):
		return Confirm
	}
	return Allow
}

func lists(list, names []string) bool {
	return slices.ContainsFunc(list, func(listed string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return spelling(name) == spelling(listed) })
	})
}

// Strays returns what deny and confirm list that is none of the names, and so guards nothing.
func (p Policy) Strays(names []string) []string {
	return slices.DeleteFunc(slices.Concat(p.Deny, p.Confirm), func(listed string) bool { return lists([]string{listed}, names) })
}
