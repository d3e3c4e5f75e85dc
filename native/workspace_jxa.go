//go:build !(darwin && darwinkit)

package native

import "context"

// jxaWorkspace asks AppKit through the worker's ObjC bridge, which needs no cgo.
type jxaWorkspace struct{ worker *Worker }

func newWorkspace(worker *Worker) workspace { return jxaWorkspace{worker} }

func (w jxaWorkspace) locate(ctx context.Context, bundleID string) (string, error) {
	var path string
	err := w.worker.call(ctx, request{Operation: "locate", App: bundleID}, w.worker.Patience, &path)
	return path, err
}

func (w jxaWorkspace) pid(ctx context.Context, bundleID string) (int, error) {
	var pid int
	err := w.worker.call(ctx, request{Operation: "pid", App: bundleID}, w.worker.Patience, &pid)
	return pid, err
}

func (w jxaWorkspace) activate(ctx context.Context, bundleID string) error {
	req := request{Operation: "send", App: bundleID, Expressions: []Expr{App().Call("activate")}}
	return w.worker.call(ctx, req, w.worker.Patience, nil)
}
