package sandbox

// Windows has no keeper. A job object ends a confined group when this process ends.

func keepFolder(string) {}

func forgetFolder(string) {}

// StartKeeper does nothing on Windows.
func StartKeeper() {}

// Tie does nothing on Windows.
func Tie(int, Limits) (untie func()) { return func() {} }
