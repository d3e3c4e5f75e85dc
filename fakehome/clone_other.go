//go:build !darwin

package fakehome

// cloneFile leaves cloning to copy_file_range, which io.Copy calls, and which
// shares blocks on Btrfs and XFS.
func cloneFile(from, to string) error {
	return copyBytes(from, to)
}
