package command

import (
	"context"
	"reflect"
	"slices"

	"abrowse/browser"
	"abrowse/internal/session"
)

// codeNotAsDescribed is the failure of an action that would do something other than what the person confirmed.
const codeNotAsDescribed browser.Code = "not_as_described"

// A Description says what steps would do, for a person to confirm. Its sentences hold page text.
type Description struct {
	session.Info
	Steps         []string `json:"steps"`
	Consequential bool     `json:"consequential"`
}

// A promise is a description to which the same steps will be held.
type promise struct {
	steps Steps
	plan  []planned
}

// promises has several, because a model may ask for several calls before the first one runs.
type promises []promise

const maxPromises = 32

func init() {
	declare(Spec{Name: "describe", Effect: Reads, Summary: "Say what steps would do, and hold them to it."}, describe)
}

func describe(ctx context.Context, c *Call, in Steps) (Result, error) {
	plan, err := c.plan(ctx, in)
	if err != nil {
		return Result{}, err
	}
	var description Description
	description.Info, _ = c.Sessions.Lookup(c.Session.Name)
	for _, step := range plan {
		description.Steps = append(description.Steps, step.sentence())
		description.Consequential = description.Consequential || (step.element != nil && step.isConsequentialOn(*step.element))
	}
	held := session.State[promises](c.Session)
	held.take(in)
	*held = append((*held)[max(len(*held)-maxPromises+1, 0):], promise{in, plan})
	return Result{ModelData: description}, nil
}

// take returns nil for steps that were not described.
func (p *promises) take(steps Steps) []planned {
	at := slices.IndexFunc(*p, func(each promise) bool { return reflect.DeepEqual(each.steps, steps) })
	if at < 0 {
		return nil
	}
	plan := (*p)[at].plan
	*p = slices.Delete(*p, at, at+1)
	return plan
}

// confirmedPlan returns the steps as they were described, or nil if they were
// not. It fails if the page has changed under any of them, so that none runs.
func (c *Call) confirmedPlan(ctx context.Context, in Steps) ([]planned, error) {
	confirmed := session.State[promises](c.Session).take(in)
	if confirmed == nil {
		return nil, nil
	}
	current, err := c.plan(ctx, in)
	if err != nil {
		return nil, err
	}
	for i, step := range confirmed {
		if step.element == nil {
			continue
		}
		if current[i].element == nil {
			return nil, browser.Errorf(codeNotAsDescribed, "The element of step %d has gone since the person confirmed it, so nothing was done. Look at the page, then ask again.", i+1)
		}
		if err := step.approve(*current[i].element); err != nil {
			return nil, err
		}
	}
	return confirmed, nil
}

// approve is asked again just before the step touches its element.
func (p planned) approve(now browser.Element) error {
	then := p.element
	switch {
	case p.command == "tab claim" && (then == nil || then.Ref != now.Ref || then.Origin != now.Origin):
		// The person has not agreed to show this tab, so it is not named.
		return browser.Errorf(codeNotAsDescribed, "That is not the tab that the person confirmed, so it was left alone. Ask for it again, in a call of its own.")
	case then == nil && p.isConsequentialOn(now):
		return browser.Errorf(codeNotAsDescribed, "This would submit, send, buy or delete, and the person was not shown it, so it was not done. Ask for it in a call of its own.").
			Quoting(elementText(now))
	case then == nil:
		return nil
	case then.Ref != now.Ref, then.Origin != now.Origin, then.Name != now.Name && !p.renamed, p.isConsequentialOn(now) && !p.isConsequentialOn(*then):
		return browser.Errorf(codeNotAsDescribed, "The element is no longer the one that the person confirmed, so it was left alone. Look at the page, then ask again.").
			Quoting(elementText(now))
	}
	return nil
}
