// Command tasks runs the task suite with abrowse and with agent-browser, and
// prints the results as Markdown. It fails if abrowse misses a task.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"

	"abrowse/evals/rig"
	"abrowse/evals/site"
	"abrowse/evals/suite"
)

func main() {
	only := flag.String("only", "", "run the tasks whose name matches this regular expression")
	tools := flag.String("tools", rig.Abrowse+","+rig.AgentBrowser, "the tools to run")
	verbose := flag.Bool("v", false, "print every call and reply")
	flag.Parse()
	transcript := io.Discard
	if *verbose {
		transcript = os.Stderr
	}
	if err := run(*only, strings.Split(*tools, ","), transcript); err != nil {
		fmt.Fprintln(os.Stderr, "tasks:", err)
		os.Exit(1)
	}
}

func run(only string, tools []string, transcript io.Writer) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	root, err := rig.Root()
	if err != nil {
		return err
	}
	binaries := map[string]string{rig.Abrowse: filepath.Join(root, "bin", "abrowse"), rig.AgentBrowser: rig.AgentBrowserBinary(root)}
	var clis []*rig.CLI
	for _, name := range tools {
		cli, err := rig.Install(name, binaries[name])
		if err != nil {
			return err
		}
		defer func() { _ = errors.Join(cli.Stop(context.Background()), cli.Remove()) }()
		clis = append(clis, cli)
	}
	server := site.Serve(root)
	defer server.Close()

	fmt.Println("| Task | Tool | Outcome | Calls | Characters | Time |\n|---|---|---|--:|--:|--:|")
	var results [][]suite.Result
	for _, task := range suite.Tasks() {
		if !wanted.MatchString(task.Name) || ctx.Err() != nil {
			continue
		}
		var attempts []suite.Result
		for _, cli := range clis {
			result := task.Run(ctx, cli, server.URL, transcript)
			attempts = append(attempts, result)
			fmt.Printf("| %s | %s | %s | %s |\n", task.Name, cli.Name, result.Outcome, cells(result.Cost))
			if result.Cause != nil {
				fmt.Fprintf(os.Stderr, "%s, %s: %v\n", task.Name, cli.Name, result.Cause)
				if cli.Name == rig.Abrowse {
					err = errors.New("abrowse missed a task")
				}
			}
		}
		results = append(results, attempts)
	}
	if len(results) == 0 {
		return fmt.Errorf("no task matches %q", only)
	}
	fmt.Println("\nCalls, characters and time are summed over the tasks that every tool got right.")
	fmt.Println("\n| Tool | Successes | Failures | False successes | Calls | Characters | Time |\n|---|--:|--:|--:|--:|--:|--:|")
	for i, score := range suite.Scores(results) {
		fmt.Printf("| %s | %d | %d | %d | %s |\n", tools[i], score.Successes, score.Failures, score.FalseSuccesses, cells(score.Cost))
	}
	return err
}

func cells(cost suite.Cost) string {
	return fmt.Sprintf("%d | %d | %.2f s", cost.Calls, cost.Characters, cost.Time.Seconds())
}
