package source

import (
	"cmp"
	"fmt"
	"strings"
)

// A CompileError holds a compiler's words.
type CompileError struct {
	Output           string
	Blocked, Refused string // as in a [program.Result]

	stopped bool // by a limit or a guard, so another attempt would fare no better
}

// Error gives the line that names the first fault.
func (e *CompileError) Error() string {
	var first string
	for line := range strings.Lines(e.Output) {
		line = strings.TrimSpace(line)
		if strings.Contains(strings.ToLower(line), "error") {
			return line
		}
		if !strings.HasPrefix(line, "#") {
			first = cmp.Or(first, line)
		}
	}
	return first
}

// A MissingToolError says that a file needs a toolchain that is not on the PATH, or does not work.
// That is no fault of the file.
type MissingToolError struct {
	Language string
	Tools    []string // one of which would do
	Cause    string   // why the first that is on the PATH does not work
	Blocked  string   // as in a [program.Result], if it works only without the sandbox
}

func (e *MissingToolError) Error() string {
	tools := strings.Join(e.Tools, " or ")
	if e.Cause != "" {
		return fmt.Sprintf("%s needs a working %s, but %s", e.Language, tools, e.Cause)
	}
	return fmt.Sprintf("%s needs %s, which is not on the PATH", e.Language, tools)
}

// An UnbuildableError says that a submission cannot be built here, which need be no fault of its own.
type UnbuildableError struct {
	Cause    string
	OwnBuild bool // it could be built by other means, and then be run as a command
}

func (e *UnbuildableError) Error() string { return e.Cause }

// A NoFunctionError says that a submission has no function that a driver can call. It gets no score.
type NoFunctionError struct {
	Sought     []string // the name that the user gave, or the usual ones
	Candidates []string // the functions that could be named

	// Signature is that of the function which was sought, if there is one, and Accepted lists those that can be called.
	Signature, Accepted string
}

func (e *NoFunctionError) Error() string {
	message := "it has no function named " + strings.Join(e.Sought, " or ")
	if e.Signature != "" {
		message = fmt.Sprintf("%s cannot be called; the accepted signatures are %s", e.Signature, e.Accepted)
	}
	if len(e.Candidates) > 0 {
		const most = 12
		message += " (these could be named: " + listed(e.Candidates, most) + ")"
	}
	return message
}

// listed joins the first few names, and counts the rest.
func listed(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
