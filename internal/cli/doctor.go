package cli

import (
	"context"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/doctor"
)

const codeCheckFailed browser.Code = "check_failed"

func init() {
	program(command.Spec{Name: "doctor", Group: groupPrograms, Summary: "Check the browser, the daemons, permissions and leftovers.", Example: "doctor --fix"},
		func(ctx context.Context, run *invocation, flags doctor.Flags) int {
			report := doctor.Run(ctx, doctor.Request{Flags: flags, Binding: run.Binding})
			draft := boundary.Draft{Said: report.String(), Data: report}
			if report.Summary.Fail == 0 {
				return run.answer(draft)
			}
			if !run.JSON {
				// The report belongs on standard output, whatever it says.
				run.answer(draft)
			}
			return run.answer(boundary.Draft{Code: codeCheckFailed, Said: "A check failed. The report has the remedy.", Data: report})
		})
}
