package chromium

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"abrowse/browser"
	"abrowse/chromium/cdp"
)

// activePortFile is in the data folder of a browser that has remote debugging on, and stays after it has quit.
const activePortFile = "DevToolsActivePort"

// routes returns the ways to try, and what to say if none leads to a browser. With no such error, the last way's own counts.
func (r Remote) routes() (ways []route, none error) {
	if r.RelayDir != "" {
		return relayRoutes(r.RelayDir), browser.Errorf(browser.CodeNoBrowser, "No running browser has the abrowse extension turned on. Start the browser, or give it 30 s if it has just started; if the extension is not in it yet, run `abrowse extension install`.")
	}
	if len(r.DataDirs) > 0 {
		ways, none = activePortRoutes(r.DataDirs)
	}
	if r.Address == "" && none != nil {
		return ways, none
	}
	endpoint, err := ParseEndpoint(r.Address, r.Headers)
	if err != nil {
		return nil, err
	}
	return append(ways, endpoint.route()), none
}

func activePortRoutes(dataDirs []string) (ways []route, none error) {
	none = browser.Errorf(browser.CodeNoBrowser, "No running browser has remote debugging on. Turn it on at chrome://inspect#remote-debugging, or use --browser extension.")
	files := make([]string, len(dataDirs))
	for i, dir := range dataDirs {
		files[i] = filepath.Join(dir, activePortFile)
	}
	for _, file := range newestFirst(files) {
		content, err := os.ReadFile(file)
		if errors.Is(err, fs.ErrPermission) {
			none = browser.Errorf(browser.CodePermission, "%s may not be read. Give the port that chrome://inspect#remote-debugging shows with --cdp, or give this program Full Disk Access.", file)
		}
		lines := strings.Fields(strings.TrimPrefix(string(content), "\ufeff"))
		if len(lines) != 2 {
			continue
		}
		if endpoint, err := ParseEndpoint("ws://127.0.0.1:"+lines[0]+lines[1], nil); err == nil && endpoint.IsLocal() {
			ways = append(ways, endpoint.route())
		}
	}
	return ways, none
}

// relayRoutes puts first the browser that the person used last, whose relay has touched its socket.
func relayRoutes(dir string) (ways []route) {
	// Without the folder, no relay has ever run.
	entries, _ := os.ReadDir(dir)
	var sockets []string
	for _, entry := range entries {
		if entry.Type() == fs.ModeSocket {
			sockets = append(sockets, filepath.Join(dir, entry.Name()))
		}
	}
	for _, socket := range newestFirst(sockets) {
		ways = append(ways, route{"extension:" + filepath.Base(socket), func(ctx context.Context) (cdp.Transport, error) {
			conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
			if err != nil {
				return nil, browser.Errorf(browser.CodeNoBrowser, "The extension's relay has ended.")
			}
			return cdp.Pipe(conn, conn), nil
		}})
	}
	return ways
}

// newestFirst leaves out the files that are not there.
func newestFirst(paths []string) (found []string) {
	changed := map[string]fs.FileInfo{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			found, changed[path] = append(found, path), info
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return changed[b].ModTime().Compare(changed[a].ModTime()) })
	return found
}

// reach joins the first browser that is there. If only is set, no other will do.
func (all *links) reach(ctx context.Context, remote Remote, only string) (*link, error) {
	ways, none := remote.routes()
	for _, way := range ways {
		if only != "" && way.name != only {
			continue
		}
		// A refusal is the person's answer, so no other browser is tried after it.
		if l, err := all.join(ctx, way); browser.CodeOf(err) != browser.CodeNoBrowser || none == nil {
			return l, err
		}
	}
	if none == nil {
		none = browser.Errorf(browser.CodeNoBrowser, "The session's tabs are in another browser. Close the session, or use another name.")
	}
	return nil, none
}
