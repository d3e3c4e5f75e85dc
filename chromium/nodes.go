package chromium

import (
	"context"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// heldNodes is the group of the objects that one call holds.
const heldNodes = "abrowse-nodes"

// holding evaluates an expression, and keeps its value alive while use runs.
func (f *frame) holding(ctx context.Context, params runtime.EvaluateParams, use func(context.Context, world, *runtime.RemoteObject) error) error {
	params.ObjectGroup = heldNodes
	return f.inWorld(ctx, func(ctx context.Context, w world) error {
		defer cdp.Post(w.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: heldNodes})
		held, err := w.evaluate(ctx, params)
		if err != nil {
			return err
		}
		return use(ctx, w, held)
	})
}

func (f *frame) FrameInside(ctx context.Context, element string) (inner browser.Frame, _ error) {
	err := f.holding(ctx, runtime.EvaluateParams{Expression: element}, func(ctx context.Context, w world, owner *runtime.RemoteObject) error {
		described, err := cdp.Call(ctx, w.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: owner.ObjectID})
		if err != nil {
			return err
		}
		id, all := described.Node.FrameID, &f.tab.frames
		all.change(func() {
			if all.known[id] == nil {
				all.known[id] = &frame{f.tab, id, f}
			}
			inner = all.known[id]
		})
		return nil
	})
	return inner, err
}

func (f *frame) SetFiles(ctx context.Context, input string, paths []string) error {
	return f.holding(ctx, runtime.EvaluateParams{Expression: input}, func(ctx context.Context, w world, held *runtime.RemoteObject) error {
		return f.tab.setFiles(ctx, w.session, dom.SetFileInputFilesParams{Files: paths, ObjectID: held.ObjectID})
	})
}

// A serializedNode is a DOM node in WebDriver BiDi's deep serialization, which tells of closed shadow roots.
type serializedNode struct {
	Value struct {
		BackendNodeID proto.BackendNodeID `json:"backendNodeId"`
		Mode          string              `json:"mode"`
		ShadowRoot    *serializedNode     `json:"shadowRoot"`
	} `json:"value"`
}

func (f *frame) RevealClosedRoots(ctx context.Context, hosts, adopt string) (found bool, _ error) {
	params := runtime.EvaluateParams{Expression: hosts, SerializationOptions: &runtime.SerializationOptions{
		Serialization: "deep", AdditionalParameters: jsontext.Value(`{"maxNodeDepth":0,"includeShadowTree":"none"}`),
	}}
	err := f.holding(ctx, params, func(ctx context.Context, w world, list *runtime.RemoteObject) error {
		var nodes []serializedNode
		if err := json.Unmarshal(list.DeepSerializedValue.Value, &nodes, jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
		var adoptions cdp.Batch
		for _, host := range nodes {
			root := host.Value.ShadowRoot
			if root == nil || root.Value.Mode != "closed" {
				continue
			}
			resolved, err := cdp.Call(ctx, w.session, dom.ResolveNode, dom.ResolveNodeParams{
				BackendNodeID: root.Value.BackendNodeID, ExecutionContextID: w.id, ObjectGroup: heldNodes,
			})
			if err != nil {
				continue
			}
			found = true
			cdp.Queue(&adoptions, w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
				ObjectID: resolved.Object.ObjectID, FunctionDeclaration: "function(){" + adopt + "(this)}",
			})
		}
		return adoptions.Wait(ctx)
	})
	return found, err
}
