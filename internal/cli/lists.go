package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"abrowse/fakehome"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
	"abrowse/internal/session"
)

type allSessionsData struct {
	Sessions []session.Info `json:"sessions"`
	Warnings []string       `json:"warnings"`
}

func init() {
	program(command.Spec{Name: "profiles", Group: "Sessions", Summary: "List the browser profiles that --profile can copy.", Example: "profiles --browser chrome"}, listProfiles)
	program(command.Spec{Name: "sessions", Group: "Sessions", Summary: "List the open sessions of every namespace.", Example: "sessions"}, listAllSessions)
}

func listProfiles(_ context.Context, run *invocation, _ command.None) int {
	profiles, err := run.Anchored(run.request(command.Step{}).Dir).Profiles().List()
	if err != nil && len(profiles) == 0 {
		return run.fail(err)
	}
	draft := boundary.Draft{Data: append([]fakehome.Profile{}, profiles...)}
	if err != nil {
		draft.Warning = err.Error()
	}
	var rows []string
	for _, profile := range profiles {
		rows = append(rows, profile.Name+"\t"+profile.ID())
	}
	draft.Said = cmp.Or(table("NAME\tID", rows), "No profile was found. If your browser keeps them elsewhere, name that folder with --data-dir.")
	return run.answer(draft)
}

func listAllSessions(ctx context.Context, run *invocation, _ command.None) int {
	sessions, warnings := daemon.AllSessions(ctx)
	var rows []string
	for _, s := range sessions {
		idle := (time.Duration(s.IdleMs) * time.Millisecond).Truncate(time.Second)
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%t\t%v", s.Name, s.Namespace, s.Browser, cmp.Or(s.Profile, "-"), s.Headed, idle))
	}
	return run.answer(boundary.Draft{
		Said:    cmp.Or(table("SESSION\tNAMESPACE\tBROWSER\tPROFILE\tVISIBLE\tIDLE", rows), "No session is open."),
		Warning: boundary.Lines(warnings...), Data: allSessionsData{sessions, warnings},
	})
}

// table aligns tab-separated rows. Without rows it is empty.
func table(heading string, rows []string) string {
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(columns, heading, "\n", boundary.Lines(rows...))
	_ = columns.Flush()
	return text.String()
}
