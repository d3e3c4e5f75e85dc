package oracle

import (
	"os"
	"os/exec"
	"slices"
	"testing"

	"abrowse/chromium/cdp"
	"abrowse/evals/rig"
)

// A node is one of Chromium's accessibility nodes.
type node struct {
	ID       string   `json:"nodeId"`
	Ignored  bool     `json:"ignored"`
	ChildIDs []string `json:"childIds"`
	Role     value    `json:"role"`
	Name     value    `json:"name"`
	children []*node
}

type value struct {
	Text    string `json:"value"`
	Sources []struct {
		Type  string `json:"type"`
		Value any    `json:"value"`
	} `json:"sources"`
}

// fromAttribute reports whether the name is a text that the page does not show.
func (v value) fromAttribute() bool {
	for _, source := range v.Sources {
		if source.Value != nil {
			return source.Type == "attribute" || source.Type == "placeholder"
		}
	}
	return false
}

// all lists the nodes in document order, without what the browser draws inside a field.
func (n *node) all() (nodes []*node) {
	if !n.Ignored {
		nodes = append(nodes, n)
	}
	if slices.Contains([]string{"Date", "spinbutton"}, n.Role.Text) {
		return nodes
	}
	for _, child := range n.children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

// A witness is a Chromium that abrowse has not touched.
type witness struct{ page *cdp.Session }

func startWitness(t *testing.T, home *rig.Home) witness {
	theirIn, ourOut, err := os.Pipe()
	check(t, err)
	ourIn, theirOut, err := os.Pipe()
	check(t, err)
	command := exec.Command(home.Browser, "--headless", "--remote-debugging-pipe", "--no-startup-window", "--use-mock-keychain",
		"--user-data-dir="+home.Dir+"/witness")
	command.ExtraFiles = []*os.File{theirIn, theirOut}
	check(t, command.Start())
	_, _ = theirIn.Close(), theirOut.Close()
	conn := cdp.New(cdp.Pipe(ourIn, ourOut))
	t.Cleanup(func() { _, _ = conn.Close(), command.Wait() })

	var made struct {
		Target  string `json:"targetId"`
		Session string `json:"sessionId"`
	}
	check(t, conn.Browser().Call(t.Context(), "Target.createTarget", map[string]any{"url": "about:blank"}, &made))
	check(t, conn.Browser().Call(t.Context(), "Target.attachToTarget", map[string]any{"targetId": made.Target, "flatten": true}, &made))
	w := witness{conn.Session(made.Session)}
	w.call(t, "Page.enable", nil)
	w.call(t, "Emulation.setFocusEmulationEnabled", map[string]any{"enabled": true})
	w.call(t, "Emulation.setDeviceMetricsOverride", map[string]any{"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": false})
	return w
}

func (w witness) call(t *testing.T, method string, params map[string]any) {
	t.Helper()
	check(t, w.page.Call(t.Context(), method, params, new(struct{})))
}

// tree loads the page, runs the script in it, and returns the root.
func (w witness) tree(t *testing.T, url, script string) *node {
	loads, cancel := w.page.Subscribe("Page.loadEventFired")
	defer cancel()
	w.call(t, "Page.navigate", map[string]any{"url": url})
	<-loads
	w.call(t, "Runtime.evaluate", map[string]any{"expression": script, "awaitPromise": true})
	var tree struct {
		Nodes []*node `json:"nodes"`
	}
	check(t, w.page.Call(t.Context(), "Accessibility.getFullAXTree", struct{}{}, &tree))
	byID := map[string]*node{}
	for _, n := range tree.Nodes {
		byID[n.ID] = n
	}
	for _, n := range byID {
		for _, id := range n.ChildIDs {
			if child := byID[id]; child != nil {
				n.children = append(n.children, child)
			}
		}
	}
	return tree.Nodes[0]
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
