package cli

import "fmt"

type timeoutError struct{ error }

func (timeoutError) Is(target error) bool { return target == errTimeout }

// Timeoutf returns an error for exit 3, in a command's own words.
func Timeoutf(format string, args ...any) error { return timeoutError{fmt.Errorf(format, args...)} }
