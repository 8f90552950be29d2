package source

import (
	"fmt"
	"regexp"
	"strings"
)

// functionName matches a name that may follow that of its class. It goes into a driver's code,
// so it holds nothing else.
var functionName = regexp.MustCompile(`^(?:[\pL_$][\pL\pN_$]*(?:\.|::))?[\pL_$][\pL\pN_$]*$`)

func checkName(name string) error {
	if !functionName.MatchString(name) {
		return fmt.Errorf("%q is no name of a function, such as count or Solver.count", name)
	}
	return nil
}

func splitName(name string) (class, function string) {
	class, function, isQualified := strings.Cut(strings.Replace(name, "::", ".", 1), ".")
	if !isQualified {
		return "", name
	}
	return class, function
}
