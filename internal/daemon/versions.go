package daemon

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/version"
)

const (
	// CodeVersionMismatch is the failure of a request that the running daemon's build cannot wholly understand.
	CodeVersionMismatch browser.Code = "version_mismatch"
	// codeRetired tells a client that the daemon has made way for the client's own build.
	codeRetired browser.Code = "daemon_retired"
)

// decode gives as much of a message as this build knows, and reports whether that was all.
func decode(raw jsontext.Value) (m message, understood bool) {
	if json.Unmarshal(raw, &m, lenient, json.RejectUnknownMembers(true)) == nil {
		return m, command.Lookup(m.Command) != nil
	}
	_ = json.Unmarshal(raw, &m, lenient)
	return m, false
}

// executeForeign serves a client of another build, because no session may be lost to an update.
// It refuses an option that it does not know: that could be a guard.
func (s *server) executeForeign(ctx context.Context, m message, understood bool) boundary.Reply {
	builds := fmt.Sprintf("The running daemon is %s, and this program is %.100s.", version.String(), m.Build)
	if !understood && !slices.Contains([]string{"close", "session list"}, m.Command) {
		return boundary.Seal(boundary.Failure(browser.Errorf(CodeVersionMismatch,
			"%s The daemon lacks this command or one of its options, so nothing was done, and its sessions are untouched. When they are finished, run `abrowse close --all --namespace %s` and try again.", builds, s.namespace)), m.Rules())
	}
	reply := s.execute(ctx, m.Request)
	if m.Format != boundary.Model && !s.sessions.Empty() {
		reply.Warning = boundary.Lines(reply.Warning, builds+" The daemon stays until its sessions are closed.")
	}
	return reply
}
