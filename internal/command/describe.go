package command

import (
	"context"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"

	"abrowse/browser"
	"abrowse/internal/session"
)

// CodeNotAsDescribed is the failure of an action that would do something other than what the person confirmed.
const CodeNotAsDescribed browser.Code = "not_as_described"

// A Description says what steps would do, for a person to confirm. Its sentences hold page text.
type Description struct {
	Steps         []string `json:"steps"`
	Consequential bool     `json:"consequential"`
	Browser       string   `json:"browser"`
	Profile       string   `json:"profile"`
}

// described is what a session remembers of its last description.
type described struct {
	input Steps
	// elements has a nil for each step that could not be described.
	elements []*browser.Element
}

type targeter interface{ target() browser.Target }

func init() {
	declare(Spec{Name: "describe", Effect: Reads, Summary: "Say what steps would do, and hold them to it."}, describe)
}

func describe(ctx context.Context, c *Call, in Steps) (Result, error) {
	memory := described{input: in, elements: make([]*browser.Element, len(in.Steps))}
	description := Description{Browser: c.Session.Binding.Browser, Profile: c.Session.Binding.Profile}
	for i, step := range in.Steps {
		_, input, err := step.decode()
		if err != nil {
			return Result{}, err
		}
		sentence := strings.ToUpper(step.Command[:1]) + step.Command[1:]
		if aimed, ok := input.(targeter); ok {
			if element, err := c.Browser.Describe(ctx, aimed.target()); err == nil {
				memory.elements[i] = &element
				site, _ := url.Parse(element.Origin)
				element.Name = short(element.Name, 60)
				sentence += fmt.Sprintf(" %s on %s", elementText(element), site.Host)
				description.Consequential = description.Consequential || element.Consequential
			}
		}
		if entered, ok := input.(*Enter); ok {
			sentence += " with " + strconv.Quote(entered.Text)
		}
		description.Steps = append(description.Steps, sentence)
	}
	*session.State[described](c.Session) = memory
	return Result{ModelData: description}, nil
}

// takeDescription returns nil unless exactly these steps were the last to be described.
func takeDescription(s *session.Session, in Steps) *described {
	state := session.State[described](s)
	memory := *state
	*state = described{}
	if !reflect.DeepEqual(memory.input, in) {
		return nil
	}
	return &memory
}

func (d *described) approver(step int) func(browser.Element) error {
	if d == nil {
		return nil
	}
	return func(now browser.Element) error {
		then := d.elements[step]
		if (then == nil && !now.Consequential) || (then != nil && then.Ref == now.Ref && then.Name == now.Name && then.Origin == now.Origin) {
			return nil
		}
		return browser.Errorf(CodeNotAsDescribed, "The element is not the one that the person confirmed, so nothing was done. Look at the page, then ask again.").Quoting(elementText(now))
	}
}
