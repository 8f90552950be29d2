package cli

import "fmt"

type timeoutError struct{ error }

func (timeoutError) Is(target error) bool { return target == errTimeout }

// Unknownf returns an error for exit 3, in a command's own words.
func Unknownf(format string, args ...any) error { return timeoutError{fmt.Errorf(format, args...)} }
