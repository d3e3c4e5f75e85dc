package fakehome

import (
	"errors"
	"io/fs"
	"runtime"
	"syscall"

	"abrowse/browser"
)

// The codes of the failures that are particular to profiles.
const (
	CodeNoProfile        browser.Code = "no_profile"
	CodeAmbiguousProfile browser.Code = "ambiguous_profile"
	CodeProfileBusy      browser.Code = "profile_busy"
	CodeBadProfile       browser.Code = "bad_profile"
	CodeDiskFull         browser.Code = "disk_full"
)

// explain gives a file system's error its code and remedy.
func explain(err error) error {
	switch {
	case err == nil, browser.CodeOf(err) != "":
		return err
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return browser.Errorf(CodeDiskFull, "The disk has no room for a copy of the profile (%v). Free some space, or leave the profile out.", err)
	case errors.Is(err, fs.ErrPermission):
		return browser.Errorf(browser.CodePermission, "Access to the profile was denied (%v). %s", err, permissionRemedy(runtime.GOOS))
	}
	return browser.Errorf(CodeBadProfile, "The profile could not be used (%v). Try again, or leave the profile out.", err)
}

func permissionRemedy(system string) string {
	if system == "darwin" {
		return "Give Raycast, or the terminal that runs abrowse, Full Disk Access in System Settings > Privacy & Security, then quit and reopen it."
	}
	return "Run abrowse as the user who owns the profile, or correct the file's permissions."
}
