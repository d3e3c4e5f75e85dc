package command

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"abrowse/internal/places"
	"abrowse/internal/session"
	"abrowse/internal/version"
)

type (
	sessionInfoData struct {
		Session   string       `json:"session"`
		Namespace string       `json:"namespace"`
		SocketDir string       `json:"socketDir"`
		Active    bool         `json:"active"`
		PID       *int         `json:"pid"`
		Version   *string      `json:"version"`
		Runtime   *runtimeData `json:"runtime"`
		Error     *string      `json:"runtimeError"`
	}
	runtimeData struct {
		session.Info
		session.RestoreReport
		Launched bool `json:"browserLaunched"`
	}
)

func init() {
	declare(Spec{Name: "session info", Group: groupSessions, Effect: Reads, Scope: OnDaemon, Summary: "Say whether the session is open, and on what.", Example: "session info"}, sessionInfo)
}

func sessionInfo(_ context.Context, c *Call, _ None) (Result, error) {
	options := c.Request.Options
	data := sessionInfoData{Session: options.Session, Namespace: options.Namespace, SocketDir: places.Runtime()}
	said := fmt.Sprintf("Session: %s\nNamespace: %s\nSocket dir: %s\n", data.Session, data.Namespace, data.SocketDir)
	info, open := c.Sessions.Lookup(options.Session)
	if !open {
		return Result{Said: said + "It is not open.", Data: data}, nil
	}
	data.Active, data.PID, data.Version, data.Runtime = true, new(os.Getpid()), &version.Number, &runtimeData{info, c.Sessions.Restoring(options.Session)(), true}
	said += fmt.Sprintf("Daemon: running (pid %d)\nVersion: %s\nBrowser: %s\nProfile: %s\nVisible: %t", *data.PID, version.Number, info.Browser, cmp.Or(info.Profile, "none"), info.Headed)
	said += "\nRestore status: " + data.Runtime.RestoreStatus + "\nSave status: " + data.Runtime.SaveStatus
	return Result{Said: said, Data: data}, nil
}
