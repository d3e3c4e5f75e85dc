package browser

import (
	"context"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser/script"
)

// AuditOptions narrow an audit. The zero value is axe-core's default rules on the whole page.
type AuditOptions struct {
	// Tags are axe-core's, such as wcag2aa.
	Tags  []string
	Scope *Target
}

// An Audit is what axe-core found.
type Audit struct {
	AxeVersion string    `json:"axeVersion"`
	Violations []Finding `json:"violations"`
	// Incomplete is what a person has to judge.
	Incomplete []Finding `json:"incomplete"`
	Counts     struct {
		Violations   int `json:"violations"`
		Incomplete   int `json:"incomplete"`
		Passes       int `json:"passes"`
		Inapplicable int `json:"inapplicable"`
	} `json:"counts"`
	// SkippedFrames did not answer.
	SkippedFrames int `json:"skippedFrames,omitzero"`
}

// A Finding is a rule, with the first ten of the elements that break it.
type Finding struct {
	ID        string     `json:"id"`
	Impact    string     `json:"impact"`
	Help      string     `json:"help"`
	HelpURL   string     `json:"helpUrl"`
	Tags      []string   `json:"tags"`
	NodeCount int        `json:"nodeCount"`
	Nodes     []Offender `json:"nodes"`
}

// An Offender is an element that breaks a rule.
type Offender struct {
	Ref string `json:"ref,omitzero"`
	// Target is axe-core's path of selectors, without the values of fields.
	Target         jsontext.Value `json:"target"`
	HTML           string         `json:"html"`
	FailureSummary string         `json:"failureSummary"`
	// Path is a selector for each document down to the element's own. Audit empties it.
	Path []string `json:"path,omitzero"`
}

type auditRequest struct {
	Tags    []string         `json:"tags"`
	Scope   string           `json:"scope,omitzero"`
	Context jsontext.Value   `json:"context,omitzero"`
	Parts   []jsontext.Value `json:"parts,omitzero"`
}

type auditFrame struct {
	Selector string         `json:"selector"`
	Context  jsontext.Value `json:"context"`
}

// frameAuditLimit keeps one busy frame from costing the whole audit.
const frameAuditLimit = 10 * time.Second

// Audit checks the page's accessibility, in all its frames.
func (b *Browser) Audit(ctx context.Context, options AuditOptions) (Audit, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (audit Audit, err error) {
		if _, err := capability[Awaiter](t.Tab, "accessibility audits"); err != nil {
			return audit, err
		}
		d, request := t.top, auditRequest{Tags: options.Tags}
		if options.Scope != nil {
			request.Scope, d, err = seek(ctx, t, *options.Scope, func(d *document, target Target, _ bool) (string, error) {
				element, err := describeElement.call(ctx, d, targeted{target})
				return element.Ref, err
			})
		}
		if err == nil {
			request.Parts, err = d.auditFrames(ctx, request)
		}
		if err == nil {
			audit, err = callTool[Audit](ctx, d.frame.Run, script.Audit, "report", request)
		}
		for _, part := range request.Parts {
			if part.Kind() == 'n' {
				audit.SkippedFrames++
			}
		}
		for _, finding := range slices.Concat(audit.Violations, audit.Incomplete) {
			for i := range finding.Nodes {
				finding.Nodes[i].Ref, finding.Nodes[i].Path = d.refAlong(ctx, finding.Nodes[i].Path), nil
			}
		}
		return audit, err
	})
}

// auditFrames returns the results of the frames below a document, depth first, with null for one that fails.
func (d *document) auditFrames(ctx context.Context, request auditRequest) (parts []jsontext.Value, _ error) {
	frames, err := callTool[[]auditFrame](ctx, d.frame.Run, script.Audit, "frames", request)
	for _, frame := range frames {
		inner, err := d.auditFrame(ctx, frame.Selector, auditRequest{Tags: request.Tags, Context: frame.Context})
		if err != nil {
			inner = []jsontext.Value{jsontext.Value("null")}
		}
		parts = append(parts, inner...)
	}
	return parts, err
}

func (d *document) auditFrame(ctx context.Context, selector string, request auditRequest) ([]jsontext.Value, error) {
	if d.depth() >= maxFrameDepth {
		return nil, Errorf(CodeTooLarge, "The frames are nested too deep.")
	}
	ctx, cancel := context.WithTimeout(ctx, frameAuditLimit)
	defer cancel()
	child, err := d.child(ctx, d.refOf(ctx, selector))
	if err != nil {
		return nil, err
	}
	below, err := child.auditFrames(ctx, request)
	if err != nil {
		return nil, err
	}
	own, err := callTool[jsontext.Value](ctx, child.frame.Run, script.Audit, "part", request)
	return append([]jsontext.Value{own}, below...), err
}

func (d *document) refAlong(ctx context.Context, path []string) string {
	if len(path) == 1 {
		return d.refOf(ctx, path[0])
	}
	// The script reaches a same-origin frame by itself, and the ref is then the one that snapshots show.
	if ref := d.refAlong(ctx, append([]string{path[0] + " >>> " + path[1]}, path[2:]...)); ref != "" {
		return ref
	}
	child, err := d.child(ctx, d.refOf(ctx, path[0]))
	if err != nil {
		return ""
	}
	return child.refAlong(ctx, path[1:])
}
