package doctor

import (
	"context"
	"fmt"

	"abrowse/internal/daemon"
	"abrowse/internal/version"
)

func init() { register(20, "Daemons", checkDaemons) }

func checkDaemons(ctx context.Context, _ Request) (findings []Finding) {
	for _, seen := range daemon.Survey(ctx) {
		finding := Finding{ID: "daemon." + seen.Namespace}
		switch status := seen.Status; {
		case !seen.Listens:
			finding.Status, finding.Message = Warn, fmt.Sprintf("The daemon of namespace %q was killed or crashed, and left its socket. Its log is %s.", seen.Namespace, seen.Log)
			finding.repair = func() error { return daemon.RemoveSocket(ctx, seen.Namespace) }
		case status == nil:
			// It may only be suspended, and ending it loses its pages, so that is the person's decision.
			finding.Status, finding.Message = Fail, fmt.Sprintf("The daemon of namespace %q does not answer. Its log is %s.", seen.Namespace, seen.Log)
			finding.Remedy = fmt.Sprintf("Wake it with `kill -CONT %d`, or end it and its sessions with `kill -KILL %[1]d`.", seen.PID)
		case status.Build != version.String():
			finding.Status, finding.Message = Warn, fmt.Sprintf("The daemon of namespace %q is another build, %s, and has %d session(s).", seen.Namespace, status.Build, status.Sessions)
			finding.Remedy = fmt.Sprintf("When they are finished, run `abrowse close --all --namespace %s`.", seen.Namespace)
		default:
			finding.Status, finding.Message = Pass, fmt.Sprintf("Namespace %q: process %d, %d session(s), %d KB of heap, %d goroutines, %d open files.",
				seen.Namespace, seen.PID, status.Sessions, status.HeapBytes>>10, status.Goroutines, status.OpenFiles)
		}
		findings = append(findings, finding)
	}
	if len(findings) == 0 {
		return []Finding{{ID: "daemon.none", Status: Pass, Message: "None is running. The first command starts one."}}
	}
	return findings
}
