// Package fakehome finds a person's browser profiles and makes private copies
// of them, so that a session is signed in while the real profile stays as it is.
//
// It only ever reads a browser's data directory, and writes only to the folder
// that its caller names. It starts no process. It never changes HOME, which on
// macOS would hide the keychain that holds the key to the cookies.
package fakehome
