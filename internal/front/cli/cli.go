package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
)

// The exit codes.
const (
	exitAnswered    = 0
	exitRefuted     = 1
	exitBadInput    = 2
	exitLimit       = 3
	exitInterrupted = 130
)

// commands lists the commands in the order of the help.
var commands = []func(*console) *cobra.Command{
	solveCommand,
	tableCommand,
	valueCommand,
	patternCommand,
	checkCommand,
	verifyCommand,
	periodCommand,
	quotientCommand,
	buildCommand,
	graphCommand,
	drawCommand,
	playCommand,
	serveCommand,
	gamesCommand,
	taskCommand,
	pipeCommand,
}

// exitCode is an error that has been reported already, and leaves only its code.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Main runs the process's command line and returns its exit code.
func Main() int {
	// The big tables are off the Go heap, so what is left is small and
	// short-lived: collecting it less often costs a few megabytes.
	if os.Getenv("GOGC") == "" {
		const growthBetweenCollections = 200 // per cent
		debug.SetGCPercent(growthBetweenCollections)
	}
	ctx, stop := interruptible()
	defer stop()
	c := newConsole(os.Stdin, os.Stdout, os.Stderr)
	restoreTerminal := c.saveTerminal()
	c.watchdog.watchContext(ctx)
	done := make(chan int, 1)
	go func() { done <- run(ctx, os.Args[1:], c) }()
	select {
	case code := <-done:
		return code
	case reason := <-c.watchdog.overrun:
		return c.abandon(reason, restoreTerminal)
	}
}

// run runs a command, reports its error, and gives its exit code.
func run(ctx context.Context, args []string, c *console) int {
	root := rootCommand(c)
	root.SetArgs(shieldNumbers(root, args))
	err := root.ExecuteContext(ctx)
	if writeErr := c.flush(); writeErr != nil {
		err = diag.Limitf("the answer could not be written: %v", writeErr)
	}
	var code exitCode
	switch {
	case err == nil:
		return exitAnswered
	case errors.As(err, &code):
		return int(code)
	}
	fmt.Fprint(c.err, reportOf(err))
	return int(codeOf(err))
}

func codeOf(err error) exitCode {
	switch diag.From(err).Kind {
	case diag.Limit:
		return exitLimit
	case diag.Interrupted:
		return exitInterrupted
	}
	return exitBadInput
}

func rootCommand(c *console) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "grundy",
		Short: "Solve two-player games from their rules",
		Long: `Grundy solves two-player games with no chance and nothing hidden.

Write the rules in a few lines of Python:

    def moves(n):
        return [n - k for k in (2, 3, 5) if k <= n]

moves gives the positions that the player to move can reach. A player with no
move loses.`,
		Example: `  grundy solve marbles.py 14
  grundy table marbles.py 0..30`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          unknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) { c.watchdog.watchTime(cmd) }
	root.SetOut(c.out)
	root.SetErr(c.err)
	root.SetFlagErrorFunc(flagError)
	for _, command := range commands {
		cmd := command(c)
		cmd.ValidArgsFunction = completeGame
		takeOnce(cmd.Flags())
		root.AddCommand(cmd)
	}
	return root
}

// Version is set by the linker for a release. Otherwise the version is what the go command recorded.
var Version string

// Command gives the tree of commands, from which the manual page and the completions are made.
func Command() *cobra.Command { return rootCommand(newConsole(os.Stdin, os.Stdout, os.Stderr)) }

func version() string {
	if Version != "" {
		return Version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
