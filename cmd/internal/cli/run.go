package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/queens/queens/cmd/internal/addresses"
)

// grace is how long a command may take to wind down after a signal. One that is
// stuck in a read or a write cannot see its context end.
const grace = 2 * time.Second

// Run executes root and returns the exit code. The command's context ends on
// Ctrl-C, SIGTERM or SIGHUP. An error is printed as one line.
func Run(root *cobra.Command) int {
	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		interrupt()
		select {
		case <-signals:
		case <-time.After(grace):
		}
		os.Exit(exitInterrupted)
	}()

	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	root.InitDefaultCompletionCmd()
	started := false
	onRun(root, func() { started = true })
	err := addresses.Check()
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	if !started {
		err = Usage(err) // the address limit or the command line is refused
	}
	code, message := outcome(err, ctx.Err() != nil)
	if message != "" {
		fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), Printable(strings.Join(strings.Fields(message), " ")))
	}
	return code
}

// onRun makes cmd and its subcommands call hook before they run.
func onRun(cmd *cobra.Command, hook func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			hook()
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onRun(sub, hook)
	}
}

// flagError explains a negative size, which the flag parser takes for a flag.
func flagError(cmd *cobra.Command, err error) error {
	negative := regexp.MustCompile(`^unknown shorthand flag: '\d' in (-\d+)$`)
	if m := negative.FindStringSubmatch(err.Error()); m != nil {
		return fmt.Errorf("the size %s is negative", m[1])
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}

// release is set by the linker in the build of a release.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
