//go:build cgo

package glibc

import (
	"os"
	"strconv"
	"syscall"
)

const (
	// heapsVariable bounds how many heaps glibc makes.
	heapsVariable = "MALLOC_ARENA_MAX"

	// These tell the restarted process what the user had set, which its children must inherit.
	usersStackVariable = "QUEENS_USERS_STACK_LIMIT"
	usersHeapsVariable = "QUEENS_USERS_" + heapsVariable
)

// This package imports so little that it is initialised before those that allocate much.
// If a step fails, the process goes on as it was started.
func init() {
	var addresses, stack syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) != nil || int64(addresses.Cur) == -1 {
		return
	}
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &stack) != nil {
		return
	}
	if _, restarted := os.LookupEnv(usersStackVariable); !restarted {
		restart(stack)
	}
	restoreUsersSettings(stack)
}

// restart returns only if it fails.
func restart(stack syscall.Rlimit) {
	_ = os.Setenv(usersStackVariable, strconv.FormatUint(stack.Cur, 10))
	_ = os.Setenv(usersHeapsVariable, os.Getenv(heapsVariable))
	_ = os.Setenv(heapsVariable, "1")
	stack.Cur = min(stack.Cur, StackSize)
	_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &stack)
	if path, err := os.Executable(); err == nil {
		_ = syscall.Exec(path, os.Args, os.Environ())
	}
}

func restoreUsersSettings(stack syscall.Rlimit) {
	if size, err := strconv.ParseUint(os.Getenv(usersStackVariable), 10, 64); err == nil {
		stack.Cur = size
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &stack)
	}
	_ = os.Unsetenv(heapsVariable)
	if heaps := os.Getenv(usersHeapsVariable); heaps != "" {
		_ = os.Setenv(heapsVariable, heaps)
	}
	_ = os.Unsetenv(usersStackVariable)
	_ = os.Unsetenv(usersHeapsVariable)
}
