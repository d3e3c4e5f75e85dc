package command

import (
	"context"
	"sync"

	"abrowse/internal/dashboard"
)

// DashboardStart is the input of dashboard start.
type DashboardStart struct {
	Port *int `json:"port,omitzero" range:"1,65535" placeholder:"N" help:"The port on 127.0.0.1 (default 4848, or any if that is taken)."`
}

type (
	dashboardData struct {
		URL            string `json:"url"`
		Port           int    `json:"port"`
		AlreadyRunning bool   `json:"alreadyRunning"`
	}
	dashboardStopData struct {
		Stopped bool `json:"stopped"`
	}
)

// served is the daemon's one dashboard.
var served struct {
	sync.Mutex
	server *dashboard.Server
}

// These have no group, so that only the command line offers them: the token lets its holder act as the person.
func init() {
	declare(Spec{Name: "dashboard start", Effect: Manages, Scope: OnDaemon, Summary: "Serve the live view on loopback, and show its private address."}, startDashboard)
	declare(Spec{Name: "dashboard stop", Effect: Manages, Scope: OnDaemon, Summary: "Stop the live view."},
		func(context.Context, *Call, None) (Result, error) {
			served.Lock()
			defer served.Unlock()
			if served.server == nil || !served.server.Renew() {
				return Result{Said: "No dashboard is running.", Data: dashboardStopData{false}}, nil
			}
			served.server.Stop()
			return Result{Said: "The dashboard has stopped.", Data: dashboardStopData{true}}, nil
		})
}

func startDashboard(_ context.Context, c *Call, in DashboardStart) (_ Result, err error) {
	served.Lock()
	defer served.Unlock()
	port := 0
	if in.Port != nil {
		port = *in.Port
	}
	running := served.server != nil && served.server.Renew()
	if running && port != 0 && port != served.server.Port {
		return Result{}, invalid("The dashboard is running on port %d. Run `abrowse dashboard stop` first, or leave --port out.", served.server.Port)
	}
	if !running {
		if served.server, err = dashboard.Start(c.Sessions, port); err != nil {
			return Result{}, err
		}
	}
	data := dashboardData{served.server.URL(), served.server.Port, running}
	return Result{Said: "The dashboard is at " + data.URL, Notes: []string{"Whoever has this address can use your sessions. `abrowse dashboard stop` ends it."}, Data: data}, nil
}
