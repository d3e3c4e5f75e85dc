//go:build darwin && darwinkit

package native

import (
	"context"
	"runtime"

	"github.com/progrium/darwinkit/macos/appkit"
	"github.com/progrium/darwinkit/objc"
)

// appKitWorkspace asks AppKit directly. It needs cgo and Xcode, and since Go
// 1.25 darwinkit aborts unless it is built with -gcflags all=-N.
type appKitWorkspace struct{}

func newWorkspace(*Worker) workspace { return appKitWorkspace{} }

func (appKitWorkspace) locate(_ context.Context, bundleID string) (path string, _ error) {
	withPool(func() {
		if url := appkit.Workspace_SharedWorkspace().URLForApplicationWithBundleIdentifier(bundleID); !url.IsNil() {
			path = url.Path()
		}
	})
	return path, nil
}

func (appKitWorkspace) pid(_ context.Context, bundleID string) (pid int, _ error) {
	withRunning(bundleID, func(app appkit.RunningApplication) { pid = int(app.ProcessIdentifier()) })
	return pid, nil
}

func (appKitWorkspace) activate(_ context.Context, bundleID string) error {
	withRunning(bundleID, func(app appkit.RunningApplication) {
		app.ActivateWithOptions(appkit.ApplicationActivateIgnoringOtherApps)
	})
	return nil
}

func withRunning(bundleID string, use func(appkit.RunningApplication)) {
	withPool(func() {
		if apps := appkit.RunningApplication_RunningApplicationsWithBundleIdentifier(bundleID); len(apps) > 0 {
			use(apps[0])
		}
	})
}

// withPool keeps to one thread, because an autorelease pool belongs to its thread.
func withPool(task func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	objc.WithAutoreleasePool(task)
}
