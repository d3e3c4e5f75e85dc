package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/daemon"
)

// askPerson answers a held-back action at the terminal. Piped input is no person, and so is a no.
func (run *invocation) askPerson(ctx context.Context, answer command.Confirmation) boundary.Reply {
	why := "there is no terminal to ask at"
	if in, ok := run.In.(*os.File); ok && term.IsTerminal(int(in.Fd())) {
		_, _ = fmt.Fprintf(run.Err, "Allow %s? [y/N] ", run.verb.Name)
		typed, _ := bufio.NewReader(in).ReadString('\n')
		if why = "the person said no"; slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(typed))) {
			return daemon.Send(ctx, run.request(command.NewStep("confirm", answer)))
		}
	}
	// If this fails, the action lapses by itself.
	daemon.Send(ctx, run.request(command.NewStep("deny", answer)))
	return run.seal(boundary.Failure(browser.Errorf(browser.CodePermission, "%s needs confirmation, and %s, so it was not run.", run.verb.Name, why)))
}
