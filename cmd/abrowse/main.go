// Command abrowse lets an AI use a browser.
package main

import (
	"context"
	"os"

	"abrowse/cmd/abrowse/early"
	"abrowse/internal/cli"
)

func main() {
	process := cli.Process{In: early.Attempt.Input, Out: os.Stdout, Err: os.Stderr, Name: os.Args[0], Lost: early.Attempt.Lost}
	os.Exit(cli.Run(context.Background(), os.Args[1:], process))
}
