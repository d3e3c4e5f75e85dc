// Command abrowse lets an AI use a browser.
package main

import (
	"context"
	"os"

	"abrowse/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Name: os.Args[0]}))
}
