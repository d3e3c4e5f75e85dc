package browser

import (
	"context"
	"strings"
)

// A frameStep is where a selector passes into a cross-origin frame, and what is left of it there.
type frameStep struct {
	Ref  string `json:"ref"`
	Rest string `json:"rest"`
}

const (
	intoFrame     function[*frameStep] = "intoFrame"
	foreignFrames function[[]string]   = "foreignFrames"
)

// seek repeats an attempt on a target until it is usable or patience ends. The
// attempt is given the document to ask, and the target as it reads there.
func seek[T any](ctx context.Context, t *tab, target Target, attempt func(d *document, target Target, last bool) (T, error)) (T, *document, error) {
	var d *document
	result, err := patiently(ctx, func(last bool) (result T, err error) {
		var there Target
		if d, there, err = t.reach(ctx, target); err != nil {
			return result, err
		}
		return attempt(d, there, last)
	})
	if CodeOf(err) == CodeNotFound && d == t.top && target.By != "ref" {
		err = d.pointIntoFrames(ctx, target, err)
	}
	return result, d, err
}

// reach follows a selector with >>> into cross-origin frames.
func (t *tab) reach(ctx context.Context, target Target) (*document, Target, error) {
	d, err := t.documentOf(target)
	for err == nil && target.By == "css" && strings.Contains(target.Value, ">>>") && d.depth() < maxFrameDepth {
		var step *frameStep
		if step, err = intoFrame.call(ctx, d, target.Value); step == nil {
			break
		}
		target.Value = step.Rest
		d, err = d.child(ctx, step.Ref)
	}
	return d, target, err
}

// pointIntoFrames adds to a miss the match that a cross-origin frame has. It is
// never acted on unasked: an advertisement must not get what was meant for the page.
func (d *document) pointIntoFrames(ctx context.Context, target Target, miss error) error {
	d.anyFrame(ctx, func(ctx context.Context, inner *document) bool {
		element, err := describeElement.call(ctx, inner, targeted{target})
		if err == nil {
			miss = Errorf(CodeNotFound, "The page has no match, but a frame from another site has. If that one is meant, use its ref.").
				Quoting(element.Role + ` "` + element.Name + `" [ref=` + element.Ref + "] from " + element.Origin)
		}
		return err == nil
	})
	return miss
}

// anyFrame tries the visible cross-origin frames below a document, until the test holds for one.
func (d *document) anyFrame(ctx context.Context, test func(context.Context, *document) bool) bool {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	// A frame that cannot be read has nothing to offer.
	refs, _ := foreignFrames.call(ctx, d, nil)
	for _, ref := range refs {
		inner, err := d.child(ctx, ref)
		if err == nil && (test(ctx, inner) || (inner.depth() < maxFrameDepth && inner.anyFrame(ctx, test))) {
			return true
		}
	}
	return false
}
